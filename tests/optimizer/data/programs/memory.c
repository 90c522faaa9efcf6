// What may alias, what escapes, and what must outlive a call.
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline)) static

typedef float __attribute__((may_alias)) AnyFloat;
APART int punned(int *number, AnyFloat *same) {
    *number = 1;
    *same = 2;
    return *number;
}

// The sum names one array and points into the other.
APART int by_distance(char *other, int n) {
    char own[16] = "abcdefghijklmno", *end = own + n;
    other[3] = 1;
    other[end - own] = 2;
    return other[3] + own[n];
}

static int first[4], second[4];
APART int through_a_choice(int n) {
    first[1] = 1;
    (n ? first : second)[1] = 5;
    return first[1];
}

APART int counted_through_alias(int *count, int *items, int n) {
    for (int i = 0; i < n; i++)
        *count += items[i];
    return *count;
}

// The store is never made, so the memory may be read-only.
APART void never_stores(int *flag, const int *items, int n) {
    for (int i = 0; i < n; i++)
        if (items[i] < 0)
            *flag += 1;
}

APART int use(int *array) {
    return array[0]++ + array[1];
}

static int scoped(int n) {
    int own[2] = {n, 1};
    return use(own);
}

APART int scopes(int n) {
    int total = 0;
    for (int i = 0; i < 3; i++) {
        { int a[2] = {1, 2}; total += use(a) + scoped(i) + use(a); }
        { int b[2] = {n, n}; total += scoped(use(b)) + use(b); }
    }
    return total;
}

typedef struct { char tag; short count; float x, y; union { double real; uint16_t parts[4]; }; } Mixed;
static Mixed changed(Mixed m) {
    m.parts[3] ^= 0x8000, m.x += m.y, m.tag++;
    return m;
}

static jmp_buf back;
APART void leave(void) {
    longjmp(back, 1);
}

APART int jumps(int n) {
    volatile int steps = 0;
    int kept = n * 3;
    if (setjmp(back))
        return steps + kept;
    steps++;
    leave();
    return -1;
}

APART int by_assembly(void) {
    static int seen = 1;
    int local = 2;
    __asm__ volatile("incl (%0)" : : "r"(&local) : "memory");
    __asm__("incl %0" : "+m"(seen));
    return local + seen;
}

APART int library(const char *text) {
    char buffer[24];
    memset(buffer, text[0], 11);
    memcpy(buffer + 11, text, 7);
    memmove(buffer + 1, buffer + 6, 12);
    strcpy(buffer + 18, "end");
    puts(buffer);
    return !memcmp(buffer + 6, text, 7) + 2 * !memcmp(buffer, text, 3) + strlen("four");
}

APART void serialize(unsigned char *to, int value, long wide) {
    to[3] = value, to[2] = value >> 8, to[1] = value >> 16, to[0] = value >> 24;
    for (int i = 0; i < 8; i++)
        to[4 + i] = wide >> 8 * i;
    to[12] = 1, to[13] = 2, to[12] = 3, to[15] = 4, to[14] = -5;
    for (int i = 0; i < 8; i++)
        to[16 + i] = (long)value >> 8 * i;
}

int main(void) {
    unsigned char bytes[24];
    serialize(bytes, -0x1020304, 0x1122334455667788);
    for (int i = 0; i < 24; i++)
        printf("%02x", bytes[i]);
    static const int frozen = 3;
    int number, items[4] = {1, 2, 3, 4};
    char other[8];
    printf("%d %d %d\n", punned(&number, (float *)&number), by_distance(other, 3), through_a_choice(1));
    never_stores((int *)&frozen, items, 4);
    printf("%d %d\n", counted_through_alias(items + 2, items, 4), scopes(9));
    Mixed m = changed(changed(changed((Mixed){1, 2, 3, 4, {5}})));
    printf("%d %d %g %g %g\n", m.tag, m.count, m.x, m.y, m.real);
    printf("%d %d\n", jumps(4), by_assembly());
    printf("%d\n", library("example"));
}
