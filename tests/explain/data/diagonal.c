#include <math.h>
#include "shapes.h"

double diagonal(double width, double height) {
    calls++;
    return hypot(width, height);
}
