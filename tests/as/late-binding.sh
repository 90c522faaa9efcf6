# An indirect function or a weak name is bound by the linker, through whatever alias, jump or
# difference it is reached. Each route must end at the code that returns 7.
cat >routes.s <<'EOF'
    .set early, middle
    .set middle, indirect
chosen:
    mov $7, %eax
    ret
resolver:
    lea chosen(%rip), %rax
    ret
    .type indirect, @gnu_indirect_function
    .set indirect, resolver
    .size indirect, . - indirect
    .set late, indirect

    .globl early, by_early_jump, by_late_jump, by_difference, by_weak_sum, by_weak_number
by_early_jump:
    jmp middle
by_late_jump:
    jmp late
by_difference:
    lea table(%rip), %rax
    movslq (%rax), %rcx
    add %rcx, %rax
    jmp *%rax
table:
    .long late - table
by_weak_sum:
    jmp replaced + 1
by_weak_number:
    movabs $number, %rax
    ret
original:
    nop
    xor %eax, %eax
    ret
    .weak replaced, number
    .set replaced, original
    .set number, 1
EOF
cat >strong.s <<'EOF'
    .globl replaced, number
    .set number, 7
replaced:
    int3
    mov $7, %eax
    ret
EOF
cat >main.c <<'EOF'
#include <stdio.h>
long early(void), by_early_jump(void), by_late_jump(void), by_difference(void);
long by_weak_sum(void), by_weak_number(void);
int main(void) {
    printf("%ld %ld %ld %ld %ld %ld\n", early(), by_early_jump(), by_late_jump(), by_difference(),
           by_weak_sum(), by_weak_number());
}
EOF
mini-as --noexecstack routes.s -o routes.o
mini-as --noexecstack strong.s -o strong.o
mini-cc -no-pie main.c routes.o strong.o -o routes
equal "$(./routes)" '7 7 7 7 7 7'
mini-readelf -sW routes.o >symbols
has symbols ' 8 IFUNC +LOCAL .* indirect$' 'IFUNC +GLOBAL .* early$'
