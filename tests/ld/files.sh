# No failure loses a file, and a file of the wrong kind is named for what it is.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

exiting start "\$7"
cp start.o saved.o
refuses 'also an input' mini-ld start.o -o start.o
refuses 'also an input' mini-ld start.o -Map start.o
cmp start.o saved.o

echo old >program
assemble needy 'call nowhere'
refuses nowhere mini-ld start.o needy.o -o program
refuses 'cannot write' bash -c 'ulimit -f 1; exec mini-ld start.o -o program'
equal "$(cat program)" old
equal "$(find . -name '.mini*')" ''

mkfifo pipe
cat pipe >through &
mini-ld start.o -o pipe
wait
mini-ld start.o -o 'my program'
cmp through 'my program'
mini-ld - -o from-input <start.o
cmp through from-input

compile waiting 'int getchar(void); long write(); int main(void) { write(1, "up\n", 3); return getchar() != -1; }'
link_c waiting.o -o running
coproc ./running
read -r <&"${COPROC[0]}"
mini-ld start.o -o running
exits 7 ./running
kill "$COPROC_PID"

refuses 'waiting.c is C source' mini-ld waiting.c
refuses 'running is a finished program' mini-ld running
link_c waiting.o -o pie
refuses 'pie is a finished program' mini-ld pie
echo nop | as --32 -o narrow.o
refuses 'narrow.o is a 32-bit file' mini-ld -m elf_x86_64 narrow.o
gcc -c -flto waiting.c -o lto.o
refuses 'lto.o is an LTO object' link_c lto.o
clang -c -w -flto waiting.c -o bitcode.o
refuses 'bitcode.o is an LTO object' mini-ld bitcode.o
: >empty.o
refuses 'empty.o is .*empty' mini-ld empty.o
head -c 200 start.o >short.o
refuses 'short.o is damaged or cut short' mini-ld short.o
