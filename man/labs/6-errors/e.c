#include <math.h>

int main(int argc, char **argv) {
    return cos(argc) > 1;
}
