// What an attribute, a type or an address promises, and no more than that.
#include <fenv.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline))

// A list that lies outside the frame still points into it.
static va_list numbers;
APART static double sum_numbers(int count) {
    volatile long filler[64];
    for (int i = 0; i < 64; i++)
        filler[i] = -1;
    double sum = 0;
    for (; count; count--)
        sum += va_arg(numbers, int) * va_arg(numbers, double);
    return sum;
}
APART static double sum_of(int count, ...) {
    va_start(numbers, count);
    return sum_numbers(count);
}

// Naming a deallocator does not make the result fresh.
void put_back(int *cell) { *cell = 0; }
APART __attribute__((malloc(put_back, 1))) int *borrow(int *cell) {
    ++*cell;
    return cell;
}
APART int write_both(int *cell) {
    int *borrowed = borrow(cell);
    *cell = 1;
    *borrowed = 2;
    return *cell;
}

// One object under two names, one of them const.
int level = 1;
extern const int level_view __asm__("level");
APART int raise_level(void) {
    int before = level_view;
    level += 5;
    return level_view - before;
}

_Atomic int serial = INT_MAX;
_Atomic long stock = LONG_MIN;
APART long after_adding(int amount) { return serial += 1; }
APART int is_spent(void) { return (stock -= 1) > 0; }
APART long after_doubling(void) { return serial *= 2; }

// The loop has two entries, and both are dead.
static int is_enabled;
APART int count_down(int turns, int start) {
    int steps = 0;
    if (is_enabled) {
        if (start)
            goto second;
    first:
        steps += 3;
    second:
        turns -= 2;
        if (turns > 0)
            goto first;
    }
    return steps + turns;
}

static char small[16];
APART int wraps_round(void) { return (uintptr_t)small + INT64_MAX + 1 + INT64_MAX < (uintptr_t)small; }

// The program learns that an integer is the variable's address by comparing them.
APART int through_equal_integer(void) {
    int target = 1;
    volatile int neighbour;
    for (uintptr_t guess = (uintptr_t)&neighbour - 256; guess < (uintptr_t)&neighbour + 256; guess++) {
        volatile uintptr_t hidden = guess;
        if (hidden == (uintptr_t)&target)
            *(int *)hidden = 2;
    }
    return target;
}

// The quiet comparisons raise nothing, even where they are calls.
APART void compare_quietly(_Float128 x) {
    feclearexcept(FE_ALL_EXCEPT);
    printf("%d %d %d %d", __builtin_isless(x, 2), __builtin_islessgreater(x, 2),
           __builtin_isfinite(x), __builtin_isnormal(x));
    printf(" %d\n", fetestexcept(FE_INVALID));
}

int main(void) {
    compare_quietly(1);
    compare_quietly(__builtin_nanf128(""));
    int cell = 0;
    printf("%g\n", sum_of(2, 3, 0.5, 4, 1.25));
    printf("%d %d\n", write_both(&cell), raise_level());
    printf("%ld\n", after_adding(1));
    printf("%d\n", is_spent());
    serial = 0x40000000;
    printf("%ld\n", after_doubling());
    printf("%d %d %d\n", count_down(7, 1), wraps_round(), through_equal_integer());
}
