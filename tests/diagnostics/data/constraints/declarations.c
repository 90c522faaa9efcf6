/* options: -std=c17 -pedantic-errors */
/* C17 6.7 to 6.7.8, in order. */
int;                                   /* error: does not declare anything */
struct { int m; };                     /* error: does not declare anything */
typedef int number;
typedef long number;                   /* error: conflicting types for 'number' */
typedef int (*row)[];
typedef int (*row)[3];                 /* error: conflicting types for 'row' */
int twice;
long twice;                            /* error: conflicting types for 'twice' */
int number;                            /* error: different kind of symbol */
int external;
static int external;                   /* error: follows non-static */
static int internal;
int internal;                          /* error: follows static */

static extern int a1;                  /* error: only one storage class */
typedef _Thread_local int a2;          /* error: cannot be declared '_Thread_local' */
_Thread_local void a3(void);           /* error: cannot be declared '_Thread_local' */
_Thread_local int a4;
int a4;                                /* error: thread-local in only some */
void storage(int n) {
    int x, x;                          /* error: redefinition of 'x' */
    int n;                             /* error: redefinition of 'n' */
    _Thread_local int t;               /* error: must be 'static' or 'extern' */
    static void f(void);               /* error: a function inside a block cannot */
    struct never s;                    /* error: incomplete type */
    int empty[];                       /* error: needs a length or an initializer */
    void v;                            /* error: declared void */
}

b1;                                    /* error: defaults to 'int' */
int double b2;                         /* error: two types */
long long long b3;                     /* error: do not go together */
short char b4;                         /* error: do not go together */
unsigned float b5;                     /* error: do not go together */
signed unsigned b6;                    /* error: do not go together */
short short b7;                        /* error: duplicate 'short' */
_Complex int b8;                       /* error: complex integer types */

struct members {
    struct members self;               /* error: incomplete type */
    int function(void);                /* error: cannot be a function */
    int m, m;                          /* error: duplicate member 'm' */
    struct { int m; };                 /* error: duplicate member 'm' */
    int;                               /* error: does not declare a member */
    static int shared;                 /* error: can have only a type */
    int wide : 33;                     /* error: must be from 1 to 32 */
    int negative : -1;                 /* error: must be from 1 to 32 */
    int zero : 0;                      /* error: must be from 1 to 32 */
    _Bool flag : 2;                    /* error: must be from 1 to 1 */
    int varying : external;            /* error: must be a constant */
    float real : 3;                    /* error: cannot have type 'float' */
    _Atomic int atomic : 3;            /* error: cannot have type */
    int early[];                       /* error: must be the last member */
    int last;
};
struct lonely { int only[]; };         /* error: must follow another named member */
union either { int n, rest[]; };       /* error: cannot be in a union */
struct none {};                        /* error: without named members */
struct flexible { int n, rest[]; };
struct holder { int n; struct flexible f; }; /* error: ends in a flexible array */
struct flexible several[2];            /* error: array of structs with a flexible */

enum { HUGE = 1L << 40 };              /* error: outside the range of 'int' */
enum { LAST = 2147483647, BEYOND };    /* error: overflow in enumeration values */
enum { REAL = 1.5 };                   /* error: must be an integer */
enum { LAST };                         /* error: redefinition of 'LAST' */
struct lonely { int again; };          /* error: redefinition of 'struct lonely' */
union lonely *wrong;                   /* error: is the tag of a struct */
enum later *early;                     /* error: enum before its definition */

_Atomic(int[2]) c1;                    /* error: '_Atomic' cannot be applied */
_Atomic(const int) c2;                 /* error: the qualified type */
restrict int c3;                       /* error: 'restrict' needs a pointer */
void (*restrict c4)(void);             /* error: 'restrict' needs a pointer to an object */

inline int d1;                         /* error: only a function can be declared 'inline' */
_Noreturn int d2;                      /* error: only a function can be declared '_Noreturn' */
inline int d3(void) {
    static int count;                  /* error: static but declared in an inline function */
    return internal;                   /* error: static but used in the inline function */
}
inline int main(void) { return 0; }    /* error: 'main' cannot be declared 'inline' */

typedef _Alignas(8) int e1;            /* error: cannot be declared '_Alignas' */
_Alignas(8) void e2(void);             /* error: cannot be declared '_Alignas' */
void e3(_Alignas(8) int p);            /* error: cannot be declared '_Alignas' */
struct { _Alignas(8) int m : 1; } e4;  /* error: bit-field */
_Alignas(3) int e5;                    /* error: power of 2 */
_Alignas(1) int e6;                    /* error: cannot reduce the alignment */
_Alignas(external) int e7;             /* error: must be a constant */

int f1[-1];                            /* error: is negative */
int f2[0];                             /* error: length zero */
int f3[1.0];                           /* error: must be an integer */
int f4[external];                      /* error: must be a constant outside a function */
void f5[2];                            /* error: incomplete type 'void' */
int f6[2](void);                       /* error: array of functions */
int f7[2][];                           /* error: only the first dimension */
int f8[static 2];                      /* error: first brackets of a parameter */
void f9(int a[2][const 2]);            /* error: first brackets of a parameter */
char f10[1UL << 63];                   /* error: too large */
void variable(int n) {
    static int a[n];                   /* error: must be a constant */
    extern int (*b)[n];                /* error: cannot be variably modified */
    struct { int m[n]; } c;            /* error: members of variably modified type */
    int d[*];                          /* error: '[*]' can be used only */
    typedef int e[n];
    typedef int e[n];                  /* error: which is variably modified */
}

int g1(void)[2];                       /* error: cannot return an array */
int g2(void)(void);                    /* error: cannot return a function */
void g3(static int p);                 /* error: no storage class but 'register' */
void g4(a, b);                         /* error: needs the types of its parameters */
void g5(int p, int p);                 /* error: redefinition of 'p' */
void g6(void, int);                    /* error: cannot be void */
void g7(...);                          /* error: must follow a parameter */
void g8(char);
void g8();                             /* error: conflicting types for 'g8' */

_Static_assert(1 > 2, "arithmetic");   /* error: static assertion failed: arithmetic */
_Static_assert(external, "");          /* error: must be a constant */
