#include "shape.h"

int shapes_measured;

double area(Shape shape) {
    shapes_measured++;
    return shape.width * shape.height;
}
