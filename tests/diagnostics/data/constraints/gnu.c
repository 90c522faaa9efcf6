/* What is not supported is refused by name. */
_Imaginary a1;                                              /* error: '_Imaginary' is not supported */
_Imaginary a2;                                               /* error: '_Imaginary' is not supported */
_Complex _BitInt(9) a3;                                     /* error: are not supported */
struct a4 { int m; } a4 __attribute__((no_reorder));        /* error: not supported */
__attribute__((no_reorder)) void a5(void);                  /* error: 'no_reorder' is not supported */
void a6(void) {
    __builtin_eh_return(0, 0);                              /* error: '__builtin_eh_return' is not supported */
    void inner(void) { __builtin_apply_args(); }            /* error: neither nested nor */
}

__attribute__((made_up)) int b1;                            /* warning: unknown attribute 'made_up' */
__attribute__((noinline)) int b2;                           /* warning: is ignored here */
__attribute__((section)) int b3;                            /* error: wrong arguments */
__attribute__((section(1))) int b4;                         /* error: must be a string */
__attribute__((visibility("shy"))) int b5;                  /* error: there is no visibility 'shy' */
__attribute__((mode(OI))) int b6;                           /* error: mode 'OI' is not supported */
__attribute__((vector_size(12))) int b7;                    /* error: power of 2 */
__attribute__((weak)) static int b8;                        /* error: cannot be static */
__attribute__((alias("absent"))) void b9(void);             /* error: does not define */
__attribute__((format(printf, 2, 3))) void b10(char *, ...); /* error: not a format string */

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

void c(int n, ints v, floats w, __builtin_va_list list) {
    v + w;                                                  /* error: invalid operands */
    v + 1.5;                                                /* error: invalid operands */
    v = w;                                                  /* error: incompatible types */
    (long)v;                                                /* error: cannot cast */
    __builtin_shuffle(v, w);                                /* error: the mask must be */
    __builtin_va_start(list, n);                            /* error: without '...' */
    __builtin_va_arg(n, int);                               /* error: must be a 'va_list' */
    __builtin_isnan(n);                                     /* error: a real floating value */
    __builtin_add_overflow(n, n, n);                        /* error: a pointer to an integer */
    __builtin_frame_address(n);                             /* error: must be a constant */
    __builtin_choose_expr(n, 1, 2);                         /* error: must be a constant */
    __atomic_load_n(&w, 0);                                 /* error: cannot work on */
    goto inside;                                            /* error: into a statement expression */
    ({ inside:; });
    goto *1.0;                                              /* error: needs a pointer */
    switch (n) {
    case 1 ... 5:
    case 3:;                                                /* error: duplicate case value */
    }
    asm("" : "r"(n));                                       /* error: needs '=' or '+' */
    asm("" : "=r"(1));                                      /* error: not an lvalue */
    asm("" : : "m"(n + 1));                                 /* error: must be an lvalue */
    asm("" : : : "nowhere");                                /* error: no register 'nowhere' */
    asm("%[other]" : : [one] "r"(n));                       /* error: no operand named 'other' */
    register int r asm("r99");                              /* error: no register 'r99' */
}

struct counted { int count, items[]; };
struct counted one_list = {2, {1, 2}};
struct counted lists[] = {{2, {1, 2}}}; /* error: only at the end of a static object */
typedef char too_wide __attribute__((vector_size(1 << 17))); /* error: to 65536 */
