# Each use of a volatile object touches it, whatever its type, and touches it just once. The object
# has a page to itself, and every instruction that reaches it is counted by a fault and a trap.
cat >main.c <<'END'
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { PAGE = 4096, TRAP_FLAG = 0x100, IS_WRITE = 2 };
static _Alignas(PAGE) char page[PAGE];
static volatile int reads, writes, failures;

static void on_signal(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    mprotect(page, PAGE, number == SIGSEGV ? PROT_READ | PROT_WRITE : PROT_NONE);
    registers[REG_EFL] ^= TRAP_FLAG;
    if (number == SIGSEGV && info->si_addr == page)
        ++*(registers[REG_ERR] & IS_WRITE ? &writes : &reads);
}

#define COUNT(read_count, write_count, ...)                                                        \
    reads = writes = 0;                                                                            \
    { __VA_ARGS__; }                                                                               \
    if (reads != read_count || writes != write_count)                                              \
        failures += printf("%s: %s: %d reads, %d writes\n", __func__, #__VA_ARGS__, reads, writes);

#define USES(T, QUALIFIER, ...)                                                                    \
    static inline void ignore_##T(T value) {}                                                      \
    static inline T fetch_##T(QUALIFIER T *object) { return *object; }                             \
    static inline T make_##T(void) { return (T){0}; }                                              \
    static void use_##T(QUALIFIER T *object, int yes) {                                            \
        T plain = {0};                                                                             \
        COUNT(1, 0, *object)                                                                       \
        COUNT(1, 0, (void)*object)                                                                 \
        COUNT(2, 0, *object, *object)                                                              \
        COUNT(1, 0, yes ? *object : plain)                                                         \
        COUNT(2, 0, ignore_##T(*object); ignore_##T(*object))                                      \
        COUNT(1, 0, ignore_##T((0, *object)))                                                      \
        COUNT(1, 0, ignore_##T(yes ? *object : plain))                                             \
        COUNT(1, 0, ignore_##T(({ *object; })))                                                    \
        COUNT(1, 0, fetch_##T(object))                                                             \
        COUNT(1, 0, T copy = *object)                                                              \
        COUNT(1, 0, T copies[3] = {*object})                                                       \
        COUNT(1, 0, plain = *object)                                                               \
        COUNT(0, 2, *object = plain; *object = plain)                                              \
        COUNT(0, 2, *object = make_##T(); *object = make_##T())                                    \
        COUNT(1, 1, *object = *object)                                                             \
        __VA_ARGS__                                                                                \
    }
#define CHAINED COUNT(0, 1, plain = *object = plain)
#define ARITHMETIC CHAINED COUNT(1, 0, *object + plain) COUNT(1, 0, -*object) COUNT(1, 1, *object += plain)

typedef struct { short first, second; } Small;
typedef struct { long first, second, third; } Large;
typedef union { char first; double all[3]; } Union;
typedef struct { volatile long first; long rest[3]; } Partly;
typedef struct { unsigned first : 3, second : 5; } Bits;
typedef int Narrow __attribute__((vector_size(8)));
typedef int Vector __attribute__((vector_size(16)));
typedef int Wide __attribute__((vector_size(32)));
typedef _Complex double Complex;

USES(Small, volatile, CHAINED COUNT(1, 0, (0, *object).second))
USES(Large, volatile, CHAINED COUNT(1, 0, (yes ? *object : plain).third) COUNT(1, 0, Large copies[3] = {[0 ... 2] = *object}))
USES(Union, volatile, CHAINED)
USES(Partly, , COUNT(0, 0, object->rest[0]))
USES(Bits, volatile, COUNT(1, 0, object->second) COUNT(2, 2, object->first = 1; object->first = 1))
USES(Narrow, volatile, ARITHMETIC COUNT(1, 0, (long)*object))
USES(Vector, volatile, ARITHMETIC COUNT(1, 0, (*object)[0]))
USES(Wide, volatile, ARITHMETIC COUNT(1, 0, __builtin_shuffle(*object, plain)))
USES(Complex, volatile, ARITHMETIC COUNT(1, 0, __real__ *object) COUNT(0, 2, __real__ *object = 1; __real__ *object = 1))

int main(int count, char **words) {
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGTRAP, &action, NULL);
    mprotect(page, PAGE, PROT_NONE);
#define RUN(T) use_##T((T *)page, count);
    RUN(Small) RUN(Large) RUN(Union) RUN(Partly) RUN(Bits) RUN(Narrow) RUN(Vector) RUN(Wide) RUN(Complex)
    return failures != 0;
}
END
for level in -O0 -Og -Os -O2; do
    mini-cc -w "$level" main.c
    ./a.out || fail "at $level"
done

# An initialiser is stored, though nothing reads it.
cat >initial.c <<'END'
void text(void) { volatile char word[8] = "AAAAAAA"; }
void zeros(void) { volatile struct { long a, b; } pair = {}; }
END
mini-cc -O2 -S initial.c
has initial.s "$((0x41414141414141))" "mov.*xmm.*rsp"
