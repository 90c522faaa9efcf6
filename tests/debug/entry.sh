# A breakpoint on a function, or a step into it, shows the arguments that were passed.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
for flags in '-O0 -fomit-frame-pointer' -Og '-Og -gdwarf-4 -fno-omit-frame-pointer -fstack-protector-all' -O2; do
    # shellcheck disable=SC2086
    mini-cc -g $flags "$HERE/data/entry.c" -o entry
    debug entry 'set print frame-arguments all' 'tbreak leaf' 'tbreak escapes' 'tbreak counts_down' \
        'tbreak crowded' 'tbreak merged' run continue continue continue continue
    has out 'leaf \(left=6, right=7\)' 'escapes \(seen=8, other=0x0\)' 'counts_down \(count=(3|<optimized out>),' \
        'third = 5\}, b=6, c=7, d=8, e=9, stacked=(10|<optimized out>),' \
        'merged \(given=(12|<optimized out>)\)'
    # At -O2 the loop starts at the entry, so the argument's range is empty, and newer gdbs ignore it.
    [[ $flags == -O2 ]] || has out 'counts_down \(count=3,'
done

mini-cc -g -Og "$HERE/data/entry.c" -o entry
debug entry "break $(line_of "$HERE/data/entry.c" 'leaf(6, 7)')" run step 'break *escapes' continue
has out 'leaf \(left=6, right=7\)' 'escapes \(seen=8, other=0x0\)'
