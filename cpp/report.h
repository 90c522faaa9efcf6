// The preprocessor's messages. Each shows the chain of includes and the source line. A token that
// came from a macro is reported at the macro's use, with a note that shows the definition.
#pragma once

#include "cpp/preprocessor.h"
#include "lib/diag/warning.h"

COLD PRINTF_LIKE(3) void error_at(Preprocessor *pp, Token token, const char *format, ...);
COLD PRINTF_LIKE(3) void note_at(Preprocessor *pp, Token token, const char *format, ...);
COLD PRINTF_LIKE(3) _Noreturn void fatal_at(Preprocessor *pp, Token token, const char *format, ...);

// Says whether anything was reported. System headers get no warnings but their own #warning.
COLD PRINTF_LIKE(4) bool warn_at(Preprocessor *pp, Warning warning, Token token, const char *format,
                                 ...);

// For a place that has long been passed, and that #line may since have renumbered.
COLD PRINTF_LIKE(4) void warn_at_line(Warning warning, const char *file, uint32_t line,
                                      const char *format, ...);

// "expected WHAT before 'token'".
COLD void error_expected(Preprocessor *pp, Token token, const char *what);

// A stand-in, for a message about `width` bytes of the current source that are no token.
Token span_at(Preprocessor *pp, const char *at, size_t width);
