/* options: -Wall -Wextra */
#define IS(expression, type) _Static_assert(__builtin_types_compatible_p(__typeof__(expression), type), "")
#define SURE(condition) _Static_assert(condition, "")

IS(2147483647, int);
IS(2147483648, long);
IS(0x80000000, unsigned);
IS(1ULL + 1L, unsigned long long);
IS(1UL + 1LL, unsigned long long);
IS(1U + 1L, long);
IS('a', int);
IS(u'a', unsigned short);
IS(U"a" "b", unsigned[3]);
IS(1.0f + 1L, float);
IS(1.0f64 + 1.0, _Float64);
IS(1.0f32x + 1.0, double);
IS(1.0fi * 2.0, _Complex double);
IS((char)1 << 1L, int);

extern struct { unsigned narrow : 31, full : 32; unsigned long small : 3, wide : 40; } fields;
IS(+fields.narrow, int);
IS(+fields.full, unsigned);
IS(+fields.small, int);
IS(fields.wide + 1L, long);
SURE(sizeof(fields.wide + 1) == 8);

extern const int *constant;
extern volatile void *changing;
extern int (*unsized)[], (*sized)[3];
IS(1 ? constant : changing, const volatile void *);
IS(1 ? constant : (void *)0, const int *);
SURE(sizeof *(1 ? unsized : sized) == 12);

enum plain { A };
enum negative { B = -1 };
enum big { C = 1UL << 40, D = 1 };
enum __attribute__((packed)) tiny { E = 200 };
IS((enum plain)0, unsigned);
IS((enum negative)0, int);
IS(C, unsigned long);
IS(D, int);
SURE(sizeof(enum tiny) == 1);

typedef unsigned word __attribute__((mode(DI)));
typedef float floats __attribute__((vector_size(16)));
typedef int loose __attribute__((aligned(1)));
IS((word)0, unsigned long);
SURE(sizeof(floats) == 16 && _Alignof(loose) == 1);
SURE(_Alignof(_Atomic struct { char c[8]; }) == 8);

#pragma pack(push, 2)
struct packed { char c; long l; };
#pragma pack(pop)
struct nested { char c; union { long l; struct { short a, b[4]; }; }; };
SURE(sizeof(struct packed) == 10);
SURE(__builtin_offsetof(struct nested, b[2]) == 14);
SURE((long)&((struct nested *)0)->b == 10);

typedef int name;
void scopes(void) {
    {
        char name[sizeof(name) + 1];
        SURE(sizeof name == 5);
    }
    struct nested;
    struct nested { char only; };
    SURE(sizeof(struct nested) == 1);
    for (name name = 0; name; name++) {}
    name after = 0;
    (void)after;
name:
    goto name;
}

SURE(-7 / 2 == -3 && -7 % 2 == -1 && -1 >> 1 == -1 && (unsigned char)300 == 44);
SURE(((unsigned __int128)1 << 127) / 3 >> 64 == 0x2aaaaaaaaaaaaaaa);
SURE(__builtin_clz(1) == 31 && __builtin_bswap16(0x1234) == 0x3412 && __builtin_strlen("four") == 4);
SURE(__builtin_isnan(0.0 / 0.0) && __builtin_signbit(-0.0) && 0.1f != 0.1 && __builtin_sqrt(9) == 3);
SURE(__builtin_mul_overflow_p(65536, 65536, 0) && !__builtin_constant_p(constant));
SURE(__real__((1 + 2i) * (3 + 4i)) == -5);
