// Complex multiplication and division for double.

typedef double Real;
typedef double _Complex ComplexReal;

#define REAL_BYTES 8
#define WIDER long double
#define MULTIPLY __muldc3
#define DIVIDE __divdc3

#include "lib/runtime/complex/template.h"
