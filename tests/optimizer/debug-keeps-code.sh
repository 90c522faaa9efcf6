# -g never changes the code.
for source in "$HERE"/data/programs/{control,memory,loops}.c; do
    for level in -Og -Os -O2; do
        mini-cc -w "$level" -c "$source" -o plain.o
        mini-cc -w "$level" -g -c "$source" -o debug.o
        objcopy -O binary -j .text plain.o plain.bin
        objcopy -O binary -j .text debug.o debug.bin
        [[ -s plain.bin ]]
        cmp plain.bin debug.bin
    done
done
