#include "shapes.h"

int scale(int value, int factor) {
    calls++;
    return value * factor;
}
