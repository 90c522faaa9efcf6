#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char text[] = "abcdef";
    memcpy(text, text + 1, 6);
}
