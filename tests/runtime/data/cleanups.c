// Each test is left by leave(), which unwinds the stack in one way or another. Its cleanups write
// to a log. Compiled with -fexceptions.
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#ifndef __EXCEPTIONS
#error -fexceptions must define __EXCEPTIONS
#endif

void leave(void);
void run_and_unwind(void (*test)(void));

static char log_text[100];
static volatile int one = 1;

static void note(const char *letter) { strncat(log_text, letter, 1); }
static void note_last(char *(*row)[]) { note(**row); }
#define GUARD(name, letter) __attribute__((cleanup(note))) char name = letter

static void nested(void) {
    GUARD(a, 'a');
    { GUARD(gone, 'g'); }
    for (GUARD(b, 'b');;) {
        GUARD(c, 'x');
        c = 'c';
        leave();
        c = 'y';
        GUARD(never, 'n');
    }
}

static int leave_for_value(void) { leave(); return 'v'; }
static void in_initialiser(void) { GUARD(a, 'a'); GUARD(b, leave_for_value()); }

static inline void middle(void) { GUARD(m, 'm'); leave(); note("!"); }
static inline __attribute__((always_inline)) int forced(int count) {
    char row[count];
    memset(row, 'f', count);
    GUARD(f, row[count - 1]);
    middle();
    return 1;
}
static inline void plain(void) { if (one) forced(one + 40); note("!"); }
static void inlined(void) { GUARD(a, 'a'); plain(); note("!"); }

static void arrays(void) {
    GUARD(a, 'a');
    __attribute__((cleanup(note_last))) char *row[one + 3];
    row[0] = "r";
    _Alignas(64) char wide[one * 100];
    GUARD(b, *strcpy(wide, "b"));
    leave();
}

static void leaving_cleanup(char *letter) { note(letter); leave(); }
static void from_cleanup(void) {
    GUARD(a, 'a');
    __attribute__((cleanup(leaving_cleanup))) char b = 'b';
    GUARD(c, 'c');
}

static _Noreturn __attribute__((noinline)) void never_returns(void) { leave(); __builtin_trap(); }
static void no_return(void) { GUARD(a, 'a'); never_returns(); }

static void jumped_over(void) {
    goto inside;
    __attribute__((cleanup(note))) char a;
inside:
    a = 'a';
    leave();
}

// Results of every kind come back from a call that may land, and then one does not.
typedef struct { long first, second; } Pair;
typedef struct { double first; long second; } Mixed;
#define GIVE(type, name, ...) __attribute__((noinline)) static type name(int stop) { \
    if (stop) leave(); return __VA_ARGS__; }
GIVE(Pair, give_pair, (Pair){one, one + 1})
GIVE(Mixed, give_mixed, (Mixed){one, one + 1})
GIVE(_Complex long double, give_complex, one + 2.0iL)
GIVE(__attribute__((ms_abi)) int, give_microsoft, one)
static void note_sum(long double *sum) { note(*sum == 10 && !fetestexcept(FE_INVALID) ? "s" : "?"); }
static inline void results(int which) {
    __attribute__((cleanup(note_sum))) long double sum = 0;
    Pair pair = give_pair(0);
    Mixed mixed = give_mixed(0);
    _Complex long double number = give_complex(0);
    sum = pair.first + pair.second + mixed.first + mixed.second + __real__ number + __imag__ number;
    sum += give_microsoft(0);
    sum += which ? give_microsoft(1) : __real__ give_complex(1);
}
static void x87_result(void) { results(0); }
static void microsoft(void) { results(1); }

// The cleanup sees values that live in registers.
static inline void note_total(long *total) { note(*total == 1 + 2 + 3 + 4 ? "t" : "?"); }
__attribute__((noinline)) static long step(long i) { if (i == 5) leave(); return i; }
static void loop(void) {
    __attribute__((cleanup(note_total))) long total = 0;
    for (long i = one; i < 100; i++)
        total += step(i);
}

static void recursion(int depth) { GUARD(d, '0' + depth); if (depth < 3) recursion(depth + 1); else leave(); }
static void recursive(void) { recursion(one); }

static void handler(void *letter) { note(letter); }
static void pushed(void) {
    GUARD(a, 'a');
    pthread_cleanup_push(handler, "p");
    pthread_cleanup_push(handler, "x");
    pthread_cleanup_pop(0);
    GUARD(b, 'b');
    leave();
    pthread_cleanup_pop(0);
}

static const struct { void (*test)(void); const char *expected; } tests[] = {
    {nested, "gcba"}, {in_initialiser, "a"}, {inlined, "mfa"}, {arrays, "bra"},
    {from_cleanup, "cba"}, {no_return, "a"}, {jumped_over, "a"}, {x87_result, "s"},
    {microsoft, "s"}, {loop, "t"}, {recursive, "321"}, {pushed, "bpa"},
};

int count_failures(void) {
    int failures = 0;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        log_text[0] = 0;
        run_and_unwind(tests[i].test);
        if (strcmp(log_text, tests[i].expected)) {
            printf("test %zu logged '%s', not '%s'\n", i, log_text, tests[i].expected);
            failures++;
        }
    }
    return failures;
}
