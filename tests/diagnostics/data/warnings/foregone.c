/* options: -Wall */
#define AT(p, i) ((p) + (i))
int counter;

int addresses(int *p, int i) {
    int n = !AT(p, i) + !&p[0] + !*(p + 1);
    n += !(p + 1);          /* warning: a pointer with an offset is never null */
    n += &p[i] == 0;        /* warning: a pointer with an offset is never null */
    n += !(char *)&counter; /* warning: the address of 'counter' is always true */
    return n + *(short *)&counter; // the aliasing rules are for -O2
}

int overflows(int x, unsigned u) {
    int n = (u + 1 < u) + (x + 1 < counter);
    return n + (x + 1 < x); /* warning: so this is always false */
}

void renamed(int n, int a[n]);
void renamed(int count, int a[count]);
void swapped(int n, int m, int a[n]);
void swapped(int n, int m, int a[m]); /* warning: length in parameter 2 here */

struct marked { int size, marker[0], after, tail[0]; };
int *members(struct marked *m) {
    m->tail[1] = 0;
    m->marker[0] = 0; /* warning: overlaps the members after it */
    return &m->marker[0];
}
