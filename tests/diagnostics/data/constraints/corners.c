/* options: -std=c17 -pedantic-errors */
/* Violations that are easy to overlook. */
inline int promised(void);             /* error: declared but never defined */
char escape = '\e';                    /* error: the escape sequence */
char backslash[] = "\\e";

void f(int (*open)[], int (*row)[3], const int (*fixed)[3]) {
    register struct { int a[2]; } s;
    (void)(row - open);                /* error: incomplete type */
    (void)(row == fixed);              /* error: differently qualified arrays */
    (void)(row ? row : fixed);         /* error: differently qualified arrays */
    (void)s.a[0];                      /* error: 'register' array */
}
