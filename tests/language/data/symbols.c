#include "check.h"

static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }

static int original(void) { return 5; }
int other_name(void) __attribute__((alias("original")));
int value = 3;
extern int same_value __attribute__((alias("value")));
extern int labelled __asm__("value");
extern int absent(void) __attribute__((weak));
static int absent_too(void) __attribute__((weakref("nowhere")));
static void *choose(void) { return original; }
int chosen(void) __attribute__((ifunc("choose")));
static _Thread_local int per_thread = 4;

__attribute__((section("entries"), used)) static const long one[2] = {1}, two[2] = {2};
extern const long __start_entries[], __stop_entries[];

// As in glibc's headers: an inline wrapper around the function of the same name.
int real_atoi(const char *) __asm__("atoi");
extern inline __attribute__((always_inline, gnu_inline)) int atoi(const char *text) { return real_atoi(text) + 1; }
long real_atol(const char *) __asm__("atol");
extern inline __attribute__((gnu_inline)) long atol(const char *text) { return real_atol(text); }

static int count(void) { static int calls; { static int calls = 10; calls++; } return ++calls; }

int main(void) {
    CHECK(order == 12 && other_name() == 5 && chosen() == 5 && !absent && !absent_too);
    CHECK(*HIDE(&same_value) == 3 && labelled == 3 && per_thread++ == 4 && per_thread == 5);
    CHECK(HIDE(&__stop_entries[0]) - __start_entries == 4);
    CHECK(atoi(HIDE(&"41"[0])) == 42 && HIDE(&atoi)("41") == 41 && atol(HIDE(&"7"[0])) == 7);
    CHECK(count() == 1 && count() == 2);
}
