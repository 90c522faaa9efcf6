// With util.c, the program that the examples in the man pages speak of.
#include <stdio.h>

double diagonal(double width, double height);

int main(int argc, char **argv) {
    double width = 3 * argc;
    double height = 4 * argc;

    // The examples ask about line 12.
    double length =
        diagonal(width, height);
    printf("%s: %g\n", argv[0], length);
}
