// The last word on a __builtin_object_size or __builtin_dynamic_object_size that is not a known
// constant.
#pragma once

#include "cc1/ir/ir.h"

// The answer to the IR_OBJECT_SIZE. For a dynamic one, code may be added to work it out.
Value answer_object_size(IrFunction *function, Value query);
