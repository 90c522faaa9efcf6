// Prints the addresses of some things. With an argument, it then waits to be looked at.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int initialised = 42;
int zeroed;

int main(int argc, char **argv) {
    int local = 0;
    printf("function     %p\n", (void *)main);
    printf("string       %p\n", (void *)"text");
    printf("initialised  %p\n", (void *)&initialised);
    printf("zeroed       %p\n", (void *)&zeroed);
    printf("malloc       %p\n", malloc(16));
    printf("library      %p\n", (void *)stdout);
    printf("local        %p\n", (void *)&local);
    fflush(stdout);
    if (argc > 1)
        sleep(atoi(argv[1]));
    return 0;
}
