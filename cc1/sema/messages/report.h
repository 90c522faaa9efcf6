// Messages about the program being compiled. Each shows the includes that led to its place, the
// source line, and the macro that the text came from. Warnings in system headers are dropped.
#pragma once

#include "cc1/sema/name.h"
#include "lib/c/origin.h"
#include "lib/diag/warning.h"

// Must be called before any report. parse_unit does so.
void reports_begin(Text text, Origins *origins);

// These underline the token that starts at the location.
COLD PRINTF_LIKE(2) void error_at(Location location, const char *format, ...);
COLD PRINTF_LIKE(2) void note_at(Location location, const char *format, ...);
// True if it was shown: only then should notes follow.
COLD PRINTF_LIKE(3) bool warning_at(Warning warning, Location location, const char *format, ...);

// The same, for a longer piece of text.
COLD PRINTF_LIKE(2) void error_in(Range range, const char *format, ...);
COLD PRINTF_LIKE(2) void note_in(Range range, const char *format, ...);
COLD PRINTF_LIKE(3) bool warning_in(Warning warning, Range range, const char *format, ...);

// After #pragma GCC diagnostic: the settings that now hold do so from this place on.
void note_warning_settings(Location location);
uint64_t warning_limit_at(Warning warning, Location location); // see warning_limit

// While the parser looks for its footing after a syntax error, nothing is reported.
void reports_mute(bool is_muted);

// While text is read a second time, only errors are.
void reports_mute_warnings(bool is_muted);

// Other than a warning that -Werror turned into one. The tree may have holes after such an error.
bool has_reported_error_since(Location location);

// Whether a macro produced the text at this place.
bool is_from_macro(Location location);
uint64_t macro_argument_byte(Location location); // see origin_argument_byte
uint32_t macro_expansion_at(Location location);  // see origin_expansion
Text preprocessed_text(void);
bool source_place(Location location, Place *place); // false if the user's file does not have it
SourceLine source_line(Location location);
bool source_text(SourceLine line, Text *text); // with its comments; false if it cannot be read
Text text_in(Range range);
bool has_macro_on_line(Location location); // at that place or before it
bool is_generated_source(void); // the main file has a #line, so a program may have laid it out
bool is_in_main_file(Location location);
bool is_header_included(const char *name);
bool is_line_break_between(Location first, Location second); // in the preprocessed text

// After a redefinition: if a header without a guard was included twice, says so.
COLD bool explain_double_inclusion(Location earlier, Location later);

// After an unknown name: if headers that include each other are the cause, says so.
COLD bool explain_circular_inclusion(const Name *name, Location location);
