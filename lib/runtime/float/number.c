// The one copy of packing and unpacking that the other files call.
#include "lib/runtime/float/number.h"

#include "lib/floating/core/packing.h"

Number __mini_unpack(FloatingFormat format, Unsigned128 bits) {
    return unpack(format, bits);
}

Unsigned128 __mini_pack(FloatingFormat format, Number number) {
    return pack(format, number);
}
