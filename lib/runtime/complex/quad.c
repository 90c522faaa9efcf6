// Complex multiplication and division for _Float128.

typedef _Float128 Real;
typedef _Float128 _Complex ComplexReal;

#define REAL_BYTES 16
#define REAL_MAX __FLT128_MAX__
#define REAL_MIN __FLT128_MIN__
#define REAL_EPSILON __FLT128_EPSILON__
#define MULTIPLY __multc3
#define DIVIDE __divtc3

#include "lib/runtime/complex/template.h"
