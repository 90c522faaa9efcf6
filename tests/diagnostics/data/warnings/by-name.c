/* options: -Wconversion -Wdouble-promotion -Wshadow=local -Wcast-align=strict -Wbad-function-cast -Wlogical-op -Wduplicated-cond -Wduplicated-branches -Wjump-misses-init -Wredundant-decls -Wnested-externs -Walloca -Wpadded -Wpacked -Waggregate-return */
struct gap { char c; int i; };                     /* warning: needed to align 'i' */
struct tight { int a, b; } __attribute__((packed)); /* warning: any smaller */
double g(int);
double g(int); /* warning: declared again */
struct gap make(void);
int global;

void convert(char c, int i, unsigned u, long l, float f, double d, unsigned char byte) {
    i = l;       /* warning: may change the value */
    u = i;       /* warning: may change the sign */
    u = -1;      /* warning: changes the sign */
    i = d;       /* warning: from 'double' to 'int' */
    f = i;       /* warning: from 'int' to 'float' */
    f = 0.1;     /* warning: changes the value */
    d = f * 2.0; /* warning: 'float' is converted to 'double' */
    c += i;      /* warning: may change the value */
    c += 1, byte = u & 0xff, u = byte, f = 0.5, d = i, i = (int)l, l = u, byte = i < 0;
}

int others(int x, char *p) {
    extern int elsewhere; /* warning: declared inside a function */
    int global = (int)g(1); /* warning: cast to the unlike type */
    { int x = *(int *)p; global += x; } /* warning: shadows a parameter */ /* warning: raises the alignment */
    if (x < 0 && x > 9) /* warning: never both true */
        goto end;       /* warning: skips the initializer of 'late' */
    if (x == 1)
        global = 1;
    else if (x == 1) /* warning: already been tested */
        global = x && 4; /* warning: did you mean '&' */
    if (p) /* warning: both branches */
        global++;
    else
        global++;
    int late = make().i;     /* warning: returns a whole struct */
    p = __builtin_alloca(4); /* warning: 'alloca' is used */
end:
    return late;
}
