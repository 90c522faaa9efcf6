#include <stdio.h>

long add8(long a, long b, long c, long d, long e, long f, long g, long h) {
    return a + b + c + d + e + f + g + h;
}

int main(void) {
    printf("%ld\n", add8(1, 2, 3, 4, 5, 6, 7, 8));
    return 0;
}
