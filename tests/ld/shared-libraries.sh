# Making and using shared libraries.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile library '
int counter = 40;
const int limit = 7;
__attribute__((visibility("hidden"))) int secret(void) { return 1; }
__attribute__((visibility("protected"))) int guarded(void) { return 1; }
int replaceable(void) { return 1; }
int from_program(void);
int bump(void) { return ++counter; }
int ask(void) { return 100 * from_program() + 10 * guarded() + replaceable(); }' -fPIC
compile main '
extern int counter; extern const int limit;
int bump(void), ask(void), printf(const char *, ...);
int from_program(void) { return 3; }
int guarded(void) { return 2; }
int replaceable(void) { return 2; }
int unwanted(void) { return 0; }
int main(void) { bump(); printf("%d %d %d\n", counter, limit, ask()); }'

link_c -shared library.o -Wl,-soname,libask.so.1 -o libask.so.1
ln -s libask.so.1 libask.so
sound libask.so
has readelf.txt 'SONAME.*libask.so.1' 'LOCAL .* secret'
link_c main.o -L. -lask -Wl,-rpath,"\$ORIGIN" -o main
equal "$(./main)" '41 7 312'
sound main
has readelf.txt 'R_X86_64_COPY .* counter' 'RUNPATH.*ORIGIN'
nm -D main >exports
has exports 'T from_program' 'D limit'
lacks exports unwanted
link_c main.o -L. -lask -rdynamic -Wl,-rpath,/a,-rpath,/b,--disable-new-dtags -o exporting
sound exporting
has readelf.txt '\(RPATH.*\[/a:/b\]'
has <(nm -D exporting) 'T unwanted'

rebuilt() {
    link_c -shared library.o "${@:2}" -o libask.so.1
    equal "$2 $(./main)" "$2 $1"
}
rebuilt '41 7 311' -Wl,-Bsymbolic-functions
rebuilt '40 7 311' -Wl,-Bsymbolic
rebuilt '41 7 312' -Wl,--hash-style=sysv
link_c main.o ./libask.so.1 -o old-hash
equal "$(./old-hash)" '41 7 312'
echo '{ counter; };' >list
rebuilt '41 7 311' -Wl,--dynamic-list=list

refuses "undefined reference to 'from_program'" link_c -shared library.o -Wl,--no-undefined
compile forgetful 'int ask(void); int main(void) { return ask(); }'
refuses "libask.so: error: undefined reference to 'from_program'" link_c forgetful.o -L. -lask
link_c forgetful.o -L. -lask -Wl,--allow-shlib-undefined
compile callback 'int from_program(void) { return 0; }' -fPIC
ar rcs libcallback.a callback.o
link_c forgetful.o -L. -lask -lcallback
link_c -shared library.o libcallback.a -Wl,--exclude-libs,ALL -o libwhole.so
nm -D libwhole.so | lacks /dev/stdin from_program

gcc -c -fno-pic library.c -o fixed.o
refuses "'counter' cannot be used in a shared library; recompile with -fPIC" link_c -shared fixed.o
refuses 'shared library, which cannot be linked under -static' link_c -static main.o libask.so

# The copy of a variable is aligned as the original was, even to more than a page.
compile wide '_Alignas(65536) char wide[8] = {1};' -fPIC
compile copier 'extern char wide[8]; int main(void) { char *volatile at = wide; return (long)at % 65536 != 0; }'
link_c -shared wide.o -o libwide.so
link_c -no-pie copier.o ./libwide.so
./a.out
