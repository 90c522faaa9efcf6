# An optimised program's backtrace shows the functions that were inlined.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
cp "$HERE/data/inlined.c" .
mini-cc -g -O2 inlined.c -o inlined
debug inlined run backtrace
has out "^#0 .*fetch \(.*\) at inlined.c:$(line_of inlined.c FAULT)$" \
    "^#1 .*twice \(.*\) at inlined.c:$(line_of inlined.c MIDDLE)$" \
    "^#2 .*main \(.*\) at inlined.c:$(line_of inlined.c OUTERMOST)$"
