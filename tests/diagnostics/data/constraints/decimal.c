/* options: -std=gnu23 -Wformat -Wconversion */
int printf(const char *, ...), scanf(const char *, ...);
_Complex _Decimal32 a1;                        /* error: complex numbers of '_Decimal32' */
long _Decimal64 a2;                            /* error: do not go together */
_Decimal64 a3 __attribute__((vector_size(16))); /* error: no vectors of '_Decimal64' */
float a4 __attribute__((mode(V2DD)));          /* error: the mode 'V2DD' is not supported */
_Decimal64 a5 = 0x1p3dd;                       /* error: invalid suffix 'dd' */
_Decimal64 a6 = 1.dD;                          /* error: invalid suffix 'dD' */
_Decimal32 a7 = 1e97df;                        /* warning: too large for '_Decimal32' */
int a8 = 1.5e20dd;                             /* warning: changes the value from 1.5e+20 to 2147483647 */
int a9 = 2.0dd;

void mixing(_Decimal64 d, double x, _Complex int z, double __attribute__((vector_size(16))) v) {
    (void)(d + x);                /* error: cannot mix '_Decimal64' and 'double' */
    (void)(1.5 < d);              /* error: cannot mix 'double' and '_Decimal64' */
    x *= d;                       /* error: cannot mix */
    (void)(d ? d : x);            /* error: cannot mix */
    (void)(d == z);               /* error: cannot mix '_Decimal64' and '_Complex int' */
    (void)__builtin_isless(d, x); /* error: cannot mix */
    (void)__builtin_complex(d, d); /* error: must be a binary floating value */
    (void)(v * d);                /* error: invalid operands */
    (void)(d % 2);                /* error: invalid operands */
    (void)(d && x);
}

void formats(_Decimal32 s, _Decimal64 d, _Decimal128 t, int i) {
    printf("%Hf %.2De %DDg %Da", s, d, t, d);
    scanf("%Hf %Df %DDf", &s, &d, &t);
    printf("%f", d); /* warning: expects 'double', but argument 2 has type '_Decimal64' */
    printf("%Df", s); /* warning: expects '_Decimal64', but argument 2 has type '_Decimal32' */
    printf("%Hd", i); /* warning: has the length 'H' */
    s = d;           /* warning: '_Decimal64' to '_Decimal32' */
    s = i;           /* warning: 'int' to '_Decimal32' */
    d = i;
    t = d;
}
