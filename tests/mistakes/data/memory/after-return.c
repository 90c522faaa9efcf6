#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *label(void) {
    char text[16] = "total";
    return text;
}

int main(void) {
    puts(label());
}
