/* options: -std=c17 -pedantic-errors */
/* C17 6.8 and 6.9. */
struct s { int m; } s;

void labels(int n) {
    case 1:;                           /* error: 'case' is not inside a switch */
    default:;                          /* error: 'default' is not inside a switch */
here:;
here:;                                 /* error: duplicate label 'here' */
    goto missing;                      /* error: used but not defined */
    break;                             /* error: 'break' is not inside */
    switch (n) continue;               /* error: 'continue' is not inside */
    goto inside;                       /* error: jump into the scope of 'a' */
    { int a[n]; inside:; }
    if (n) int x;                      /* error: a declaration is not a statement */
last: }                                /* error: a label that no statement follows */

void selection(int n) {
    if (s) {}                          /* error: a condition must be */
    switch (1.0) {}                    /* error: a switch needs an integer */
    switch (n) {
    case 1:
    case 1:                            /* error: duplicate case value */
    case n:                            /* error: must be a constant */
    case 1.5:                          /* error: must be an integer */
    default:
    default:;                          /* error: more than one 'default' */
        int a[n];
    case 2:;                           /* error: jump into the scope of 'a' */
    }
}

void iteration(void) {
    while (s) {}                       /* error: a condition must be */
    do {} while (s);                   /* error: a condition must be */
    for (; s;) {}                      /* error: a condition must be */
    for (static int i;;) {}            /* error: only automatic variables */
    for (struct t { int m; } v;;) {}   /* error: only automatic variables */
}

void returns_nothing(void) { return 1; }            /* error: 'return' has a value */
int returns_int(void) { return; }                   /* error: 'return' has no value */
int returns_struct(void) { return s; }              /* error: incompatible types in return */

auto int automatic;                                 /* error: cannot be declared 'auto' */
register int fast;                                  /* error: cannot be declared 'register' */
int defined = 1;
int defined = 2;                                    /* error: redefinition of 'defined' */
int returns_int(void) { return 0; }                 /* error: redefinition of 'returns_int' */
static void promised(void);                         /* error: used but never defined */
void user(void) { promised(); }
register void f1(void) {}                           /* error: cannot be declared 'register' */
struct never f2(void) { for (;;); }                 /* error: returns the incomplete type */
void f3(struct never p) {}                          /* error: has the incomplete type */
void f4(int) {}                                     /* error: a parameter without a name */
void f5(a) int a, b; {}                             /* error: not among the function's parameters */
void f6(a) {}                                       /* error: the type of 'a' defaults to 'int' */
void f7(int a[*]) {}                                /* error: '[*]' cannot be used */
void f8(int, int);
void f8(a) int a; {}                                /* error: conflicting types for 'f8' */
struct never tentative;                             /* error: incomplete type */
;                                                   /* error: an extra ';' */

extern int sized_in_block[];
void block(void) { extern int sized_in_block[3]; }
int size = sizeof sized_in_block;                   /* error: incomplete type */
