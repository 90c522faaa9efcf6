/* options: -std=c17 -pedantic-errors */
/* C17 6.7.9. */
struct point { int x, y; };
int i, f(void);

int a1[2] = {1, 2, 3};                 /* error: excess elements */
struct point a2 = {1, 2, 3};           /* error: excess elements */
int a3 = {1, 2};                       /* error: excess elements */
union { int n; char c; } a4 = {1, 2};  /* error: excess elements */
char a5[2] = "abc";                    /* error: too long */
int a6[] = "abc";                      /* error: cannot be initialized from a string */
int a7[2] = 1;                         /* error: needs an initializer in braces */
struct point a8 = 1;                   /* error: incompatible types in initialization */
int a9[2] = {};                        /* error: empty initializer braces */
struct never a10 = {1};                /* error: incomplete type */
int a11(void) = 0;                     /* error: cannot have an initializer */
typedef int a12 = 0;                   /* error: cannot have an initializer */

int b1 = i;                            /* error: must be a constant */
int b2 = f();                          /* error: must be a constant */
int b3 = (int)(long)&i;                /* error: must be a constant */
_Thread_local int own;
int *b4 = &own;                        /* error: must be a constant */
int b5 = 2147483647 + 1;               /* warning: integer overflow */ /* error: overflow in a constant */

int c1[2] = {[2] = 1};                 /* error: outside the bounds */
int c2[] = {[-1] = 1, [0] = 1};        /* error: outside the bounds */
int c3[2] = {[i] = 1};                 /* error: must be a constant */
int c4[2] = {.x = 1};                  /* error: a member's name cannot designate */
struct point c5 = {[0] = 1};           /* error: an index cannot designate */
struct point c6 = {.z = 1};            /* error: no member named 'z' */
int c7[4] = {[0 ... 1] = 1};           /* error: a range of elements */

struct flexible { int n, rest[]; } d1 = {1, {2}}; /* error: initializing a flexible array member */

void block(int n) {
    int local;
    static int *address = &local;      /* error: must be a constant */
    extern int outside = 1;            /* error: both 'extern' and an initializer */
    int varying[n] = {1};              /* error: variable size */
    struct flexible d2 = {1, {2}};     /* error: only at the end of a static object */
}
