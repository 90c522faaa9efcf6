#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int *count = calloc(1, sizeof *count);
    free(count);
    return *count;
}
