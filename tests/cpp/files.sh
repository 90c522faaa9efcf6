# Files as people really save them.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

printf '\357\273\277#define A 1 \\\r\n + 2\r\nA __LINE__\r\n' | gives '1 + 2 3'
printf '#define A 1\rA __LINE__\r' | gives '1 2'
printf '#define A 1 \\ \t\n+ 2\nA // end' | gives '1 + 2'
printf 'a /* \377\0 */ "\351" b' | gives $'a "\351" b'
printf 'a\0b\fc' | gives 'a b c' 2>stderr
has stderr 'null character'
printf '' | gives ''
printf 'int x;\n' | iconv -t UTF-16 >wide.c
refuses 'wide\.c:1:1: error: .*UTF-16; save it as UTF-8' mini-cpp wide.c

mkdir 'a "b"*'
printf '#define F __FILE__\nconst char *name = F;\n' >'a "b"*/c.c'
mini-cpp -fmacro-notes 'a "b"*/c.c' odd.i
gcc -c odd.i
strings odd.o | grep -qF 'a "b"*/c.c'

echo 'int x;' >same.c
refuses 'also an input' mini-cpp same.c same.c
equal "$(cat same.c)" 'int x;'
refuses 'cannot read missing\.c' mini-cpp missing.c
