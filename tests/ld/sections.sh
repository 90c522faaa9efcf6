# Sections are merged, collected and dropped as they ask to be.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile one 'const char *one(void) { return "shared text"; } double half(void) { return 0.375; }' -O1
compile two '
const char *one(void); double half(void);
int main(void) { const char *volatile mine = "shared text"; return mine != one() || half() != 0.375; }' -O1
link_c one.o two.o -o merged
./merged
equal "$(grep -aoc 'shared text' merged)" 1

assemble parts '.globl _start' '_start: call used' \
    '.section .text.used,"ax"' 'used: ret' \
    '.section .text.unused,"ax"' '.globl unused' 'unused: call nowhere' \
    '.section .text.retained,"axR"' 'retained: ret' \
    '.section .about,"ao",@progbits,used,unique,1' 'about_used: .quad used' \
    '.section .about,"ao",@progbits,unused,unique,2' 'about_unused: .quad unused' \
    '.section .private,"e"' '.byte 1' '.section .remark' '.quad unused' '.comm idle, 8'
mini-ld parts.o --gc-sections --print-gc-sections 2>stderr
has stderr "removing unused section '.text.unused' in file 'parts.o'"
sound a.out
has readelf.txt ' used' ' retained' about_used '\.remark'
lacks readelf.txt unused nowhere private idle
refuses nowhere mini-ld parts.o --gc-sections -u unused
mini-ld -r parts.o -o again.o
has <(readelf -S again.o) '\.private'
mini-ld again.o --gc-sections
nm a.out | lacks /dev/stdin unused

assemble aligned '.section .data.wide,"aw"' '.balign 65536' '.globl wide' 'wide: .byte 1'
compile check 'extern char wide; int main(void) { char *volatile at = &wide; return (long)at % 65536 != 0; }'
link_c check.o aligned.o
./a.out

assemble flagless '.section .mine' 'mine: .long 1' .text '.globl _start' '_start: mov mine, %eax'
mini-ld flagless.o 2>stderr
has stderr "warning: in '_start': .mine is not loaded"

assemble remark '.globl _start' '_start: ret' '.section .remark' '.quad nowhere'
refuses "undefined reference to 'nowhere' at .remark" mini-ld remark.o

# With -r the output is an object, whatever a script says.
echo 'OUTPUT_FORMAT(binary)' >raw.ld
mini-ld -r parts.o raw.ld -o scripted.o
cmp again.o scripted.o
