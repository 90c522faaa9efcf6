# Of the .gnu.linkonce sections with one name, the first is kept, and joins its family.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

for number in 1 2; do
    assemble "copy$number" '.section .gnu.linkonce.t.answer,"ax"' '.globl answer' \
        'answer: .cfi_startproc' 'mov value(%rip), %eax' "add \$${number}0, %eax" ret .cfi_endproc \
        '.section .gnu.linkonce.d.value,"aw"' '.globl value' "value: .long $number"
done
compile main 'int answer(void); int main(void) { return answer(); }'
link_c main.o copy1.o copy2.o
exits 11 ./a.out
sound a.out
lacks readelf.txt linkonce
link_c main.o copy2.o copy1.o -Wl,--gc-sections
exits 22 ./a.out

mini-ld -r copy2.o copy1.o -o both.o
equal "$(readelf -wf both.o | grep -c FDE)" 1
link_c main.o both.o copy1.o
exits 22 ./a.out
link_c main.o copy1.o both.o
exits 11 ./a.out

assemble rival '.section .gnu.linkonce.t.other,"ax"' '.globl answer' 'answer: ret'
refuses "multiple definition of 'answer'" link_c main.o copy1.o rival.o
