# What strip and objcopy do not understand is not damaged or lost in silence.
printf 'ret\n.section .crel.text, "", @progbits\n.byte 0\n' | mini-as -o plain.o
cp plain.o crel.o
table=$(mini-readelf -h crel.o | sed -n 's/.*Start of section headers: *\([0-9]*\).*/\1/p')
number=$(mini-readelf -SW crel.o | sed -n 's/.*\[ *\([0-9]*\)\] \.crel\.text.*/\1/p')
printf '\24\0\0\100' | dd of=crel.o bs=1 seek=$((table + 64 * number + 4)) conv=notrunc status=none
cp crel.o before.o
refuses '\.crel\.text holds compact relocations' mini-strip -g crel.o
cmp crel.o before.o
refuses 'CREL' mini-objcopy crel.o copy.o
absent copy.o
mini-ar rc library.a plain.o crel.o
refuses 'crel\.o.*CREL' mini-strip -g library.a

mini-strip -g plain.o 2>warnings
equal "$(cat warnings)" ''
printf 'signature' >>plain.o
mini-strip -g plain.o 2>warnings
has warnings 'the last 9 bytes belong to no section'
