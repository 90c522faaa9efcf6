#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct point { long x, y; };

int main(void) {
    struct point *p = malloc(sizeof p);
    p->y = 3;
    free(p);
}
