# At each statement of optimised code, gdb shows the values that it shows at -O0, or none.
python3 "$HERE/data/compare_values.py" --share 0.7 "$HERE/data/course.c" -O2 '-Os -gdwarf-4'
python3 "$HERE/data/compare_values.py" --share 0.7 "$HERE/data/states.c" -O2 -Os
python3 "$HERE/data/compare_values.py" --share 0.5 "$HERE/data/memory.c" -O2 -Os
