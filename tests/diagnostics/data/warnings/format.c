/* options: -Wall */
#include <stdio.h>

__attribute__((format(printf, 2, 3))) void say(int level, const char *format, ...);

void f(int i, long l, size_t z, double d, float x, char *s, short h) {
    printf("%d %u %5ld %zu %.*f %s %p %c %% %hd %m\n", i, i, l, z, i, x, s, (void *)s, *s, h);
    printf("%2$d %1$s", s, i);
    scanf("%d %lf %f %9s %*d %[^]%] %hd %ms", &i, &d, &x, s, s, &h, &s);
    printf("%d", l);       /* warning: '%d' expects 'int', but argument 2 has type 'long' */ /* note: write '%ld' */
    printf("%d", z);       /* warning: 'size_t' */ /* note: write '%zu' */
    printf("%s", i);       /* warning: expects 'char *' */
    printf("%f", i);       /* warning: expects 'double' */
    printf("%*d", l, i);   /* warning: '%*' expects 'int' */
    printf("%d %d", i);    /* warning: none is left */
    printf("%d", i, i);    /* warning: too many arguments */
    printf("100%");        /* warning: is not a conversion */
    scanf("%d", i);        /* warning: expects 'int *' */ /* note: write '&' */
    scanf("%f", &d);       /* warning: expects 'float *' */ /* note: write '%lf' */
    say(1, "%s", d);       /* warning: argument 3 has type 'double' */
}
