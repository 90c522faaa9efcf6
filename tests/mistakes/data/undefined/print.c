#include <stdio.h>

int main(void) {
    long age = 19;
    printf("%s years\n", age);
}
