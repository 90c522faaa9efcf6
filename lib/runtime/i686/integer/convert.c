// Between unsigned 64-bit integers and floating types. The x87 converts only signed ones, but its
// own format holds every integer of 64 bits exactly.
#include <stdint.h>

#define TOP_BIT ((uint64_t)1 << 63)

static uint64_t to_unsigned(long double value) {
    return value >= 0x1p63L ? (uint64_t)(int64_t)(value - 0x1p63L) ^ TOP_BIT
                            : (uint64_t)(int64_t)value;
}

static long double from_unsigned(uint64_t value) {
    return (long double)(int64_t)value + (value & TOP_BIT ? 0x1p64L : 0);
}

#define CONVERSIONS(mode, Real)                                                                    \
    uint64_t __fixuns##mode##di(Real value) {                                                      \
        return to_unsigned(value);                                                                 \
    }                                                                                              \
    Real __floatundi##mode(uint64_t value) {                                                       \
        return (Real)from_unsigned(value);                                                         \
    }

CONVERSIONS(sf, float)
CONVERSIONS(df, double)
CONVERSIONS(xf, long double)
