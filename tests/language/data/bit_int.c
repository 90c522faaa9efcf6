#include "check.h"

OPAQUE static _BitInt(7) twice(_BitInt(7) value) { return value + value; }

int main(void) {
    unsigned _BitInt(3) tiny = HIDE(7);
    CHECK(++tiny == 0 && --tiny == 7 && tiny * tiny == 1 && ~tiny == 0 && -tiny == 1);
    CHECK((_BitInt(7))HIDE(127) == -1 && twice(-20) == -40);
    unsigned _BitInt(40) middle = HIDE(-1L);
    CHECK(middle == 0xffffffffff && middle + (unsigned _BitInt(40))1 == 0 && middle << 8 == 0xffffffff00);
    CHECK((double)middle == 0xffffffffff && (unsigned _BitInt(40))HIDE(5.9) == 5);
    unsigned _BitInt(100) large = HIDE(-1);
    CHECK(large >> 99 == 1 && large + 1 == 0 && (_BitInt(100))large == -1 && large / 3 * 3 == large);
}
