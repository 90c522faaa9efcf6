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

# Version 4, for older readers, says the same as version 5.
for version in 4 5; do
    mini-cc -O2 -gdwarf-$version -ffunction-sections -Wl,--gc-sections source/walk.c -o walk
    readelf --debug-dump=info,loc,Ranges walk >dump 2>complaints
    equal "$(cat complaints)" ""
    has dump "Version: +$version\$"
    objdump -d walk | awk -F: '/^ +[0-9a-f]+:/ { print $1 }' | addr2line -fie walk >lines$version
done
cmp lines4 lines5
echo 'by_hand: ret' >hand.s
mini-cc -gdwarf-4 -c source/walk.c hand.s
equal "$(readelf --debug-dump=info,rawline walk.o hand.o | grep -Ec 'Version: +4$')" 4
mini-cc -O2 -gdwarf-3 -S source/walk.c 2>messages
has messages "no '-gdwarf-3', and takes it for '-gdwarf-4'"
lacks walk.s rnglists loclists '\.file 0'

echo 'struct idle { int x; }; typedef long spare;' >types.c
mini-cc -g -fno-eliminate-unused-debug-types -c types.c
readelf --debug-dump=info types.o >dump
has dump ': idle$' ': spare$'

mini-cc -g -gz source/walk.c -o walk
readelf -SW walk >sections
has sections '\.debug_info .* C '
