# A truncated or corrupted file never crashes a tool. DAMAGE_ROUNDS makes the run longer.
gcc -g -O1 "$HERE/data/kinds.c" -o program
gcc -g -gz -m32 -c "$HERE/data/kinds.c" -o a-long-name-for-an-object.o
g++ -g -c "$HERE/data/templates.cc"
gcc -flto -c "$HERE/data/kinds.c" -o lto.o
ar rc library.a lto.o a-long-name-for-an-object.o
python3 "$HERE/data/damage.py" "${DAMAGE_ROUNDS:-25}" program a-long-name-for-an-object.o \
    templates.o library.a
