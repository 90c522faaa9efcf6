# Past each limit of the compiler in man/limits.md there is a clear refusal, within 1 GiB.
# shellcheck source=tests/faults/data/limits.sh
source "$HERE/data/limits.sh"

rejects() {
    cat >bad.i
    past "bad\.i:[0-9]+:.*$1" mini-cc1 bad.i -o out.s
}
# nested COUNT BEFORE OPEN MIDDLE CLOSE AFTER
nested() {
    echo "$2$(repeat "$1" "$3")$4$(repeat "$1" "$5")$6"
}
forms=(
    'int f(int x) { return |(|x|)|; }'
    'int f(int x) { return |- ~|x||; }'
    'int f(int x) { return |f(|x|)|; }'
    'int f(int x) { return |x ? 1 + (|x|) : 2|; }'
    'int f(int x) { return |x = |1||; }'
    'int f(int x) { return |({ |x|; })|; }'
    'void f(int x) |{|x++;|}|'
    'void f(int x) { |while (x--) |;||}'
    'int |(*|p|)|;'
    'int a|[1]|||;'
    'int |*|p||; int f(void) { return p; }'
    'struct s { |struct {|int x;|} m;| } v;'
    'int x = |{|1|}|;'
    '|typeof(|int|)| x;'
)
for form in "${forms[@]}"; do
    IFS='|' read -r before open middle close after <<<"$form"
    nested 1000 "$before" "$open" "$middle" "$close" "$after" >good.i
    mini-cc1 -w -g -O2 good.i -o good.s
    nested 20000 "$before" "$open" "$middle" "$close" "$after" | rejects 'more than 10000 levels'
done

echo 'void f(char *); void g(void) { char a[1 << 30]; f(a); }' | rejects '1 GiB'
echo 'char a[1UL << 63];' | rejects 'too large'
echo '_Alignas(1 << 29) char a;' | rejects 'alignment cannot be more'
echo '_BitInt(65536) a;' | rejects '1 to 65535'
echo "void f(void) { asm(\"\" :: $(repeat 30 '"i"(1),') \"i\"(1)); }" | rejects 'operands'
echo 'struct { char a, b; } a[1 << 30] = {[0 ... (1 << 30) - 1] = {1, 2}, [5].b = 3, [1 ... 1 << 29].a = 4};' | rejects 'range|too many'
for range in 'struct { char a, b; } a[] = {[0 ... 16000000] = {1, 2}};' \
    'struct { char a, b; } a[][4096] = {[0 ... 4095][0 ... 4095] = {1, 2}};' \
    'struct { char a, b; } a[] = {[0 ... 8000000] = {1, 2}, [8000001 ... 16000000] = {3, 4}};' \
    'int x, *a[] = {[0 ... 1 << 30] = &x};' 'long double a[] = {[0 ... 1 << 30] = 1};' \
    '_BitInt(60000) a[] = {[0 ... 100000] = -1};'; do
    echo "$range" | rejects 'at most 16777216 values'
done
echo 'struct { int a[1 << 28]; } s = {{[0 ... (1 << 28) - 1] = 1}};' >good.i
mini-cc1 -fsso-struct=big-endian good.i -o good.s
has good.s 72057594054705152 # 0x0100000001000000
truncate -s 4G huge.i
refuses 'huge\.i.*(4 GiB|memory)' mini-cc1 huge.i -o out.s
absent out.s
