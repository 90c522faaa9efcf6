#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void greet(void) {
    char *text = strdup("hello");
    text[0] = 'H';
}

int main(void) {
    for (int i = 0; i < 3; i++)
        greet();
}
