// The few mistakes that show only in the IR or later, such as an asm that wants too many registers.
#pragma once

#include "cc1/ir/ir.h"
#include "lib/c/origin.h"

// Where the places in the file being compiled came from. main sets it.
extern Origins *ir_origins;

// `position` is an index into the function's positions.
COLD Place place_in_function(const IrFunction *function, uint32_t position);
COLD PRINTF_LIKE(4) void report_in_function(Severity severity, const IrFunction *function,
                                            uint32_t position, const char *format, ...);
