#include <stdio.h>
#include <string.h>

void greet(const char *who) {
    char name[16];
    strcpy(name, who); // nothing checks that it fits
    printf("Hello, %s.\n", name);
    fflush(stdout);
}

int main(int argc, char **argv) {
    greet(argc > 1 ? argv[1] : "you");
    puts("Goodbye.");
    return 0;
}
