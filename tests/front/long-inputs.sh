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

# Each typedef doubles the type, which a message or a comparison would have to walk.
{ echo 'typedef int T0;' && lines 60 'typedef void (*T{next})(T{0}, T{0});' && echo 'T60 x = 1.0;'; } >doubling.i
refuses 'doubling.i:1[0-9]:.*limit of 200000 parts' mini-cc1 -fsyntax-only doubling.i

{ echo 'char a[1], *p = a' && lines 300 '+ 0' && echo ';'; } >address.i
refuses 'at most 256 levels' mini-cc1 -fsyntax-only address.i
