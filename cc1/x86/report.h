// The few mistakes that only the back end can see, such as an asm that wants too many registers.
#pragma once

#include "cc1/ir/ir.h"
#include "lib/c/origin.h"

// Where the places in the file being compiled came from. backend_begin sets it.
extern Origins *backend_origins;

// `position` is an index into the function's positions.
COLD PRINTF_LIKE(4) void report_in_function(Severity severity, const IrFunction *function,
                                            uint32_t position, const char *format, ...);
