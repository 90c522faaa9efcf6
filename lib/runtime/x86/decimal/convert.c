// Conversions to and from the decimal types.
#include "lib/runtime/x86/decimal/decimal.h"

#include "lib/floating/core/decimal_conversions.h"

// ---- Integers. C leaves a value out of range undefined; as with libgcc it gives the least one.

static Int128 to_signed(Decimal decimal, Unsigned128 largest) {
    Number whole = truncate_decimal(decimal);
    if (whole.kind > KIND_FINITE || whole.significand > largest)
        return ~largest;
    return whole.is_negative ? -whole.significand : whole.significand;
}

static Unsigned128 to_unsigned(Decimal decimal, Unsigned128 largest) {
    Number whole = truncate_decimal(decimal);
    bool fits = whole.kind == KIND_FINITE && !whole.is_negative && whole.significand <= largest;
    return fits ? whole.significand : 0;
}

#define INTEGER(mode, width, integer_mode, Signed, Unsigned)                                       \
    Signed __bid_fix##mode##integer_mode(_Decimal##width value) {                                  \
        return to_signed(unpack_##mode(value), ~(Unsigned)0 >> 1);                                 \
    }                                                                                              \
    Unsigned __bid_fixuns##mode##integer_mode(_Decimal##width value) {                             \
        return to_unsigned(unpack_##mode(value), ~(Unsigned)0);                                    \
    }                                                                                              \
    _Decimal##width __bid_float##integer_mode##mode(Signed value) {                                \
        return pack_##mode(finite_decimal(value < 0, magnitude_of(value), 0));                     \
    }                                                                                              \
    _Decimal##width __bid_floatuns##integer_mode##mode(Unsigned value) {                           \
        return pack_##mode(finite_decimal(false, value, 0));                                       \
    }

#define INTEGERS(mode, width)                                                                      \
    INTEGER(mode, width, si, int32_t, uint32_t)                                                    \
    INTEGER(mode, width, di, int64_t, uint64_t)                                                    \
    INTEGER(mode, width, ti, Int128, Unsigned128)

EACH_DECIMAL(INTEGERS)

// ---- One decimal type to another

#define DECIMALS(narrow, Narrow, wide, Wide)                                                       \
    Wide __bid_extend##narrow##wide##2(Narrow value) {                                             \
        return pack_##wide(unpack_##narrow(value));                                                \
    }                                                                                              \
    Narrow __bid_trunc##wide##narrow##2(Wide value) {                                              \
        return pack_##narrow(unpack_##wide(value));                                                \
    }

DECIMALS(sd, _Decimal32, dd, _Decimal64)
DECIMALS(sd, _Decimal32, td, _Decimal128)
DECIMALS(dd, _Decimal64, td, _Decimal128)

// ---- Binary types. Of two types of one size, the decimal one counts as the wider.

#define BINARY(mode, width, there, back, binary_mode, Real, name)                                  \
    Real __bid_##there##mode##binary_mode(_Decimal##width value) {                                 \
        return pack_##name(number_of_decimal(unpack_##mode(value)));                               \
    }                                                                                              \
    _Decimal##width __bid_##back##binary_mode##mode(Real value) {                                  \
        return pack_##mode(decimal_of_number(unpack_##name(value)));                               \
    }
#define NARROWER(mode, width, ...) BINARY(mode, width, trunc, extend, __VA_ARGS__)
#define WIDER(mode, width, ...) BINARY(mode, width, extend, trunc, __VA_ARGS__)

#ifdef __FLT16_MAX__
NARROWER(sd, 32, hf, _Float16, half)
NARROWER(dd, 64, hf, _Float16, half)
NARROWER(td, 128, hf, _Float16, half)
#endif
NARROWER(sd, 32, sf, float, float)
NARROWER(dd, 64, sf, float, float)
NARROWER(td, 128, sf, float, float)
WIDER(sd, 32, df, double, double)
NARROWER(dd, 64, df, double, double)
NARROWER(td, 128, df, double, double)
WIDER(sd, 32, xf, long double, extended)
WIDER(dd, 64, xf, long double, extended)
NARROWER(td, 128, xf, long double, extended)
WIDER(sd, 32, tf, _Float128, quad)
WIDER(dd, 64, tf, _Float128, quad)
NARROWER(td, 128, tf, _Float128, quad)
