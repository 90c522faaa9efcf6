#include <stdio.h>

#define AUDIENCE "world"

int main(void) {
    // This comment does not get far.
    printf("Hello, %s!\n", AUDIENCE);
    return 0;
}
