# The numbers hold however the program is linked, and by whom.
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

explained() {
    mini-explain "$@" --keep kept -o page.html
    check_page page.html kept
}

explained -fno-pie -no-pie tour.c
has page.html 'the loader copies it there'
explained -fPIC tour.c
has page.html 'replaced the instruction'
explained -fPIC -shared tour.c
explained -O2 -fuse-ld=bfd "${SHAPES[@]}"
has page.html '"reason":"main.o \(scale\)"'
explained -ffunction-sections -fdata-sections -Wl,--gc-sections "${SHAPES[@]}" unused.c

printf '#include <string.h>\nint main(int n, char **v) {\n    return strlen(v[0]) == n;\n}\n' >length.c
mini-explain -static length.c --keep kept -o page.html
check_page page.html kept 'indirect function'

mini-explain -ffunction-sections -Wl,--gc-sections length.c unused.c --line unused.c:1 >out
has out '^ +- +\(left out\) +ret$'

# A strong definition beats a weak one that came first.
echo '__attribute__((weak)) int unused(void) { return 1; } int main(void) { return unused(); }' >weak.c
mini-explain weak.c unused.c --line weak.c:1 >out
has out 'definition +unused at 0x[0-9a-f]+, from \.text\+0x0 in unused\.o'

mini-ar rcsT libthin.a scale.o
mini-explain main.c diagonal.c libthin.a -lm --line main.c:13 >out
has out 'definition +scale at .*scale\.o'
