# -gsplit-dwarf moves most of the debug information to a .dwo file, where gdb finds all of it.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
cp "$HERE/data/walk.c" .
echo '__thread int depth = 5; int shared[2] = {6, 7};' >other.c
mkdir objects

session() {
    debug "$1" "break $(line_of walk.c INNER)" run continue continue 'info locals' 'info args' backtrace \
        'p depth' 'p shared' 'info scope total'
    sed -E 's/0x[0-9a-f]+|process [0-9]+//g' out
}

for flags in '-O0 -gdwarf-5' '-O2 -gdwarf-5 -gz' '-O2 -gdwarf-4'; do
    # shellcheck disable=SC2086
    mini-cc $flags other.c walk.c -o whole
    session whole >expected
    has expected '= 5$' '= \{6, 7\}$'
    for name in other walk; do
        # shellcheck disable=SC2086
        mini-cc $flags -gsplit-dwarf -c $name.c -o objects/$name.o
    done
    mini-cc objects/other.o objects/walk.o -o split
    diff expected <(session split)
    lacks <(readelf -SW objects/walk.o) '\.dwo'
    readelf -SW objects/walk.dwo >sections
    has sections '\.debug_info\.dwo'
    lacks sections '\.rela' '\.text'
    readelf --debug-dump=info,line split >dump 2>complaints
    equal "$(cat complaints)" ""
done

# GNU's tools can take the later steps.
mini-cc -O2 -g -gsplit-dwarf -S walk.c
as walk.s -o walk.o
objcopy --extract-dwo walk.o walk.dwo
objcopy --strip-dwo walk.o
gcc -g other.c walk.o -o split
mini-cc -O2 -g other.c walk.c -o whole
diff <(session whole) <(session split)

rm walk.dwo
mini-cc -g -gsplit-dwarf -gno-split-dwarf -c walk.c
absent walk.dwo

# A report of a run-time check still has its lines.
echo 'int main(int count, char **words) { return words[0][0] / (count - 1); }' >zero.c
mini-cc -g -gsplit-dwarf -fsanitize=undefined -fno-sanitize-recover zero.c
UBSAN_OPTIONS="" ASAN_OPTIONS="" exits 1 ./a.out 2>stderr
has stderr 'in main at zero.c:1'
