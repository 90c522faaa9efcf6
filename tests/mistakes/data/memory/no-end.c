#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char code[3] = "abc";
    printf("%s\n", code);
}
