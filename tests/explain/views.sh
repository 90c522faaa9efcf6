# Each tool's own views are reached through the driver, and their numbers are right.
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

mini-cc -fsyntax-only -H -ftrace-macro=SQUARE main.c 2>out
has out '^\. /usr/include/stdio\.h$' '^\.\. ' '^\. shapes\.h$' '^main\.c:12:18: SQUARE$' \
    '^ +SQUARE\(sides\[i\]\) -> \(\(sides\[i\]\) \* \(sides\[i\]\)\)$'
mini-cc -fsyntax-only -fdump-tokens scale.c >out
check_text tokens out
mini-cc -fsyntax-only -fdump-ast main.c >out
has out '^function main : int\(void\)$' 'name sides : const int\[3\]'
mini-cc -S -fdump-ir scale.c 2>out
has out '^# after lowering$' 'load @calls'
mini-cc -O2 -S -fdump-ir scale.c 2>out
has out '^# after lowering$' '^function scale\(i32, i32\)$' 'load as int32 variable @calls' \
    '^# after promote_slots$'

for level in -O0 -O2; do
    mini-cc $level -S -fverbose-asm main.c
    check_text comments main.s

    mini-cc $level -c -Wa,--encoding tour.c >out
    check_text listing out tour.o
    mini-cc $level -c -Wa,--encoding main.c >out
    check_text listing out main.o

    mini-cc $level -c diagonal.c scale.c
    mini-ar rcs libshapes.a scale.o
    link=(mini-cc main.o diagonal.o libshapes.a -lm -o shapes)
    "${link[@]}" -Wl,-Map=map,--cref,--print-relocations=sums,--why-extract=why
    check_text link_map map shapes
    check_text arithmetic sums shapes
    has why '^libshapes\.a\(scale\.o\) +main\.o \(scale\)$'
    equal "$(grep -A2 '^calls ' map | xargs)" 'calls main.o diagonal.o libshapes.a(scale.o)'
    "${link[@]}" -Wl,-t,-y,scale >out 2>&1
    has out '^libshapes\.a\(scale\.o\)$' '^main\.o: reference to scale$' \
        '^libshapes\.a\(scale\.o\): definition of scale$'

    echo 'int puts(const char *); int n; int main(void) { return n += puts("one file"); }' >one.c
    mini-cc $level -c one.c
    mini-cc one.o -o one -Wl,-Map=map,--print-relocations=sums
    check_text link_map map one
    check_text arithmetic sums one
done
