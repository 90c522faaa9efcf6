#include "shapes.h"
#include <assert.h>
#include <math.h>

double perimeter(double area) {
    assert(area >= 0);
    return SIDES * sqrt(area);
}
