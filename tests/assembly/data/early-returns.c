#define OPAQUE __attribute__((noipa))

OPAQUE long twice(long x) { return 2 * x; }

OPAQUE long plain(long *p) {
    if (!p)
        return 0;
    return twice(p[0]) + twice(p[1]);
}

OPAQUE long several(long a, long b) {
    if (a == b)
        return b;
    if (a > b)
        return 7;
    return twice(a) + twice(b) + a;
}

// The upper half of the register that brings `x` is not zero.
OPAQUE unsigned long narrow(unsigned x, unsigned y) {
    if (x > y)
        return x;
    return twice(y) + twice(x) + x;
}

OPAQUE long tail(long a, long b) {
    if (a > b)
        return twice(b);
    return twice(a) + twice(b) + a;
}

// The division overwrites the register in which `c` arrives.
OPAQUE long overwritten(long a, long b, long c) {
    if (a % b == 1)
        return c;
    return twice(a) + c;
}

OPAQUE long on_stack(long a, long b, long c, long d, long e, long f, long g) {
    if (a > b)
        return g;
    return twice(c + d) + e + f + g;
}

// The frame is needed only after a loop, and the two paths share their return.
OPAQUE long searched(const long *list, long key) {
    long found = 0;
    for (; *list && !found; list++)
        if (*list == key)
            found = list[1];
    if (!found)
        found = twice(key) + key + *list;
    return found;
}

// The rare path without a frame is laid out after the others.
OPAQUE long rarely(long *p, long a) {
    if (__builtin_expect(a < 0, 0)) {
        while (a++)
            *p += a;
        return *p;
    }
    if (a == 3)
        return 9;
    return twice(a) + twice(*p) + a;
}

int all_is_right(void) {
    long pair[] = {1, 2};
    unsigned long (*volatile untidy)(long, long) = (unsigned long (*)(long, long))narrow;
    long list[] = {3, 4, 5, 0}, cell = 1;
    return searched(list, 4) == 5 && searched(list, 7) == 21 && rarely(&cell, 3) == 9 &&
           rarely(&cell, 2) == 8 && rarely(&cell, -3) == -2 && plain(0) == 0 && plain(pair) == 6 && several(4, 4) == 4 && several(5, 4) == 7 &&
           several(3, 4) == 17 && untidy(-1L << 32 | 9, 2) == 9 && untidy(-1L << 32 | 1, 2) == 7 &&
           tail(5, 4) == 8 && tail(3, 4) == 17 && overwritten(7, 3, 5) == 5 &&
           overwritten(8, 3, 5) == 21 && on_stack(2, 1, 3, 4, 5, 6, 7) == 7 &&
           on_stack(1, 2, 3, 4, 5, 6, 7) == 32;
}
