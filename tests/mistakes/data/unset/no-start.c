#include <stdio.h>

int main(void) {
    int total;
    for (int i = 0; i < 5; i++)
        total += i;
    printf("%d\n", total);
}
