# At -Og gdb shows nearly every value, and each is the one that it shows at -O0.
python3 "$HERE/data/compare_values.py" --share 0.88 "$HERE/data/course.c" -Og
