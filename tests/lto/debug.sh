# A debugger finds each file's lines, types and variables, in code that was inlined from another.
# shellcheck source=/dev/null
source "$ROOT/tests/debug/data/gdb.sh"
mkdir library
cat >library/shape.c <<'EOF2'
typedef struct Shape { enum { ROUND = 3, FLAT } kind : 4; const char *name; struct Shape *next; double sides[2]; } Shape;
Shape shape = {FLAT, "tile", &shape, {1.5, 2}};
static int calls;
int fetch(int *place, int extra) {
    static volatile int turns = 40;
    calls += turns++;
    return *place + extra + calls; // FAULT
}
EOF2
cat >main.c <<'EOF2'
extern struct Shape shape;
int fetch(int *, int);
struct Shape *volatile kept = &shape;
int *volatile nowhere;
int main(int argc, char **argv) {
    return kept && fetch(nowhere, argc + 6); // CALL
}
EOF2
for version in 4 5; do
    (cd library && mini-cc -O2 -gdwarf-$version -flto -c shape.c)
    mini-cc -O2 -gdwarf-$version -flto main.c library/shape.o -o program
    mini-nm program >symbols
    lacks symbols ' fetch$'
    debug program run backtrace 'print turns' "print 'shape.c'::shape" 'ptype Shape' list
    has out "^#0 .*fetch \(place=0x0, extra=7\) at .*/library/shape.c:$(line_of library/shape.c FAULT)$" \
        "^#1 .*main \(.*\) at main.c:$(line_of main.c CALL)$" '= 41$' 'calls \+= turns' \
        'kind = FLAT, name = 0x[0-9a-f]+ "tile", next = 0x[0-9a-f]+ <shape>, sides = \{1.5, 2\}'
    mini-readelf --debug-dump=info,line program >dump 2>complaints
    equal "$(cat complaints)" ""
    equal "$(grep -c DW_TAG_compile_unit dump)" 2
done

# Macros are described as in an ordinary build, and the maps of paths are kept to.
printf '#define SIDES 4\n#include <stddef.h>\n#undef SIDES\n' >>library/shape.c
for options in -fno-lto -flto; do
    mini-cc -O2 -g3 $options -ffile-prefix-map="$PWD=/there" -c "$PWD/main.c" "$PWD/library/shape.c"
    mini-cc $options main.o shape.o -o program
    readelf --debug-dump=macro program | sed -E 's/filenum: [0-9]+//; /Offset/d' >macros$options
    lacks shape.o "$PWD"
done
has macros-flto 'lineno : 9 macro : SIDES 4' 'start_file'
diff macros-fno-lto macros-flto
mini-nm program >symbols
lacks symbols ' fetch$'

# -g changes no code, in all the files or in some.
python3 "$HERE/data/random_files.py" 2 >plan
code_of() {
    mini-cc -flto file?.o -o program
    mini-objcopy -O binary -j .text program "$1"
}
mini-cc -w -O2 -flto -c file?.c
code_of without
mini-cc -w -O2 -flto -g -c file[135].c
code_of some
mini-cc -w -O2 -flto -g -c file?.c
code_of all
cmp without some
cmp without all
mini-readelf --debug-dump=info program >dump 2>complaints
equal "$(cat complaints)" ""
python3 - <<'EOF2' # every reference leads to an entry, though several files describe the same things
import re
dump = open("dump").read()
entries = set(re.findall(r"^ <\d+><(\w+)>: Abbrev", dump, re.M))
references = set(re.findall(r"DW_AT_(?:type|abstract_origin) *: <0x(\w+)>", dump))
assert references and references <= entries, references - entries
EOF2

# At each statement, gdb shows the values that it shows at -O0, or none.
python3 "$ROOT/tests/debug/data/compare_values.py" --share 0.6 "$ROOT/tests/debug/data/course.c" '-O2 -flto'
