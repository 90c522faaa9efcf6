#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count = 5;
    int *squares = malloc(count * sizeof *squares);
    for (int i = 1; i <= count; i++)
        squares[i] = i * i;
    printf("the last square is %d\n", squares[count]);
    free(squares);
}
