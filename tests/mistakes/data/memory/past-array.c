#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int squares[5];
    for (int i = 0; i <= 5; i++)
        squares[i] = i * i;
    return squares[0];
}
