// Complex multiplication and division for float.

typedef float Real;
typedef float _Complex ComplexReal;

#define REAL_BYTES 4
#define WIDER double
#define MULTIPLY __mulsc3
#define DIVIDE __divsc3

#include "lib/runtime/complex/template.h"
