#include <stdoi.h>

int main(void) {
    puts("hello");
    return 0;
}
