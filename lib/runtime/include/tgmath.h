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
/* For functions that have only the three standard forms. */
#define __TG_STANDARD(type, name) \
    __extension__ _Generic(type, float: name##f, long double: name##l, default: name)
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
#define nexttoward(x, y) __TG_STANDARD(__TG_TYPE(x), nexttoward)(x, y)

/* The rest are defined where <math.h> declares their functions. */
#ifdef __USE_GNU
#define log10(x) __TG_EITHER(__TG_TYPE(x), log10, clog10)(x)
#else
#define log10(x) __TG_REAL(__TG_TYPE(x), log10)(x)
#endif

#ifdef __USE_MISC
#define scalb(x, y) __TG_STANDARD(__TG_TYPE(x) + __TG_TYPE(y), scalb)(x, y)
#endif

#if __GLIBC_USE(IEC_60559_FUNCS_EXT_C2X) || __GLIBC_USE(IEC_60559_FUNCS_EXT_C23)
#define exp10(x) __TG_REAL(__TG_TYPE(x), exp10)(x)
#if __GLIBC_PREREQ(2, 40)
#define exp10m1(x) __TG_REAL(__TG_TYPE(x), exp10m1)(x)
#define exp2m1(x) __TG_REAL(__TG_TYPE(x), exp2m1)(x)
#define log10p1(x) __TG_REAL(__TG_TYPE(x), log10p1)(x)
#define log2p1(x) __TG_REAL(__TG_TYPE(x), log2p1)(x)
#define logp1(x) __TG_REAL(__TG_TYPE(x), logp1)(x)
#endif
#if __GLIBC_PREREQ(2, 41)
#define acospi(x) __TG_REAL(__TG_TYPE(x), acospi)(x)
#define asinpi(x) __TG_REAL(__TG_TYPE(x), asinpi)(x)
#define atanpi(x) __TG_REAL(__TG_TYPE(x), atanpi)(x)
#define cospi(x) __TG_REAL(__TG_TYPE(x), cospi)(x)
#define sinpi(x) __TG_REAL(__TG_TYPE(x), sinpi)(x)
#define tanpi(x) __TG_REAL(__TG_TYPE(x), tanpi)(x)
#define atan2pi(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), atan2pi)(x, y)
#endif
#if __GLIBC_PREREQ(2, 42)
#define rsqrt(x) __TG_REAL(__TG_TYPE(x), rsqrt)(x)
#define powr(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), powr)(x, y)
#define compoundn(x, n) __TG_REAL(__TG_TYPE(x), compoundn)(x, n)
#define pown(x, n) __TG_REAL(__TG_TYPE(x), pown)(x, n)
#define rootn(x, n) __TG_REAL(__TG_TYPE(x), rootn)(x, n)
#endif
#endif

#if __GLIBC_USE(ISOC2X) || __GLIBC_USE(ISOC23)
#define fmaximum(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmaximum)(x, y)
#define fmaximum_mag(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmaximum_mag)(x, y)
#define fmaximum_num(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmaximum_num)(x, y)
#define fmaximum_mag_num(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmaximum_mag_num)(x, y)
#define fminimum(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fminimum)(x, y)
#define fminimum_mag(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fminimum_mag)(x, y)
#define fminimum_num(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fminimum_num)(x, y)
#define fminimum_mag_num(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fminimum_mag_num)(x, y)
#endif

#if __GLIBC_USE(IEC_60559_BFP_EXT)
#define fmaxmag(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fmaxmag)(x, y)
#define fminmag(x, y) __TG_REAL(__TG_TYPE(x) + __TG_TYPE(y), fminmag)(x, y)
#endif

#if __GLIBC_USE(IEC_60559_BFP_EXT_C2X) || __GLIBC_USE(IEC_60559_BFP_EXT_C23)
#define llogb(x) __TG_REAL(__TG_TYPE(x), llogb)(x)
#define nextdown(x) __TG_REAL(__TG_TYPE(x), nextdown)(x)
#define nextup(x) __TG_REAL(__TG_TYPE(x), nextup)(x)
#define roundeven(x) __TG_REAL(__TG_TYPE(x), roundeven)(x)
#define fromfp(x, direction, width) __TG_REAL(__TG_TYPE(x), fromfp)(x, direction, width)
#define fromfpx(x, direction, width) __TG_REAL(__TG_TYPE(x), fromfpx)(x, direction, width)
#define ufromfp(x, direction, width) __TG_REAL(__TG_TYPE(x), ufromfp)(x, direction, width)
#define ufromfpx(x, direction, width) __TG_REAL(__TG_TYPE(x), ufromfpx)(x, direction, width)

/* These round an exact result once, to a narrower type. Any function whose parameters hold the
 * arguments exactly gives the same answer. */
#define __TG_TO_FLOAT(type, name)                                                                  \
    __builtin_choose_expr(sizeof(type) > sizeof(double), name##l, name)
#define fadd(x, y) __TG_TO_FLOAT(__TG_TYPE(x) + __TG_TYPE(y), fadd)(x, y)
#define fsub(x, y) __TG_TO_FLOAT(__TG_TYPE(x) + __TG_TYPE(y), fsub)(x, y)
#define fmul(x, y) __TG_TO_FLOAT(__TG_TYPE(x) + __TG_TYPE(y), fmul)(x, y)
#define fdiv(x, y) __TG_TO_FLOAT(__TG_TYPE(x) + __TG_TYPE(y), fdiv)(x, y)
#define fsqrt(x) __TG_TO_FLOAT(__TG_TYPE(x), fsqrt)(x)
#define ffma(x, y, z) __TG_TO_FLOAT(__TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z), ffma)(x, y, z)
#define dadd(x, y) daddl(x, y)
#define dsub(x, y) dsubl(x, y)
#define dmul(x, y) dmull(x, y)
#define ddiv(x, y) ddivl(x, y)
#define dsqrt(x) dsqrtl(x)
#define dfma(x, y, z) dfmal(x, y, z)
#endif

#if __HAVE_FLOAT128 && __GLIBC_USE(IEC_60559_TYPES_EXT)
#define __TG_NARROW(type, name)                                                                    \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(type), _Float128), name##f128,   \
                          name##f64x)
#define f32add(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32add)(x, y)
#define f32sub(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32sub)(x, y)
#define f32mul(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32mul)(x, y)
#define f32div(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32div)(x, y)
#define f32sqrt(x) __TG_NARROW(__TG_TYPE(x), f32sqrt)(x)
#define f32fma(x, y, z) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z), f32fma)(x, y, z)
#define f32xadd(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32xadd)(x, y)
#define f32xsub(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32xsub)(x, y)
#define f32xmul(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32xmul)(x, y)
#define f32xdiv(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f32xdiv)(x, y)
#define f32xsqrt(x) __TG_NARROW(__TG_TYPE(x), f32xsqrt)(x)
#define f32xfma(x, y, z) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z), f32xfma)(x, y, z)
#define f64add(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f64add)(x, y)
#define f64sub(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f64sub)(x, y)
#define f64mul(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f64mul)(x, y)
#define f64div(x, y) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y), f64div)(x, y)
#define f64sqrt(x) __TG_NARROW(__TG_TYPE(x), f64sqrt)(x)
#define f64fma(x, y, z) __TG_NARROW(__TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z), f64fma)(x, y, z)
#define f64xadd(x, y) f64xaddf128(x, y)
#define f64xsub(x, y) f64xsubf128(x, y)
#define f64xmul(x, y) f64xmulf128(x, y)
#define f64xdiv(x, y) f64xdivf128(x, y)
#define f64xsqrt(x) f64xsqrtf128(x)
#define f64xfma(x, y, z) f64xfmaf128(x, y, z)
#endif

#endif
