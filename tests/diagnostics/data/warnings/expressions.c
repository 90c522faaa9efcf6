/* options: -Wall -Wextra */
int function(void), table[4];
__attribute__((warn_unused_result)) int important(void);
__attribute__((deprecated("use new"))) int old(void);

int precedence(int a, int b) {
    if ((a = b))
        return (a & 1) == b || (a && b);
    if (a = b)                         /* warning: assignment used as a condition */ /* note: write '==' */
        return a & 1 == b;             /* warning: '==' inside '&' */
    if (a || a && b)                   /* warning: '&&' inside '||' */
        return 1 << 2 + 3;             /* warning: '+' inside '<<' */
    return 0 < a < 9;                  /* warning: comparisons do not chain */ /* warning: always true */
}

int signs(int i, unsigned u, unsigned char c, unsigned long z) {
    return u < 10 || c < u || (i & 7) < z || i == 5U || i < c ||
           i < u ||                    /* warning: different signedness: 'int' and 'unsigned int' */
           u == -1;                    /* warning: different signedness */
}

int constants(int i) {
    unsigned char all = -1, byte = 255;
    char c = 300;                      /* warning: changes the value from 300 to 44 */
    struct { unsigned bits : 2; } s = {4}; /* warning: a bit-field */
    i += 0 ? 1 / 0 : sizeof(long) == 4 && i << 40 != 0;
    i += 2147483647 + 1;               /* warning: integer overflow */
    i += i / 0;                        /* warning: division by zero */
    i += i << 32;                      /* warning: too large for the 32 bits */
    i += i >> -1;                      /* warning: count is negative */
    i += 'ab';                         /* warning: multi-character */
    return i + all + byte + c + s.bits;
}

int *addresses(int parameter[4], char *s, long l) {
    int local[2], *end = &table[4];
    local[0] = table[4];               /* warning: index 4 is outside the bounds of 'table', which has 4 */
    local[-1] = 0;                     /* warning: index -1 is outside */
    local[1] = sizeof parameter;       /* warning: gives the size of the pointer */
    local[1] = (int)s;                 /* warning: pointer to integer of different size */
    s = (char *)local[1] + l;          /* warning: pointer from integer of different size */
    end = local[0];                    /* warning: pointer from integer */ /* note: write '&' */
    if (function)                      /* warning: always true */ /* note: write '()' */
        return end;
    if (s == "yes")                    /* warning: compares addresses */ /* note: strcmp */
        return &local[1];              /* warning: address of the local variable 'local' */
    return local;                      /* warning: address of the local variable 'local' */
}

void values(int a, int *p, volatile int *port) {
    (void)a;
    *port;
    a && function();
    a == 1;                            /* warning: has no effect */ /* note: write '=' */
    *p++;                              /* warning: is not used */
    function;                          /* warning: has no effect */ /* note: write '()' */
    important();                       /* warning: should not be ignored */
    old();                             /* warning: 'old' is deprecated: use new */
    undeclared();                      /* warning: implicit declaration of function 'undeclared' */
    if (a);                            /* warning: whole body of the 'if' */
    if (a)                             /* warning: belongs to the inner 'if' */
        if (*p)
            function();
        else
            function();
}
