// _Float16. With -DCALLEES it is the functions that are called, and with -DCALLER the rest.
#define __STDC_WANT_IEC_60559_TYPES_EXT__
#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef _Float16 half;
typedef _Complex _Float16 complex_half;
typedef half two __attribute__((vector_size(4))), eight __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(32)));
typedef struct { half a, b, c; } three;
typedef struct { half a[5]; } five;
typedef struct { half a; int b; half c; } mixed;

half many(int n, half a, half b, half c, half d, half e, half f, half g, half h, half i, half j);
half variable(int count, ...);
five records(three a, mixed b, five c);
complex_half product(complex_half a, complex_half b);
two lanes(two a, eight b);
__attribute__((ms_abi)) half foreign(int n, half a);

#ifdef CALLEES
half many(int n, half a, half b, half c, half d, half e, half f, half g, half h, half i, half j) {
    return n + a * b - c / d + e + f + g + h + i * j;
}
half variable(int count, ...) {
    va_list list;
    half sum = 0;
    va_start(list, count);
    while (count--)
        sum += va_arg(list, half);
    va_end(list);
    return sum;
}
five records(three a, mixed b, five c) { return (five){{a.c, b.c, c.a[4], b.a + b.b, a.a}}; }
complex_half product(complex_half a, complex_half b) { return a * b + a / b; }
two lanes(two a, eight b) { return a * a - (two){b[1], (-b / 3)[7]}; }
__attribute__((ms_abi)) half foreign(int n, half a) { return a - n; }
#endif

#ifdef CALLER
#define SHOW(x) printf("%s = %a\n", #x, (double)(x))
static half table[] = {0.1f16, -1.5F16, 1 / 3.0, 65519, 1e-7, FLT16_MAX, FLT16_TRUE_MIN, 3 * 0.1f16};
_Static_assert(sizeof(1.0f16 + 1) == 2 && _Generic(-1.0f16, half: 1) && (int)2.5f16 == 2, "");

static unsigned bits(half h) {
    unsigned short result;
    memcpy(&result, &h, sizeof result);
    return result;
}

int main(void) {
    volatile half a = 0.1, b = 3.3, c = -1000;
    for (unsigned i = 0; i < sizeof table / sizeof *table; i++)
        SHOW(table[i]);
    SHOW(a * b), SHOW((half)(a * b)), SHOW(-(a * b) + c), SHOW(0.1f16), SHOW(a ? a / b : c);
    SHOW(c * c / c), SHOW(a + c < c), SHOW(!a), SHOW(a += 0.7f16), SHOW(b++), SHOW((int)(b * c));
    volatile int odd = 2049;
    SHOW(!odd ? a : odd), SHOW((odd, a * b)), SHOW(a * b ?: c);
    SHOW(__builtin_islessgreater(a * b, (half)(a * b)));
    half copy;
    __asm__("movaps %1, %0" : "=x"(copy) : "x"(b));
    __asm__("psllw $1, %0" : "+x"(copy));
    SHOW(bits(copy));
    SHOW(many(1, a, b, c, 4, 5, 6, 7, 8, 9, b)), SHOW(foreign(2, b));
    SHOW(variable(10, a, b, c, a, b, a, b, a, b, b));
    five f = records((three){1, 2, 3}, (mixed){4, 5, 6}, (five){{7, 8, 9, 10, 11}});
    for (int i = 0; i < 5; i++)
        SHOW(f.a[i]);
    complex_half z = product(__builtin_complex((half)a, (half)b), 1.5f16 + 2.0if16);
    SHOW(__real__ z), SHOW(__imag__ z), SHOW(__real__(z * 0.1f16));
    eight e = {1, 2, 3, 4, 5, 6, 7, 8};
    SHOW(lanes((two){a, b}, e)[1]), SHOW((e > 4)[5]), SHOW(__builtin_convertvector(e, floats)[6]);
    SHOW(__builtin_inff16()), SHOW(bits(__builtin_nansf16("")));

    unsigned long sum = 0;
    for (unsigned i = 0; i < 65536; i += 7) {
        half h;
        memcpy(&h, &(unsigned short){i}, sizeof h);
        sum = sum * 31 + __builtin_fpclassify(0, 1, 2, 3, 4, h) + !!__builtin_signbit(h);
        if (h != h || __builtin_isinf(h))
            continue;
        sum += bits(h * 1.0004883f) + bits(h * 1.00048828125001) + bits(h / 3.0L) + bits(-h);
        sum += bits((_Float128)h * 3) + bits(i) + bits((__int128)i << 3) + (long)h + (__int128)h;
    }
    printf("%lx\n", sum);
}
#endif
