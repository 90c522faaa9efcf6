# Long lists cost time in proportion. Each of these would pass the limit on time if it did not.
# lines COUNT TEXT: the text that many times, with {} counting up and {next} one ahead.
lines() {
    python3 -c 'import sys
print("\n".join(sys.argv[2].format(i, next=i + 1) for i in range(int(sys.argv[1]))))' "$@"
}
ulimit -t 10

lines 100000 '#pragma weak w{}' >weak.i
lines 100000 'int v{};' >>weak.i
mini-cc1 -fsyntax-only weak.i
{ echo 'int f(' && lines 100000 'a{},' && echo 'last)' && lines 100000 'int a{};' && echo '{}'; } >old.i
mini-cc1 -w -fsyntax-only old.i
{ echo 'void f(int x) {' && lines 100000 'x = {};' | tr -d '\n' && echo '}'; } >line.i
mini-cc1 -Wmacro-side-effects -fsyntax-only line.i

# Each typedef doubles the type, which a comparison or a message has to walk.
for name in A B; do
    echo "typedef int ${name}0;" && lines 60 "typedef void (*$name{next})($name{0}, $name{0});"
done >doubling.i
echo 'A60 x; B60 x; typedef A60 T; typedef B60 T;' >>doubling.i
mini-cc1 -fsyntax-only doubling.i
echo 'A60 y = 1.0;' >>doubling.i
refuses 'incompatible types.*<more>' mini-cc1 -fsyntax-only doubling.i

{ echo 'typedef int T0;' && lines 100001 'typedef T{0} *T{next};'; } >deep.i
refuses 'deep.i:100002:.*more than 100000 levels' mini-cc1 -fsyntax-only deep.i

{ echo 'char a[1], *p = a' && lines 300 '+ 0' && echo ';'; } >address.i
refuses 'at most 256 levels' mini-cc1 -fsyntax-only address.i
