#include "check.h"

static int order[4], calls;
static int step(int value) { return order[calls++] = value; }
static int shared;
static int change_shared(void) { shared = 8; return 1; }

// An old-style definition converts what it is passed.
OPAQUE static int old_style(c, f) char c; float f; { return c + (int)f; }

int main(void) {
    CHECK(HIDE(-7) / 2 == -3 && HIDE(-7) % 2 == -1 && HIDE(-7) / 2u == 0x7ffffffc);
    CHECK(HIDE(-8) >> 1 == -4 && HIDE(0x80000000) >> 31 == 1 && HIDE(1L) << 40 == 0x10000000000);
    CHECK(HIDE(-1) > 1u && HIDE(-1L) < 1u);
    CHECK((unsigned long)HIDE((signed char)-1) == -1ul && (long)HIDE(-1u) == 0xffffffff);
    CHECK((unsigned long)(unsigned)HIDE((signed char)-1) == 0xffffffff);
    CHECK((int)(unsigned char)HIDE((short)-1) == 255 && (short)HIDE((unsigned char)200) == 200);

    unsigned char byte = HIDE(255);
    CHECK(byte != -1 && byte == 255 && byte != 511 && !(byte == -1));
    CHECK(byte++ == 255 && byte == 0 && --byte == 255 && (byte += 2) == 1 && (byte -= 0.5) == 0);
    signed char small = HIDE(-128);
    CHECK(small == -128 && small != 128 && (small >>= 1) == -64 && (small /= 2u) == -32);

    _Bool truth = HIDE(256);
    CHECK(truth == 1 && ++truth == 1 && --truth == 0 && --truth == 1);
    CHECK((truth = HIDE(0.1)) == 1 && (truth = HIDE(1L << 32)) == 1 && (truth &= 2) == 0);
    CHECK(!HIDE(5) == 0 && !!HIDE(5) == 1 && !(HIDE(1) < 2) == 0);

    long numbers[] = {10, 20, 30, 40}, *at = numbers;
    CHECK(*at++ == 10 && *++at == 30 && at[-1] == 20 && at - numbers == 2 && numbers - at == -2);
    CHECK(*(at -= HIDE(2)) == 10 && HIDE(3)[at] == 40 && at < at + 1);

    CHECK((step(0) && step(9)) == 0 && (step(2) || step(9)) == 1 && (step(3), step(4)) == 4);
    CHECK(calls == 4 && order[1] == 2 && order[3] == 4);
    shared |= change_shared(); // the call is not in the middle of the assignment
    CHECK(shared == 9);
    CHECK(old_style(HIDE(257), HIDE(2.5)) == 3);
    CHECK((HIDE(0) ?: 7) == 7 && (HIDE(3) ?: 7) == 3);
}
