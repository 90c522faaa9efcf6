// The one copy of packing and unpacking that the other files call.
#include "lib/runtime/float/number.h"

#include "lib/floating/core/packing.h"
