#include <stdio.h>

extern float tally;

int main(void) {
    printf("%g\n", tally);
    return 0;
}
