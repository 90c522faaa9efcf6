// Each test traps, and the signal's handler ends its thread. Its cleanups write to a log. Compiled
// with -fnon-call-exceptions.
#define _GNU_SOURCE
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#ifndef __EXCEPTIONS
#error -fnon-call-exceptions must define __EXCEPTIONS
#endif

static char log_text[100];
static int *nowhere, zero, progress; // the optimiser can see that the first two stay 0
static jmp_buf buffer;

static void note(const char *letter) { strncat(log_text, letter, 1); }
#define GUARD(name, letter) __attribute__((cleanup(note))) char name = letter

static void nested(void) {
    GUARD(a, 'a');
    { GUARD(gone, 'g'); }
    for (GUARD(b, 'b');;) {
        GUARD(c, 'x');
        c = 'c';
        *nowhere = 1;
        c = 'y';
    }
}

static void in_initialiser(void) { GUARD(a, 'a'); GUARD(b, *nowhere); }
static void in_test(void) { GUARD(a, 'a'); do { GUARD(b, 'b'); } while (*nowhere); }
static void before_any(void) { int value = *nowhere; GUARD(a, value); }
static void after_all(void) { { GUARD(a, 'a'); } *nowhere = 1; }
static int result(void) { GUARD(r, 'r'); return *nowhere; }
static void in_return(void) { GUARD(a, 'a'); result(); }

static void trapping_cleanup(char *letter) { note(letter); *nowhere = 1; }
static void in_cleanup(void) {
    GUARD(a, 'a');
    __attribute__((cleanup(trapping_cleanup))) char b = 'b';
    GUARD(c, 'c');
}

static inline __attribute__((always_inline)) void forced(void) { if (!zero) *nowhere = 1; }
static void inlined(void) {
    _Alignas(64) char row[zero + 100];
    GUARD(a, *strcpy(row, "a"));
    forced();
}

static void jump(void) { longjmp(buffer, 1); }
static void after_longjmp(void) {
    GUARD(a, 'a');
    if (setjmp(buffer) && *nowhere)
        return;
    GUARD(skipped, '!');
    jump();
}

// This has no cleanups and is optimised, but the load stays, and between the two stores.
static void unused_load(void) { progress = 'p'; int value = *nowhere; (void)value; progress = '!'; }
static void note_progress(char *unused) { (void)unused; note(&(char){progress}); }
static void optimised(void) { __attribute__((cleanup(note_progress))) char a; unused_load(); }
static void unevaluated(void) { note(__builtin_constant_p(*nowhere) ? "!" : "u"); }

#if defined __x86_64__ || defined __i386__
static void unused_quotient(void) { int value = zero / zero; (void)value; }
#else // a division by zero does not trap
static void unused_quotient(void) { __builtin_trap(); }
#endif
static void dividing(void) { GUARD(a, 'a'); unused_quotient(); a = '!'; }

static void leave(int number) { (void)number; pthread_exit(0); }
static void *start(void *test) { ((void (*)(void))test)(); return 0; }

int main(void) {
    static const struct { void (*run)(void); const char *expected; } tests[] = {
        {nested, "gcba"}, {in_initialiser, "a"}, {in_test, "ba"}, {before_any, ""}, {after_all, "a"},
        {in_return, "ra"}, {in_cleanup, "cba"}, {inlined, "a"}, {after_longjmp, "a"},
        {optimised, "p"}, {unevaluated, "u"}, {dividing, "a"}};
    static const int signals[] = {SIGSEGV, SIGFPE, SIGILL, SIGTRAP};
    for (int i = 0; i < 4; i++)
        signal(signals[i], leave);
    int failures = 0;
    for (unsigned i = 0; i < sizeof tests / sizeof *tests; i++) {
        pthread_t thread;
        *log_text = '\0';
        pthread_create(&thread, 0, start, tests[i].run);
        pthread_join(thread, 0);
        if (strcmp(log_text, tests[i].expected))
            failures += printf("test %u wrote '%s'\n", i, log_text);
    }
    return failures != 0;
}
