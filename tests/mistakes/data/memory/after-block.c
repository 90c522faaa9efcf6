#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    int *last;
    {
        int inner = 0;
        last = &inner;
    }
    return *last;
}
