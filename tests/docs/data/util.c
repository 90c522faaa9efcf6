#include <math.h>

double diagonal(double width, double height) {
    return hypot(width, height);
}
