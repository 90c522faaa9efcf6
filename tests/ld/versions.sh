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
printf '%s\r\n' '# A comment.' 'V1 { global: api_*; local: api_private; *; };' \
    'V2 { extern "C++" { space::*; }; } V1;' >versions.map
link_c -shared library.o -Wl,--version-script=versions.map -o libanswer.so
sound libanswer.so
has readelf.txt 'Parent 1: V1'
equal "$(nm -D --defined-only libanswer.so | cut -c20- | xargs)" \
    '_ZN5space4workEi@@V2 answer@V1 answer@@V2 api_one@@V1'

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
