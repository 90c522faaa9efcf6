# An optimised function's parameters are shown where they are known, and never wrongly.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
mini-cc -g -O2 "$HERE/data/arguments.c" -o arguments
debug arguments 'break middle' 'break innermost' run continue backtrace
has out 'middle \(kept=1, lost=2, changed=3\)' '^#0 +innermost \(value=3, ratio=0.5\)' \
    '^#1 .*middle \(kept=1, lost=2, changed=103\)'

mini-cc -g -Og "$HERE/data/arguments.c" -o arguments
debug arguments 'break innermost' run backtrace
has out '^#1 .*middle \(kept=1, lost=2, changed=103\)'
