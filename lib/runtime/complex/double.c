// Complex multiplication and division for double.
#include <float.h>

typedef double Real;
typedef double _Complex ComplexReal;

#define REAL_BYTES 8
#define REAL_MAX DBL_MAX
#define REAL_MIN DBL_MIN
#define REAL_EPSILON DBL_EPSILON
#define WIDER long double
#define MULTIPLY __muldc3
#define DIVIDE __divdc3

#include "lib/runtime/complex/template.h"
