/* options: -std=c17 -pedantic-errors */
/* C17 6.4 to 6.6, in order. */
struct s { int m; unsigned bits : 3; const int fixed; } s, *sp;
struct t { int m; } t;
struct hidden *hp;
int i, *ip, array[3], f(int), (*fp)(int);
const int c = 1, *cp;
long *lp;
double d;
void *vp, nothing(void);

void constants(void) {
    i = 08;                         /* error: digit */
    i = 1xyz;                       /* error: suffix */
    d = 1.0xyz;                     /* error: invalid suffix 'xyz' */
    d = 0x1.8;                      /* error: needs an exponent */
    i = 18446744073709551615 > 0;   /* error: so large that it is unsigned */
    i = '';                         /* error: empty */
    i = '\x100';                    /* error: range */
    i = *"\u0041";                  /* error: universal */
    i = *(u"a" L"b");               /* error: different prefixes */
}

void primary(void) {
    i = nowhere;                                    /* error: 'nowhere' is not declared */
    i = _Generic(i, long: 1);                       /* error: no choice for 'int' */
    i = _Generic(i, int: 1, signed: 2);             /* error: two choices for 'int' */
    i = _Generic(i, default: 1, default: 2);        /* error: two choices for 'default' */
    i = _Generic(i, struct hidden: 1, default: 2);  /* error: complete object type */
    i = _Generic(i, int[i]: 1, default: 2);         /* error: of constant size */
}

void postfix(void) {
    i[1];                    /* error: only an array or a pointer */
    array[d];                /* error: index must be an integer */
    fp[0];                   /* error: pointer to an object */
    hp[0];                   /* error: incomplete type 'struct hidden' */
    i();                     /* error: only a function can be called */
    f();                     /* error: too few arguments to function 'f' */
    fp(1, 2);                /* error: too many arguments in call */
    f(s);                    /* error: incompatible types in passing argument 1 of 'f' */
    f(nothing());            /* error: has no value to use */
    ((struct hidden (*)(void))fp)(); /* error: returns the incomplete type */
    i.m;                     /* error: not a struct or union */
    ip->m;                   /* error: not a pointer to a struct or union */
    sp.m;                    /* error: did you mean to use '->'? */
    s->m;                    /* error: did you mean to use '.'? */
    s.other;                 /* error: no member named 'other' */
    hp->m;                   /* error: incomplete type */
    1 ++;                    /* error: not an lvalue */
    c++;                     /* error: read-only */
    t--;                     /* error: cannot decrement a value of type */
    vp++;                    /* error: arithmetic on pointers to void */
    (int[i]){1};             /* error: compound literal cannot have the type */
    (struct hidden){1};      /* error: compound literal cannot have the type */
}

void unary(register int r) {
    &1;                      /* error: not an lvalue */
    &s.bits;                 /* error: address of the bit-field 'bits' */
    &r;                      /* error: 'register' variable */
    *i;                      /* error: needs a pointer */
    +ip;                     /* error: invalid operand to unary '+' */
    -s;                      /* error: invalid operand to unary '-' */
    ~d;                      /* error: invalid operand to unary '~' */
    !s;                      /* error: a condition must be */
    sizeof f;                /* error: 'sizeof' of 'int(int)' */
    sizeof(void);            /* error: 'sizeof' of 'void' */
    sizeof *hp;              /* error: incomplete type */
    sizeof s.bits;           /* error: bit-field */
    _Alignof(int[]);         /* error: incomplete type */
    _Alignof(i);             /* error: of an expression */
}

void casts(void) {
    (struct t) i;            /* error: cannot cast 'int' to 'struct t' */
    (struct t) t;            /* error: casts to a struct or union */
    (int)t;                  /* error: cannot cast */
    (int[3]) ip;             /* error: cannot cast */
    (double)ip;              /* error: cannot cast */
    (int *)d;                /* error: cannot cast */
    (void *)fp;              /* error: pointers to functions and to objects */
    (int)i = 1;              /* error: not an lvalue */
}

void binary(_Atomic int *ap, double _Complex z) {
    ip * 2;                  /* error: invalid operands to binary '*' */
    d % 2;                   /* error: invalid operands to binary '%' */
    ip + ip;                 /* error: invalid operands to binary '+' */
    1 - ip;                  /* error: invalid operands to binary '-' */
    ip - lp;                 /* error: invalid operands to binary '-' */
    ip - ap;                 /* error: invalid operands to binary '-' */
    fp + 1;                  /* error: arithmetic on pointers to void or to functions */
    d << 1;                  /* error: invalid operands to binary '<<' */
    z < z;                   /* error: invalid operands to binary '<' */
    ip < lp;                 /* error: distinct pointer types */
    ip < vp;                 /* error: distinct pointer types */
    ip < 0;                  /* error: ordered comparison of a pointer with zero */
    fp < fp;                 /* error: ordered comparisons of pointers to functions */
    ip == 1;                 /* error: between pointer and integer */
    ip == d;                 /* error: invalid operands to binary '==' */
    fp == vp;                /* error: with a pointer to a function */
    t == t;                  /* error: invalid operands to binary '==' */
    d & 1;                   /* error: invalid operands to binary '&' */
    1 ^ ip;                  /* error: invalid operands to binary '^' */
    d | d;                   /* error: invalid operands to binary '|' */
    t && 1;                  /* error: a condition must be */
    1 || t;                  /* error: a condition must be */
}

void conditional(void) {
    t ? 1 : 2;               /* error: a condition must be */
    i ? s : t;               /* error: type mismatch */
    i ? ip : lp;             /* error: pointer type mismatch */
    i ? ip : 1;              /* error: pointer/integer type mismatch */
    i ? nothing() : 1;       /* error: only one void side */
    i ? fp : vp;             /* error: pointer to a function */
}

void assignment(unsigned *up) {
    i + 1 = 2;               /* error: not an lvalue */
    array = ip;              /* error: cannot assign to an array */
    c = 2;                   /* error: 'c', which is read-only */
    *cp = 2;                 /* error: read-only object */
    s.fixed = 2;             /* error: read-only member 'fixed' */
    s = *sp;                 /* error: has a read-only member */
    *hp = *hp;               /* error: incomplete type */
    i = t;                   /* error: incompatible types in assignment */
    ip = d;                  /* error: incompatible types in assignment */
    ip = 1;                  /* error: makes pointer from integer */
    i = ip;                  /* error: makes integer from pointer */
    ip = lp;                 /* error: incompatible pointer type */
    ip = up;                 /* error: differ in signedness */
    ip = cp;                 /* error: discards 'const' */
    vp = fp;                 /* error: function pointer and 'void *' */
    ip *= 2;                 /* error: invalid operands */
    d %= 2;                  /* error: invalid operands */
    i += ip;                 /* error: makes integer from pointer */
}

enum {
    ASSIGNS = (i = 1),       /* error: must be a constant */
    CALLS = f(1),            /* error: must be a constant */
    COMMA = (1, 2),          /* error: must be a constant */
    READS = c,               /* error: must be a constant */
    FLOATS = (int)(1.0 + 2), /* error: not an integer constant expression */
    DIVIDES = 1 / 0,         /* warning: division by zero */ /* error: must be a constant */
    OVERFLOWS = 2147483647 + 1, /* warning: integer overflow */ /* error: overflow in a constant */
    SHIFTS = -1 << 1         /* error: not an integer constant expression */
};
