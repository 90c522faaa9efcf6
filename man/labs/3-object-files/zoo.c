#include <stdio.h>

int legs = 0x11223344;
int cages[1000];
const char motto[] = "do not feed";
static int keepers = 2;

static int twice(int count) {
    return 2 * count;
}

int main(void) {
    int visitors = twice(keepers);
    cages[0] = visitors;
    puts(motto);
    return 0;
}
