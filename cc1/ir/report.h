// The few mistakes that show only in the IR or later, such as an asm that wants too many registers.
#pragma once

#include "cc1/ir/ir.h"
#include "lib/c/origin.h"
#include "lib/diag/warning.h"

// Where the places in the file being compiled came from. main sets it. Looking a place up changes
// it, so each thread has its own.
extern _Thread_local Origins *ir_origins;

// `position` is an index into the function's positions.
COLD Place place_in_function(const IrFunction *function, uint32_t position);
COLD PRINTF_LIKE(4) void report_in_function(Severity severity, const IrFunction *function,
                                            uint32_t position, const char *format, ...);

// The back end asks this instead of diag_error_count, which belongs to the first thread.
bool ir_has_errors(void);

// Until it passes NULL, what this thread reports is only held, with these settings for warnings.
void ir_hold_reports(const WarningState *warnings);
void ir_release_reports(void);
