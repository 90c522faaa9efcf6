#include "point.h"
#include "segment.h"

int main(void) {
    struct segment side = {{0, 0}, {3, 4}};
    return side.from.x;
}
