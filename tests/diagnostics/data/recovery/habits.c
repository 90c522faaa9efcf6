include <stdio.h>                      /* error: write '#include' */
define LIMIT 3                         /* error: write '#define' */
#define SIZE 10;
int puts(const char *), total;

int table[SIZE];                       /* error: expected ']' before ';' */ /* note: a #define needs none */

void clear(int &a) {                   /* error: references belong to C++ */
    a = 0;
}

struct point { int x; }                /* error: expected ';' after the definition */
typedef unsigned long length;
enum side { LEFT }                     /* error: expected ';' after the definition */
static const length *lengths;
struct { int y; } static const valid;

void start {                           /* error: 'start(void)' */
    total = 1;
}

int other_languages(int n) {
    int[] list = {1, 2};               /* error: go after its name */
    list = {3, 4};                     /* error: before '{' */ /* note: only in a declaration */
    int *more = new int[n];            /* error: use malloc */
    if (n > 0 and n < 3)               /* error: before 'and' */ /* note: '&&' */
        n++;
    if (n) {
        n++;
    } elif (n > 2) {                   /* error: write 'else if' */
        n--;
    } else {
        n = 0;
    }
    whlie (n) {                        /* error: did you mean 'while'? */
        n--;
    }
    for (int i = 0, i < n, i++)        /* error: expected ';', not ',' */
        n += i;
    gets(0);                           /* warning: use 'fgets' */
    fcloseall();                       /* warning: 'fcloseall' */ /* note: _GNU_SOURCE */
    return list[0] + *more;
}

puts("outside");                       /* error: outside any function */
total++;
