# Ten times the blocks, variables or cases take about ten times the memory and make about ten times
# the code. tests/bench/scaling does the same for time.
unset MINI_VERIFY
measure() {
    python3 "$HERE/data/shapes.py" "$1" "$2" >large.i
    python3 -c 'import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss)
sys.exit(status != 0)' mini-cc1 -O2 large.i -o large.s
}
for shape in $(python3 "$HERE/data/shapes.py"); do
    small_memory=$(measure "$shape" 300)
    small_code=$(wc -l <large.s)
    large_memory=$(measure "$shape" 3000)
    ((large_memory < 12 * small_memory)) || fail "$shape: $small_memory kB grew to $large_memory kB"
    (($(wc -l <large.s) < 15 * small_code)) || fail "$shape: the code grew too much"
done
