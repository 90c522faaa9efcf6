// Complex multiplication and division, once for every floating type. Before including this, define
//
//     Real, ComplexReal  the type, and its complex counterpart
//     REAL_BYTES         how many of a Real's bytes are used
//     MULTIPLY, DIVIDE   the functions' names
//
// and, for division, either or both of: WIDER, a type in which no product of two Reals overflows;
// and REAL_MAX, REAL_MIN and REAL_EPSILON as in <float.h>.
//
// Annex G of the C standard counts a number as infinite if either part is, even beside a NaN. The
// plain formulas can turn such a number into two NaNs, so that outcome gets a second look.
#include "lib/runtime/runtime.h"

typedef struct Parts {
    Real real, imaginary;
} Parts;

typedef union Complex {
    Parts parts;
    ComplexReal whole;
} Complex;

static const Real infinity = __builtin_inff();

static bool is_nan(Real x) {
    return __builtin_isnan(x);
}

static bool is_infinite(Real x) {
    return x == infinity || x == -infinity;
}

static Real with_sign_of(Real magnitude, Real model) {
    const unsigned char *bytes = (const unsigned char *)&model;
    return bytes[REAL_BYTES - 1] & 0x80 ? -magnitude : magnitude;
}

static bool is_lost(Parts z) {
    return is_nan(z.real) && is_nan(z.imaginary);
}

static bool has_nan(Parts z) {
    return is_nan(z.real) || is_nan(z.imaginary);
}

static bool has_infinity(Parts z) {
    return is_infinite(z.real) || is_infinite(z.imaginary);
}

// What matters of a factor when the result is going to be infinite or zero.
static Parts direction(Parts z) {
    if (has_infinity(z))
        return (Parts){with_sign_of(is_infinite(z.real), z.real),
                       with_sign_of(is_infinite(z.imaginary), z.imaginary)};
    return (Parts){is_nan(z.real) ? with_sign_of(0, z.real) : z.real,
                   is_nan(z.imaginary) ? with_sign_of(0, z.imaginary) : z.imaginary};
}

static Parts plain_product(Parts z, Parts w) {
    return (Parts){z.real * w.real - z.imaginary * w.imaginary,
                   z.real * w.imaginary + z.imaginary * w.real};
}

static Parts scaled(Parts z, Real factor) {
    return (Parts){z.real * factor, z.imaginary * factor};
}

static Parts conjugate(Parts z) {
    return (Parts){z.real, -z.imaginary};
}

static bool product_overflows(Parts z, Parts w) {
    return has_infinity(scaled(z, w.real)) || has_infinity(scaled(z, w.imaginary));
}

ComplexReal MULTIPLY(Real a, Real b, Real c, Real d) {
    Parts z = {a, b}, w = {c, d}, product = plain_product(z, w);
    if (is_lost(product) && (has_infinity(z) || has_infinity(w) || product_overflows(z, w)))
        product = scaled(plain_product(direction(z), direction(w)), infinity);
    return (Complex){product}.whole;
}

#ifdef WIDER

static Parts wide_quotient(WIDER a, WIDER b, WIDER c, WIDER d) {
    WIDER denominator = c * c + d * d;
    return (Parts){(a * c + b * d) / denominator, (b * c - a * d) / denominator};
}

#endif

#ifdef REAL_MAX

static Real magnitude(Real x) {
    return x < 0 ? -x : x;
}

static Real larger_magnitude(Real x, Real y) {
    return magnitude(x) < magnitude(y) ? magnitude(y) : magnitude(x);
}

// A power of two that moves a number away from the ends of the range.
static Real safe_scale(Real x, Real y) {
    Real size = larger_magnitude(x, y);
    if (size >= REAL_MAX / 2)
        return (Real)1 / 2;
    return size < REAL_MIN / REAL_EPSILON ? 1 / (REAL_EPSILON * REAL_EPSILON) : 1;
}

// x * (small / large), in an order that keeps its digits even if the ratio underflows.
static Real times_ratio(Real x, Real small, Real large, Real ratio) {
    return magnitude(ratio) > REAL_MIN ? x * ratio : small * (x / large);
}

// Smith's method: dividing through by the divisor's larger part avoids squaring either.
static Parts smith_quotient(Real a, Real b, Real c, Real d, Real scale) {
    if (magnitude(c) < magnitude(d)) {
        Real ratio = c / d, denominator = c * ratio + d;
        return (Parts){(times_ratio(a, c, d, ratio) + b) / denominator * scale,
                       (times_ratio(b, c, d, ratio) - a) / denominator * scale};
    }
    Real ratio = d / c, denominator = d * ratio + c;
    return (Parts){(a + times_ratio(b, d, c, ratio)) / denominator * scale,
                   (b - times_ratio(a, d, c, ratio)) / denominator * scale};
}

static Parts scaled_quotient(Real a, Real b, Real c, Real d) {
    Real above = safe_scale(a, b), below = safe_scale(c, d);
    return smith_quotient(a * above, b * above, c * below, d * below, below / above);
}

#endif

#if defined WIDER && defined REAL_MAX

static bool is_extreme(Real x) {
    const Real far = 0x1p250;
    return x != 0 && !is_infinite(x) && (magnitude(x) > far || magnitude(x) < 1 / far);
}

// Smith's method gives the digits that programs get from gcc, but near the ends of the range it
// loses some that the wider type keeps.
static Parts finite_quotient(Real a, Real b, Real c, Real d) {
    if (is_extreme(a) || is_extreme(b) || is_extreme(c) || is_extreme(d))
        return wide_quotient(a, b, c, d);
    return scaled_quotient(a, b, c, d);
}

#elif defined WIDER
#define finite_quotient wide_quotient
#else
#define finite_quotient scaled_quotient
#endif

static Parts recover_quotient(Parts z, Parts w, Parts lost) {
    if (w.real == 0 && w.imaginary == 0 && !is_lost(z))
        return scaled(z, with_sign_of(infinity, w.real));
    if (has_infinity(z) && !has_infinity(w) && !has_nan(w))
        return scaled(plain_product(direction(z), conjugate(w)), infinity);
    if (has_infinity(w) && !has_infinity(z) && !has_nan(z))
        return scaled(plain_product(scaled(z, (Real)1 / 2), conjugate(direction(w))), 0);
    return lost;
}

ComplexReal DIVIDE(Real a, Real b, Real c, Real d) {
    Parts quotient = finite_quotient(a, b, c, d);
    if (is_lost(quotient))
        quotient = recover_quotient((Parts){a, b}, (Parts){c, d}, quotient);
    return (Complex){quotient}.whole;
}
