# The library's atomic operations, as called by our code and by gcc's.
gcc -c "$HERE/data/atomics.c"
for input in atomics.o "$HERE/data/atomics.c"; do
    mini-cc -pthread "$input" -o atomics
    equal "$(./atomics)" '1 159744 80000 128 80000 7'
done
