#include <stdio.h>

long mix(long a, long b, long c);

int main(void) {
    printf("%ld\n", mix(6, 7, 2));
    return 0;
}
