/* options: -Wall -O2 */
struct point { int x; float y; };
union either { int whole; float real; };
typedef int __attribute__((may_alias)) any_int;
float real, reals[4];
struct point point;
char bytes[8], *text;

long pun(float *unknown) {
    long n = *(int *)&real;  /* warning: type 'float' is used as 'int' */
    n += *(int *)&reals[1];  /* warning: breaks C's aliasing rules */
    n += *(long *)&point;    /* warning: 'struct point' is used as 'long' */
    n += !*(int **)&text;    /* warning: 'char *' is used as 'int *' */
    n += *(unsigned *)&point.x + *(int *)&point + *(int *)bytes + *(char *)&real;
    n += *(any_int *)&real + ((union either *)&real)->whole + *(int *)&unknown[1];
    return n + !*(void **)&text;
}

__attribute__((optimize("no-strict-aliasing"))) int allowed(void) { return *(int *)&real; }
