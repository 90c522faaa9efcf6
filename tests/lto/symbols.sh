# Every name means under -flto what it means in an ordinary link.
cat >one.c <<'EOF2'
#include <stdio.h>
#include <string.h>
#define ROW(name, value) __attribute__((section("rows"))) const int name = value
ROW(first_row, 10);
extern const int __start_rows[], __stop_rows[];
static int count = 100; // two.c has a static and a global of each of these names
static int shadow(void) { return count++; }
int tentative[2];
extern _Thread_local int per_thread;
__attribute__((weak)) int overruled(void) { return 1; }
__attribute__((weak)) int weak_value = 1;
__attribute__((weak)) int absent(void), only_weak(void);
int next_count(void), use_shadow(void), second_name(int), from_gcc(void), jumps(int), last_tentative(void);
int in_assembly(void), by_name(void), takes_one(); // the last is given too many
long returns_int(void);
const char *text(void), *same_text(void);
int for_gcc(void) { return 8; }
int for_assembly = 6;
void log_start(const char *);
__attribute__((constructor)) static void start(void) { log_start("one"); }
int main(void) {
    int rows = 0;
    for (const int *row = __start_rows; row < __stop_rows; row++)
        rows = rows * 100 + *row;
    printf("rows %d\n", rows);
    for (int i = 0; i < 2; i++) {
        printf("counts %d", shadow());
        printf(" %d", next_count());
        printf(" %d %d\n", use_shadow(), per_thread++);
    }
    printf("weak %d %d %d %d\n", overruled(), weak_value, absent ? absent() : -1, only_weak());
    tentative[1] = 4;
    printf("common %d\n", last_tentative());
    printf("others %d %d %d %d\n", second_name(2), from_gcc(), jumps(0) + jumps(1), text() == same_text());
    printf("assembly %d %d\n", in_assembly(), by_name());
    printf("mismatched %d %d\n", takes_one(1, 2.0, 3), (int)returns_int());
}
EOF2
cat >two.c <<'EOF2'
#include <stdio.h>
__attribute__((section("rows"))) const int second_row = 20;
static int count = 200;
int next_count(void) { static _Thread_local int more; return count++ + more++; }
int shadow(void);
int use_shadow(void) { return shadow(); }
int tentative[100];
int last_tentative(void) { tentative[99] = 5; return tentative[1] + tentative[99]; }
_Thread_local int per_thread = 7;
int overruled(void) { return 2; }
int weak_value = 2;
__attribute__((weak)) int only_weak(void) { return 3; }
static int first_name(int x) { return x * 11; }
int second_name(int) __attribute__((alias("first_name")));
int jumps(int i) { static void *const places[] = {&&a, &&b}; goto *places[i]; a: return 1; b: return 20; }
const char *text(void) { return "some text"; }
__attribute__((noinline)) const char *same_text(void) { return text(); }
int takes_one(int x) { return x; }
int returns_int(void) { return 9; }
void log_start(const char *name) { printf("start %s\n", name); }
__attribute__((constructor)) static void start(void) { log_start("two"); }
__attribute__((constructor(200))) void early(void) { log_start("early"); }
__attribute__((destructor)) static void stop(void) { puts("stop"); }
EOF2
cat >three.c <<'EOF2'
int shadow(void) { return -1; }
int named_only_in_text = 30;
int by_name(void) { int x; __asm__("movl for_assembly(%%rip), %0" : "=r"(x)); return x; }
EOF2
cat >assembly.c <<'EOF2'
__attribute__((used)) static int hidden_count = 400;
__asm__(".text\n.globl in_assembly\nin_assembly: movl hidden_count(%rip), %eax\naddl named_only_in_text(%rip), %eax\nret");
EOF2
echo 'int for_gcc(void); int from_gcc(void) { return for_gcc() + 1; }' >foreign.c
gcc -O2 -c foreign.c
sources=(one.c two.c three.c assembly.c foreign.o)
gcc -w -fcommon "${sources[@]}" -o reference
for options in "" "-g -fPIC" "-no-pie -fno-pic" -static -rdynamic "-ffunction-sections -fdata-sections -Wl,--gc-sections" \
    "-Os -masm=att -fcf-protection -fno-plt"; do
    # shellcheck disable=SC2086
    mini-cc -w -O2 -flto -fcommon -fno-check-types $options "${sources[@]}" -o program
    same_output ./program --versus ./reference
    mini-nm program >listing
    lacks listing lto_shared
    [[ $options == -rdynamic ]] || lacks listing ' use_shadow$'
done

# A weak row that loses its name stays in its table.
echo '__attribute__((weak, section("rows"))) int row = 1;' >row.c
echo 'extern int __start_rows[], __stop_rows[]; int main(void) { return __stop_rows - __start_rows; }' >rows.c
mini-cc -O2 -flto row.c row.c rows.c -o rows
exits 2 ./rows

# The linker still compares the types, and says so once.
mini-cc -w -O2 -flto -fcommon "${sources[@]}" 2>messages
equal "$(grep -c "warning: .*'returns_int'" messages)" 1

# Its errors are those of an ordinary link.
echo 'int overruled(void) { return 3; }' >rival.c
refuses "multiple definition of 'overruled'" mini-cc -w -O2 -flto -fcommon "${sources[@]}" rival.c
refuses "undefined reference to 'from_gcc'" mini-cc -w -O2 -flto -fcommon one.c two.c three.c assembly.c
echo 'extern int per_thread; int main(void) { return per_thread; }' >unthreaded.c
refuses per_thread mini-cc -O2 -flto unthreaded.c two.c three.c

# The compiler's own calls find the program's function, or a member that was not needed before.
cat >fills.c <<'EOF2'
int stride(void);
char area[1000];
int main(int argc, char **argv) {
    for (int i = 0; i < argc * 900; i++)
        area[i] = stride() ? 7 : i;
    return *(volatile char *)&area[899];
}
EOF2
echo 'int stride(void) { return 1; }' >stride.c
cat >memset.c <<'EOF2'
void *memset(void *to, int byte, unsigned long size) {
    for (volatile char *at = to; size--; at++)
        *at = byte + 1;
    return to;
}
EOF2
mini-cc -O2 -flto -fno-builtin -c memset.c
mini-ar rc libmemset.a memset.o
mini-cc -O2 -flto -nostdlib -e main libmemset.a fills.c stride.c -o fills
mini-nm fills >listing
has listing ' T memset$'
# Such a member may use a function that the compiler was free to remove, or to change.
echo 'void fill(char *, int, long); void *memset(void *to, int byte, unsigned long size) { fill(to, byte, size); return to; }' >late.c
echo 'void fill(volatile char *to, int byte, long size) { while (size--) *to++ = byte; }' >fill.c
mini-cc -O2 -c late.c
mini-ar rc liblate.a late.o
mini-cc -O2 -flto -nostdlib -e main -fno-check-types fills.c stride.c fill.c liblate.a -o fills
mini-nm fills >listing
has listing ' T fill$'
echo 'struct big { char bytes[5000]; } big = {{1}}; void clear(struct big *); int main(void) { clear(&big); return big.bytes[0]; }' >clears.c
echo 'struct big { char bytes[5000]; }; void clear(struct big *big) { __builtin_memset(big, 0, sizeof *big); }' >clear.c
mini-cc -O2 -flto clears.c clear.c memset.o -o clears
exits 1 ./clears
