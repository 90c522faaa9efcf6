# Code, constants and the stack get no more permission than they need.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile touch '
#include <string.h>
int variable, *const relocated = &variable;
const int constant = 1;
int main(int count, char **words) {
    void *places[] = {&variable, (void *)&relocated, (void *)&constant, (void *)main};
    *(volatile char *)places[strlen(words[1]) - 1] = 0;
}'
link_c touch.o -o touch
./touch 1
for place in 22 333 4444; do
    exits 139 ./touch $place
done
readelf -lW touch >segments
has segments 'GNU_STACK.* RW ' GNU_RELRO
lacks segments RWE

assemble trampolines '.section .note.GNU-stack,"x"'
link_c touch.o trampolines.o -o asked
has <(readelf -lW asked) 'GNU_STACK.* RWE'
link_c touch.o trampolines.o -Wl,-z,noexecstack,-z,stack-size=0x4000 -o overruled
has <(readelf -lW overruled) 'GNU_STACK.* 0x004000 RW '

# An address in a read-only section needs the loader to write there.
assemble table '.section .rodata' 'target: .quad target' .text '.globl main' \
    'main: mov target(%rip), %rax' 'sub (%rax), %rax' ret
link_c table.o -o table 2>stderr
has stderr 'warning: .*read-only \.rodata.*-no-pie'
./table
refuses 'read-only section' link_c table.o -Wl,-z,text
refuses 'fatal-warnings' link_c table.o -Wl,--fatal-warnings
absent a.out

# The last word on the stack counts, and -r passes it on.
exiting quit "\$0"
mini-ld -z execstack -z noexecstack quit.o
readelf -lW a.out >segments
has segments 'GNU_STACK.* RW '
mini-ld -r -z execstack quit.o -o runs-on-stack.o
mini-ld runs-on-stack.o
readelf -lW a.out >segments
has segments 'GNU_STACK.* RWE'
mini-ld -r -z noexecstack runs-on-stack.o -o tamed.o
mini-ld tamed.o
readelf -lW a.out >segments
has segments 'GNU_STACK.* RW '
