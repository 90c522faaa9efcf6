#include <stdio.h>

int main(void) {
    int marks[4];
    for (int i = 1; i < 4; i++)
        marks[i] = 10 * i;
    for (int i = 0; i < 4; i++)
        printf("%d\n", marks[i]);
}
