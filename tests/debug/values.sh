# At each statement of optimised code, gdb shows the values that it shows at -O0, or none.
python3 "$HERE/data/compare_values.py" --share 0.7 "$HERE/data/course.c" -O2 '-Os -gdwarf-4'
python3 "$HERE/data/compare_values.py" --share 0.7 "$HERE/data/states.c" -O2 -Os
python3 "$HERE/data/compare_values.py" --share 0.5 "$HERE/data/memory.c" -O2 -Os
python3 "$HERE/data/compare_values.py" --share 0.7 "$HERE/data/sets.c" -O2

# A switch that has become tests of bits still stops in its cases.
mini-cc -O2 -g "$HERE/data/sets.c" -o sets
line=$(grep -n 'total += v' "$HERE/data/sets.c" | cut -d: -f1)
gdb -nx -batch -ex "break $line" -ex run sets >stop
has stop "^Breakpoint 1, sort .*sets.c:$line\$"
