# Inputs, outputs and options.
printf '\t.globl main # entry\nmain:\n\tmovl $\x33, %%eax\n\t.ascii "a"\n\tret\n' >clean.s
mini-as clean.s -o clean.o

# As editors save it, through a pipe at either end, and in several files.
{ printf '\xef\xbb\xbf'; sed 's/$/\r/' clean.s | head -c -2; } >'as saved.s'
mini-as 'as saved.s'
cmp clean.o a.out
mini-as -o - <clean.s | cmp - clean.o
mkfifo pipe
mini-as clean.s -o pipe &
cmp pipe clean.o
wait $!
head -n 2 clean.s >first.s
tail -n +3 clean.s | mini-as first.s - -o parts.o
cmp clean.o parts.o

iconv -t UTF-16 clean.s >wide.s
refuses 'wide.s is saved as UTF-16' mini-as wide.s
tr '\n' '\r' <clean.s >old.s
refuses 'carriage return' mini-as old.s
refuses 'is an object file' mini-as clean.o
refuses 'cannot read missing.s' mini-as missing.s
refuses 'is also an input' mini-as clean.s -o clean.s
refuses 'only for x86-64' mini-as --x32 clean.s
refuses "unknown option '--fast'" mini-as --fast clean.s
echo nonsense >bad.s
refuses 'bad.s:1:1' mini-as bad.s -o clean.o
cmp clean.o a.out

mkdir include
echo '.byte SIZE' >include/size.inc
printf ABCDEF >include/letters
printf '.include "size.inc"\n.incbin "letters", 1, 3\n.Lkept: .print "done"\n' >including.s
equal "$(mini-as -I include --defsym SIZE=0x30 -L --execstack including.s)" "done"
objdump -hst a.out >listing
has listing '0000 30424344 ' '\.Lkept' 'READONLY, CODE'
refuses 'including.s:1:1: error: cannot find size.inc' mini-as including.s

echo 'push rax' | mini-as -msyntax=intel -mnaked-reg
objdump -d a.out >listing
has listing 'push +%rax'

echo 'inc (%rax)' >vague.s
mini-as vague.s 2>messages
has messages 'warning: .*incl'
equal "$(mini-as -W vague.s 2>&1)" ''
refuses 'error: .*incl' mini-as --fatal-warnings vague.s

# Each way of naming the target gives the same object.
mini-as clean.s -o plain.o
ln -s "$BUILD/bin/mini-as" x86_64-linux-gnu-as
./x86_64-linux-gnu-as clean.s -o named.o
cmp plain.o named.o
for option in --64 --target=x86_64-linux-gnu; do
    mini-as -mnaked-reg "$option" clean.s -o chosen.o
    cmp plain.o chosen.o
done
refuses "target 'vax-linux-gnu' is not supported" mini-as --target=vax-linux-gnu clean.s
