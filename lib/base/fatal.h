// Giving up, with a message. lib/diag is built on lib/base and cannot be called from it, so a tool
// says at its start how such a message is to be shown. Until then it is printed plainly.
#pragma once

#include "lib/base/common.h"

#include <stdarg.h>

extern const char *program_name;

typedef void FatalReporter(const char *format, va_list arguments);
void fatal_set_reporter(FatalReporter *reporter);

// Each reports an error and exits with 1.
COLD PRINTF_LIKE(1) _Noreturn void fatal(const char *format, ...);
COLD _Noreturn void out_of_memory(void);
