/* options: -Wall -Wextra */
struct point { int x, y; };
struct line { struct point from, to; };
int next(void);

struct point half = {1};                      /* warning: the member 'y' */
struct line flat = {1, 2, 3, 4};              /* warning: put braces around its values */
struct point twice = {.x = 1, .x = 2};        /* warning: already been given a value */
int table[4] = {[0 ... 3] = 1, [2] = 0};      /* warning: already been given a value */
struct line cleared = {0}, named = {.to = {1}}, swapped = {.to.y = 1, .from.x = 2};
struct point empty = {}, rows[2] = {{0}, {1, 2}};

static const int spare = 1;  /* warning: unused constant 'spare' */
int static late;             /* warning: 'static' belongs at the start */
const const int doubled = 2; /* warning: qualifier is repeated */
const int result(void);      /* warning: has no effect */

void fill(int a[4], int n, int b[n], int c[]);
void fill(int *a,                /* warning: parameter 1 has no length here */
          int n, int b[2],       /* warning: first declared with the length in parameter 2 */
          int *c);

int main(char **argv) {          /* warning: 'main' should take */
    typedef int Unused;          /* warning: unused typedef */
    int written[2];              /* warning: 'written' is set but never used */
    struct point p = {.x = next(), .x = 1}; /* warning: side effect may then not happen */
    written[0] = late;
    return p.x + !argv;
}
