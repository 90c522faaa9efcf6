#define SIDES 4
double perimeter(double area);
