# Past each limit of the assembler in man/limits.md there is a clear refusal, within 1 GiB.
# shellcheck source=tests/faults/data/limits.sh
source "$HERE/data/limits.sh"

rejects() {
    cat >bad.s
    past "$1" mini-as bad.s
}
echo '.include "bad.s"' | rejects 'bad\.s:1:.*256 deep'
printf '.macro m\nm\n.endm\nm\n' | rejects 'bad\.s:.*256 deep'
echo ".long $(repeat 1001 '(')1" | rejects 'bad\.s:1:.*1000 deep'
{ echo '.long a0' && repeat 2100 'a{} = a{next} + 1\n' && echo 'a2100 = 0'; } | rejects '2000 definitions'
printf '.rept 1 << 40\nnop\n.endr\n' | rejects 'bad\.s:.*1 GiB of text'
for statement in '.set a, 1' '1: jmp 1b; call f'; do
    printf '.rept 1 << 20\n.rept 1 << 20\n%s\n.endr\n.endr\n' "$statement" | rejects 'bad\.s:.*1 GiB'
done
{ repeat 40 '.macro m{}\nm{next}\nm{next}\n.endm\n' && printf '.macro m40\n.endm\nm0\n'; } | rejects '1 GiB of text'
printf '.macro m a\nm \\a\\a\n.endm\nm x\n' | rejects 'argument.*4 MiB'
# The pace of a repetition gives it away in its first passes, before it gets to the .print.
late='.if n == 40\n.print "late"\n.endif\nn = n + 1'
for outer in '.rept 1000' ".irp a, $(repeat 1000 '{} ')"; do
    printf "n = 0\n%s\n$late\n.rept 1 << 20\nnop\n.endr\n.endr\n" "$outer" | rejects '1 GiB of text' >printed
    lacks printed late
done
echo '.zero 1 << 33' | rejects 'too large|4 GiB'
printf '.bss\n.zero 1 << 48\n' | rejects 'too large'
echo '.p2align 31' | rejects 'bad\.s:1:.*30'
echo '.text 8192' | rejects 'bad\.s:1:.*8191'
echo '.file 65536 "a.c"' | rejects 'bad\.s:1:.*65535'
repeat 200 'nonsense\n' | rejects 'too many errors'
absent a.out

# One that is judged, and fits.
printf '.rept 20\n.rept 1 << 16\nnop # %s\n.endr\n.endr\n' "$(repeat 60 -)" | mini-as
has <(size a.out) '^ *1310720'
