#include <stdio.h>

int main(void) {
    int lives = 3;
    if (lives = 0)
        puts("game over");
    printf("%d lives left\n", lives);
    return 0;
}
