/* options: -ansi -pedantic */
long long a;                           /* warning: 'long long' before C99 */
_Bool b;                               /* warning: '_Bool' before C99 */
const const int c;                     /* warning: repeating a qualifier */
enum { D, };                           /* warning: a comma after the last enumerator */
struct { int n, rest[]; } e;           /* warning: flexible array members */
int f[2] = {[1] = 1};                  /* warning: designators */
double g = 0x1p3;                      /* warning: hexadecimal floating constants */
__extension__ long long quiet;
int caf\u00e9;                         /* warning: universal character names */
char *accent = "\u00e9";               /* warning: universal character names */
#define JOIN(a, b) a b
JOIN(, int) joined;                    /* warning: argument 1 of 'JOIN' is empty */
int inline, restrict, typeof, asm;

implicit(n) {
    int h[n];                          /* warning: variable length arrays */
    int i[1] = {n};                    /* warning: not constant in an initializer list */
    undeclared((int){1});              /* warning: compound literals */
    int j;                             /* warning: a declaration after a statement */
    for (int k;;) {}                   /* warning: a declaration in a 'for' */
}
