// The predefined macros that describe a target's types, from which <limits.h>, <stdint.h> and
// <float.h> take their values.
#pragma once

#include "lib/base/buffer.h"
#include "lib/target/target.h"

#define DEFINE(name, value) "#define " name " " value "\n"
#define PUT_LITERAL(text, literal) put_bytes(text, literal, sizeof(literal) - 1)

// Appends their #define lines.
void put_type_macros(Buffer *text, const Target *target);
