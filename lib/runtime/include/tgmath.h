/* <tgmath.h>: type-generic mathematics. Each macro picks a function by its arguments' types. */
#ifndef _TGMATH_H
#define _TGMATH_H

#include <complex.h>
#include <math.h>

/* An integer argument counts as a double. Adding these gives the type that several arguments
 * have in common. */
#define __TG_IS_INTEGER(x) (__builtin_classify_type(x) < 8)
#define __TG_TYPE(x) __builtin_choose_expr(__TG_IS_INTEGER(x), 0.0, (x))

/* clang-format off */
/* Where the library declares no _Float128 functions, that choice is left out. */
#if __HAVE_FLOAT128 && __GLIBC_USE(IEC_60559_TYPES_EXT)
#define __TG_QUAD(type, function) type: function,
#else
#define __TG_QUAD(type, function)
#endif

#define __TG_CHOICES(kind, name) \
    kind float: name##f, kind _Float32: name##f, \
    kind long double: name##l, kind _Float64x: name##l, \
    __TG_QUAD(kind _Float128, name##f128) \
    kind double: name, kind _Float64: name, kind _Float32x: name

#define __TG_REAL(type, name) __extension__ _Generic(type, __TG_CHOICES(, name))
#define __TG_EITHER(type, name, complex_name) \
    __extension__ _Generic(type, __TG_CHOICES(, name), __TG_CHOICES(_Complex, complex_name))
/* clang-format on */

/* For real and complex arguments. */
#define acos(x) __TG_EITHER(__TG_TYPE(x), acos, cacos)(x)
#define asin(x) __TG_EITHER(__TG_TYPE(x), asin, casin)(x)
#define atan(x) __TG_EITHER(__TG_TYPE(x), atan, catan)(x)
#define acosh(x) __TG_EITHER(__TG_TYPE(x), acosh, cacosh)(x)
#define asinh(x) __TG_EITHER(__TG_TYPE(x), asinh, casinh)(x)
#define atanh(x) __TG_EITHER(__TG_TYPE(x), atanh, catanh)(x)
#define cos(x) __TG_EITHER(__TG_TYPE(x), cos, ccos)(x)
#define sin(x) __TG_EITHER(__TG_TYPE(x), sin, csin)(x)
#define tan(x) __TG_EITHER(__TG_TYPE(x), tan, ctan)(x)
#define cosh(x) __TG_EITHER(__TG_TYPE(x), cosh, ccosh)(x)
#define sinh(x) __TG_EITHER(__TG_TYPE(x), sinh, csinh)(x)
#define tanh(x) __TG_EITHER(__TG_TYPE(x), tanh, ctanh)(x)
#define exp(x) __TG_EITHER(__TG_TYPE(x), exp, cexp)(x)
#define log(x) __TG_EITHER(__TG_TYPE(x), log, clog)(x)
#define sqrt(x) __TG_EITHER(__TG_TYPE(x), sqrt, csqrt)(x)
#define fabs(x) __TG_EITHER(__TG_TYPE(x), fabs, cabs)(x)
#define pow(x, y) __TG_EITHER(__TG_TYPE(x) + __TG_TYPE(y), pow, cpow)(x, y)

/* For complex arguments, to which real ones are converted. */
#define carg(x) __TG_EITHER(__TG_TYPE(x), carg, carg)(x)
#define cimag(x) __TG_EITHER(__TG_TYPE(x), cimag, cimag)(x)
#define conj(x) __TG_EITHER(__TG_TYPE(x), conj, conj)(x)
#define cproj(x) __TG_EITHER(__TG_TYPE(x), cproj, cproj)(x)
#define creal(x) __TG_EITHER(__TG_TYPE(x), creal, creal)(x)

/* For real arguments. */
#define cbrt(x) __TG_REAL(__TG_TYPE(x), cbrt)(x)
#define ceil(x) __TG_REAL(__TG_TYPE(x), ceil)(x)
#define erf(x) __TG_REAL(__TG_TYPE(x), erf)(x)
#define erfc(x) __TG_REAL(__TG_TYPE(x), erfc)(x)
#define exp2(x) __TG_REAL(__TG_TYPE(x), exp2)(x)
#define expm1(x) __TG_REAL(__TG_TYPE(x), expm1)(x)
#define floor(x) __TG_REAL(__TG_TYPE(x), floor)(x)
#define ilogb(x) __TG_REAL(__TG_TYPE(x), ilogb)(x)
#define lgamma(x) __TG_REAL(__TG_TYPE(x), lgamma)(x)
#define llrint(x) __TG_REAL(__TG_TYPE(x), llrint)(x)
#define llround(x) __TG_REAL(__TG_TYPE(x), llround)(x)
#define log10(x) __TG_REAL(__TG_TYPE(x), log10)(x)
#define log1p(x) __TG_REAL(__TG_TYPE(x), log1p)(x)
#define log2(x) __TG_REAL(__TG_TYPE(x), log2)(x)
#define logb(x) __TG_REAL(__TG_TYPE(x), logb)(x)
#define lrint(x) __TG_REAL(__TG_TYPE(x), lrint)(x)
#define lround(x) __TG_REAL(__TG_TYPE(x), lround)(x)
#define nearbyint(x) __TG_REAL(__TG_TYPE(x), nearbyint)(x)
#define rint(x) __TG_REAL(__TG_TYPE(x), rint)(x)
#define round(x) __TG_REAL(__TG_TYPE(x), round)(x)
#define tgamma(x) __TG_REAL(__TG_TYPE(x), tgamma)(x)
#define trunc(x) __TG_REAL(__TG_TYPE(x), trunc)(x)
#define atan2(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), atan2)(x, y)
#define copysign(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), copysign)(x, y)
#define fdim(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fdim)(x, y)
#define fmax(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmax)(x, y)
#define fmin(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmin)(x, y)
#define fmod(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmod)(x, y)
#define hypot(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), hypot)(x, y)
#define nextafter(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), nextafter)(x, y)
#define remainder(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), remainder)(x, y)
#define frexp(x, exponent) __TG_REAL(__TG_TYPE(x), frexp)(x, exponent)
#define ldexp(x, exponent) __TG_REAL(__TG_TYPE(x), ldexp)(x, exponent)
#define scalbn(x, exponent) __TG_REAL(__TG_TYPE(x), scalbn)(x, exponent)
#define scalbln(x, exponent) __TG_REAL(__TG_TYPE(x), scalbln)(x, exponent)
#define remquo(x, y, quotient) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), remquo)(x, y, quotient)
#define fma(x, y, z) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z), fma)(x, y, z)
#define nexttoward(x, y)                                                                           \
    __extension__ _Generic((x), float                                                              \
                           : nexttowardf, long double                                              \
                           : nexttowardl, default                                                  \
                           : nexttoward)(x, y)

#endif
