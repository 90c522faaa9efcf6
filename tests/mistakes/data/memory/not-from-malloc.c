#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int marks[4] = {0};
    free(marks);
}
