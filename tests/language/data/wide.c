#include "check.h"

typedef __int128 wide;
typedef unsigned __int128 uwide;
#define WIDE(high, low) HIDE((uwide)(high) << 64 | (low))

static int classify(wide value) {
    switch (value) {
    case -1: return 1;
    case (wide)1 << 64: return 2;
    case 5 ... 9: return 3;
    default: return 0;
    }
}

int main(void) {
    CHECK(WIDE(0, -1ul) + 1 == WIDE(1, 0) && WIDE(1, 0) - 1 == -1ul && -WIDE(0, 1) == ~WIDE(0, 0));
    CHECK(WIDE(0, -1ul) * WIDE(0, -1ul) == WIDE(-2ul, 1) && WIDE(2, 3) * WIDE(5, 7) == WIDE(29, 21));
    CHECK((wide)HIDE(-3L) * HIDE(1L << 62) == -((wide)3 << 62));
    CHECK(WIDE(6, 7) / 3 == WIDE(2, 2) && WIDE(6, 7) % 3 == 1 && HIDE((wide)-7) / 2 == -3);

    uwide bit = 1;
    for (int count = 0; count < 128; count++, bit += bit) {
        CHECK(HIDE((uwide)1) << count == bit && bit >> count == 1 && -bit >> count == (uwide)-1 >> count);
        CHECK((wide)-bit >> count == -1);
    }
    CHECK(WIDE(1, 1ul << 63) << 1 == WIDE(3, 0) && WIDE(3, 0) >> 64 == 3 && WIDE(0, 3) << 65 == WIDE(6, 0));

    CHECK(WIDE(1, 0) > WIDE(0, -1ul) && WIDE(1, -1ul) >= WIDE(1, 1) && WIDE(1, 1) <= WIDE(1, 1));
    CHECK((wide)WIDE(-1ul, 5) < 0 && WIDE(-1ul, 5) > 0 && (wide)WIDE(0, -1ul) > 1);
    CHECK(WIDE(1, 0) && (_Bool)WIDE(1, 0) && !WIDE(0, 0) && (int)WIDE(9, 4) == 4);

    CHECK((double)WIDE(1, 0) == 0x1p64 && (float)HIDE((wide)-5) == -5 && (long double)WIDE(-1ul, 0) > 0);
    CHECK((uwide)HIDE(0x1p127) == WIDE(1ul << 63, 0) && (wide)HIDE(-2.5f) == -2);
    CHECK(classify(-1) == 1 && classify(WIDE(1, 0)) == 2 && classify(7) == 3 && !classify(WIDE(1, 7)));
}
