# Symbol versions and version scripts.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile library '
int old(void) { return 1; }
int new(void) { return 2; }
int api_one(void) { return 3; }
int api_private(void) { return 4; }
int cxx(int) __asm__("_ZN5space4workEi");
int cxx(int n) { return n; }
__asm__(".symver old, answer@V1; .symver new, answer@@V2");' -fPIC
printf '%s\r\n' '# A comment.' 'V1 { global: api_*; answer; local: api_private; *; };' \
    'V2 { extern "C++" { space::*; }; } V1;' >versions.map
link_c -shared library.o -Wl,--version-script=versions.map -o libanswer.so
sound libanswer.so
has readelf.txt 'Parent 1: V1'
equal "$(nm -D --defined-only libanswer.so | cut -c20- | xargs)" \
    'V1 V2 _ZN5space4workEi@@V2 answer@V1 answer@@V2 api_one@@V1'

compile main '
int answer(void), earlier(void), api_one(void);
__asm__(".symver earlier, answer@V1");
int main(void) { return 100 * answer() + 10 * earlier() + api_one(); }'
link_c main.o ./libanswer.so -o main
exits 213 ./main
has <(nm main) 'U api_one@V1'
link_c main.o library.o -o together
exits 213 ./together

compile plain 'int shown(void) { return 0; } int unseen(void) { return 0; }' -fPIC
echo '{ global: shown; gone; local: *; };' >anonymous.map
link_c -shared plain.o -Wl,--version-script,anonymous.map -o libplain.so
equal "$(nm -D --defined-only libplain.so | cut -c18-)" 'T shown'
refuses "anonymous.map:1:18: error: 'gone'" \
    link_c -shared plain.o -Wl,--version-script,anonymous.map,--no-undefined-version
refuses 'answer@V1, but no --version-script' link_c -shared library.o
echo 'V2 { a; } V1;' >orphan.map
refuses 'orphan.map:1:11: .*V1' link_c -shared plain.o -Wl,--version-script,orphan.map

# exports EXPECTED DIRECTIVES SCRIPT [OPTION...]: of an object that defines a, b and f.
exports() {
    assemble three '.globl a, b, f' 'a: nop' 'b: nop' 'f: nop' "$2"
    printf '%b' "$3" >three.map
    mini-ld -shared three.o --version-script three.map "${@:4}" || return
    equal "$(nm -D a.out | awk '$2 != "A" { print $NF }' | sort | xargs)" "$1"
}
exports 'a b f@A' '.symver f, f@A' 'A { }; B { f; };'
equal "$(nm -D a.out | grep ' A ' | cut -c20- | xargs)" 'A B'
exports 'a b f@A' '.symver a, f@A' 'A { f; };'
exports 'a b f@@B f@A' '.symver a, f@A' 'A { }; B { f; };'
exports 'a b f@@B f@A' '.symver f, f@A; .symver b, f@@B' 'A { f; }; B { f; };'
exports 'a b f@@A' '.weak f; .symver f, f@@A' 'A { };'
exports 'a b f@@A f@B' '.symver f, f@@A' 'A { }; B { f; };'
equal "$(nm -D a.out | grep ' T f@' | cut -c1-16 | uniq | wc -l)" 1
exports 'f@@B' '.symver f, f@@A' 'A { local: *; }; B { f; };'
exports 'a b f@@A' '.symver f, f@@A' 'A { f; }; B { };'
exports 'n@@B' '.symver a, n@A; .symver b, n@@B' 'A { local: *; }; B { n; };'
exports 'n@A' '.symver a, n@A; .symver b, n@@B' 'A { n; }; B { local: *; };'
exports 'n@@A' '.weak a; .symver a, n@A; .symver b, n@@A' 'A { global: n; local: *; };'
exports 'n n@@A' '.symver a, n@; .symver b, n@@A' 'A { global: n; local: *; };'
has <(readelf -V a.out) ' 1h '
exports 'n@A' '.symver a, n@A' 'A { global: n; local: *; };' --no-undefined-version
exports 'a@@A b@@B' '' 'A { global: *; a; }; B { global: [ab]; local: [a-f]; };'
exports 'a f' '.globl _Z1gv; _Z1gv:' '{ global: \\a; "g()"; extern "C++" { f; _Z1gv; }; local: *; };'
exports a '' '# Old line ends.\r{ global: a;\rlocal: *; };\r'
refuses 'multiple definition' exports '' '.symver a, n@A; .symver b, n@@A' 'A { };'
refuses 'multiple definition' exports '' '.symver a, n@@A; .symver a, n@@B' 'A { }; B { };'
refuses "undefined reference to 'u@A'" exports '' '.symver u, u@A; call u@PLT' 'A { };'

# A library's own uses go to the versioned symbol, which an old program may have copied.
exports 'a b f@A' '.symver f, f@A; mov f@GOTPCREL(%rip), %rax' 'A { };'
has <(readelf -rW a.out) 'GLOB_DAT .* f@A'

# A program can stand in for one version of a library's function.
compile patch 'int mine(void) { return 9; } __asm__(".symver mine, answer@V1");'
link_c main.o patch.o ./libanswer.so -o main
has <(nm -D main) 'T answer@V1'

mkdir maps
mv anonymous.map maps
link_c -shared plain.o -Lmaps -Wl,--version-script=anonymous.map

# A reference to one version takes the member that has it as its default, unless an object has it.
assemble asker '.globl main' 'main: jmp wanted' '.symver wanted, pick@A'
for number in 5 6; do
    assemble "giver$number" ".globl give$number" "give$number: mov \$$number, %eax" ret \
        ".symver give$number, pick@@A"
done
mini-ar rc libgiver.a giver5.o
link_c asker.o libgiver.a
exits 5 ./a.out
link_c asker.o giver6.o libgiver.a
exits 6 ./a.out
