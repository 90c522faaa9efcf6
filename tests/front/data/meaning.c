// What the front end rewrites into simpler nodes must still mean what C says.
#include <assert.h>
#include <stdarg.h>
#include <string.h>

static int calls;

static int next(void) {
    return ++calls;
}

struct point { int x, y; };
union word { int whole; char bytes[8]; struct point point; };

static const struct point origin = {3, 4};
static const int limits[] = {10, 20};
static struct point copied = origin, literal = (struct point){5, 6}, *pointed = &(struct point){7, 8};
static int from_constants[] = {origin.y, limits[1], "abc"[1], &limits[2] - limits};
static union word switched = {.point = {1, 2}, .bytes[0] = 9}, kept = {.point.x = 1, .point.y = 2};
static struct { int count; short rest[]; } flexible = {2, {7, 8}};
static _Complex double rotated = (1 + 2i) * 1i;

static void initializers(void) {
    assert(copied.y == 4 && literal.x == 5 && pointed->y == 8);
    assert(memcmp(from_constants, (int[]){4, 20, 'b', 2}, sizeof from_constants) == 0);
    assert(switched.point.x == 9 && switched.point.y == 0 && kept.point.x == 1);
    assert(flexible.rest[1] == 8 && __real__ rotated == -2 && __imag__ rotated == 1);
    calls = 0;
    struct point points[3] = {[0 ... 2].y = next(), [1].x = 5};
    int numbers[5] = {[0 ... 4] = next(), [2] = 0};
    assert(calls == 2 && points[0].y == 1 && points[1].x == 5 && points[2].y == 1);
    assert(numbers[0] == 2 && numbers[2] == 0 && numbers[4] == 2);
}

static void variable_sizes(int n, char rows[n++][n]) {
    calls = 1;
    struct { char c; short first[next()]; long middle; char last[n]; unsigned bits : 3; } s;
    union { char a[n]; int b[calls]; short c; } u;
    assert((char *)&s.middle - (char *)&s == 8 && s.last - (char *)&s == 16);
    assert(sizeof s == 24 && sizeof u == 8 && sizeof(int[next()]) == 12 && calls == 3);
    s.bits = 5;
    memset(s.last, 0, sizeof s.last);
    assert(s.bits == 5 && n == 3 && sizeof *rows >= 2);
    __typeof__(*(char(*)[next()])0) typed;
    int cleared[n] = {};
    assert(sizeof typed == 4 && !cleared[0] && !cleared[2]);
}

typedef union { int *whole; long *wide; } either __attribute__((transparent_union));

static int first_int(either pointer) {
    return *pointer.whole;
}

static double old_style(c, f) char c; float f; {
    return c + f;
}

static void operators(void) {
    calls = 0;
    assert((next() ?: 9) == 1 && calls == 1);
    assert(((union word)0x0201).bytes[1] == 2 && first_int(&(long){6}) == 6);
    assert(old_style(257, 0.5) == 1.5);
    struct { unsigned long wide : 40; } s = {(1UL << 40) - 1};
    assert(s.wide + 1 == 0 && s.wide + 1UL != 0);
    long counter = 5;
    assert(__sync_val_compare_and_swap(&counter, 5, 6) == 5 && __sync_add_and_fetch(&counter, 1) == 7);
    struct point shared = {1, 2}, seen;
    __atomic_exchange(&shared, &copied, &seen, __ATOMIC_SEQ_CST);
    assert(seen.y == 2 && shared.y == 4);
}

int main(void) {
    initializers();
    variable_sizes(2, 0);
    operators();
}
