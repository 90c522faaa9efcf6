#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int first = 9, last = 1;
    free(malloc(last - first));
}
