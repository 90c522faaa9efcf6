typedef struct Shape {
    double width, height;
} Shape;

extern int shapes_measured;

double area(Shape shape);
const char *greeting(void);
