#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    const char *name = "Ada";
    char *copy = malloc(strlen(name));
    strcpy(copy, name);
    free(copy);
}
