// Complex multiplication and division for _Float128, whose range is that of long double.
#include <float.h>

typedef _Float128 Real;
typedef _Float128 _Complex ComplexReal;

#define REAL_BYTES 16
#define REAL_MAX ((Real)LDBL_MAX)
#define REAL_MIN ((Real)LDBL_MIN)
#define REAL_EPSILON ((Real)0x1p-112)
#define MULTIPLY __multc3
#define DIVIDE __divtc3

#include "lib/runtime/complex/template.h"
