# Other tools read our DWARF, either assembler takes it, and asking for it changes no code.
mkdir source
cp "$HERE/data/walk.c" source
code_of() { objdump -dz "$1" | tail -n +4; }

for level in -O0 -O2; do
    mini-cc $level -c source/walk.c -o plain.o
    mini-cc $level -g -ffile-prefix-map="$PWD"=/elsewhere -S "$PWD/source/walk.c" -o walk.s
    lacks walk.s "$PWD"
    for assembler in mini-as as; do
        $assembler walk.s -o walk.o
        readelf --debug-dump walk.o >dump 2>complaints
        equal "$(cat complaints)" ""
        has dump 'Version: +5$' 'DW_AT_comp_dir +: /elsewhere$' 'DW_AT_name +: /elsewhere/source/walk.c$'
    done
    mini-as walk.s -o walk.o
    same_output code_of walk.o --versus code_of plain.o
done

mini-cc -g source/walk.c -o walk
addr2line -f -e walk "$(nm walk | awk '$3 == "total" { print $1 }')" >place
has place '^total$' '/source/walk.c:5$'

mini-cc -g1 -c source/walk.c
readelf --debug-dump=info walk.o >dump
has dump DW_TAG_subprogram
lacks dump DW_TAG_variable DW_TAG_structure_type
