# A protection holds only if every object has it, and a need if any does.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

compile both 'void _start(void) {}' -fcf-protection=full -mneeded -march=x86-64-v2
compile stack 'void stack(void) {}' -fcf-protection=return -mneeded -march=x86-64-v3
compile neither 'void neither(void) {}' -fcf-protection=none
compile caller 'void far(void); void near(void) { far(); }' -fcf-protection=full -fPIC

for inputs in both.o 'both.o stack.o' 'both.o neither.o' '-r both.o stack.o'; do
    read -ra words <<<"$inputs"
    ld "${words[@]}" -o expected
    mini-ld "${words[@]}"
    sound a.out
    same_output readelf -n a.out --versus readelf -n expected
done
mini-ld both.o stack.o
readelf -lnW a.out >listing
has listing 'GNU_PROPERTY .* 0x8$' 'x86 feature: SHSTK' 'x86-64-v3'

mini-ld both.o -z cet-report=error
refuses 'error: stack\.o .* for IBT \(' mini-ld both.o stack.o -z cet-report=error
mini-ld both.o neither.o -z cet-report=warning 2>stderr
has stderr 'warning: neither\.o .* IBT or SHSTK'
lacks stderr both linker

mini-ld -shared caller.o
readelf -n a.out >listing
has listing 'x86 feature: IBT, SHSTK$'
# Both places that a pointer can lead to in a PLT entry are marked.
equal "$(objdump -d -j .plt -j .plt.sec a.out | grep -c endbr64)" 2

compile hello '#include <stdio.h>
int (*volatile say)(const char *) = puts;
int main(void) { return say("one") < 0 || puts("two") < 0; }' -fno-pie -fcf-protection=none
for mode in -Wl,-z,lazy -Wl,-z,now -static; do
    link_c -no-pie hello.o $mode -Wl,-z,ibt,-z,shstk,-z,x86-64-v2
    equal "$(./a.out | xargs)" 'one two'
    readelf -n a.out >listing
    has listing 'x86 feature: IBT, SHSTK$' 'needed: .*x86-64-v2'
done
mini-ld -r neither.o -z shstk
has <(readelf -n a.out) 'x86 feature: SHSTK$'

assemble short '.section .note.gnu.property,"a"' '.long 4, 16, 5' '.asciz "GNU"' '.long 0xc0000002'
refuses 'short.o.*cut short' mini-ld both.o short.o
