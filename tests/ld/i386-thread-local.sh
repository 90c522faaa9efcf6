# Every model of thread-local storage on i386, in every kind of output.
# shellcheck disable=SC2016 # a $ in single quotes is the assembler's
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"
needs_i386

cat >library.c <<'END'
_Thread_local int exported = 5;
static _Thread_local int first = 1, second;
int step(void) { return exported++ + first++ + (second += 10); }
END
cat >main.c <<'END'
extern _Thread_local int exported;
_Thread_local long own = 100;
int step(void);
int main(void) { int a = step(), b = step(); return !(a == 16 && b == 28 && exported + own == 107); }
END
check() {
    link_c -m32 main.o library.o -o together 2>warnings
    link_c -m32 -static main.o library.o -o static
    link_c -m32 -shared library.o -o libstep.so 2>warnings
    link_c -m32 main.o ./libstep.so -o apart 2>warnings
    ./together
    ./static
    ./apart
    lacks <(nm -D apart together) tls_get_addr
}
for model in -ftls-model=global-dynamic -ftls-model=initial-exec -mtls-dialect=gnu2 -fno-plt -fno-pic; do
    for level in -O0 -O2; do
        gcc -m32 -c "$level" -fPIC "$model" library.c main.c
        check
    done
done

# Forms that compilers seldom write. Each adds 1, 2, 4 and so on to the result.
got='call 1f; 1: pop %ebx; add $_GLOBAL_OFFSET_TABLE_+[.-1b], %ebx'
assemble_32 forms '.section .tdata,"awT"' '.globl one' '.long 0' 'one: .long 1' 'two: .long 2' \
    'four: .long 4' 'eight: .long 8' 'sixteen: .long 16' .text '.globl sum' \
    'sum: push %ebx; push %esi' "$got" \
    'mov %gs:0, %eax; sub one@gottpoff(%ebx), %eax; mov (%eax), %esi' \
    'mov two@gottpoff(%ebx), %ecx; neg %ecx; add %gs:(%ecx), %esi' \
    'mov %gs:0, %edx; add four@gotntpoff(%ebx), %edx; add (%edx), %esi' \
    'mov %gs:0, %edx; add eight@indntpoff, %edx; add (%edx), %esi' \
    'lea sixteen@tlsgd(%ebx), %eax; call ___tls_get_addr@PLT; nop; add (%eax), %esi' \
    'mov %esi, %eax; pop %esi; pop %ebx; ret'
compile caller 'int sum(void); int main(void) { return sum(); }' -m32
link_c -m32 -static caller.o forms.o
exits 31 ./a.out
link_c -m32 -shared forms.o -o forms.so 2>warnings
link_c -m32 caller.o ./forms.so
exits 31 ./a.out
assemble_32 depth '.section .tdata,"awT"' 'x: .long 6' .text '.globl main' \
    'main: mov %gs:0, %eax; sub $x@tpoff, %eax; mov (%eax), %eax; ret'
link_c -m32 depth.o
exits 6 ./a.out
refuses 'R_386_TLS_LE_32.*-fPIC' mini-ld -shared depth.o
