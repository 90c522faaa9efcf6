#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *copy_of(const char *name) {
    char *copy = malloc(strlen(name));
    return strcpy(copy, name);
}

int main(void) {
    printf("hello, %s\n", copy_of("Ada"));
}
