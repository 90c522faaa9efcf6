// Where a byte of preprocessed text came from.
//
// The compiler reads only the .i file, and a location there is just a byte offset. This module
// turns one back into a place in the user's source, by reading the line markers and the macro
// notes that the preprocessor left. It does no work until it is first asked.
#pragma once

#include "lib/base/text.h"
#include "lib/c/line_map.h"
#include "lib/diag/diag.h"

typedef struct Origins Origins;

typedef struct SourceLine {
    const char *file; // the same pointer for the same name
    uint32_t line;
    bool in_system_header;
} SourceLine;

// `name` stands for any text before the first line marker. `text` must outlive the result.
Origins *origins_create(const char *name, Text text);

// At link time the text is gone, and there is only a list of places. An "offset" is then what
// origin_add_place returned. Such a list answers for the main file and the working folder, and for
// origin_line, origin_column and origin_place. Its strings must last. A place belongs to the folder
// that was chosen when it was added.
Origins *origins_create_list(void);
uint32_t origin_add_place(Origins *origins, SourceLine line, uint32_t column);
void origin_choose_main_file(Origins *origins, const char *name, const char *folder);

// Gives a list the text for origin_line_map to answer with.
void origin_choose_text(Origins *origins, Text text);

// The file that was preprocessed, as the first line marker names it.
const char *origin_main_file(const Origins *origins);

// The folder that the preprocessor ran in, if its second marker tells, as under distcc; otherwise
// the current one. A new string, or NULL if neither is known.
char *origin_working_folder(const Origins *origins);

// Cheap enough to call for every statement, as debug information does.
SourceLine origin_line(Origins *origins, uint32_t offset);

// Likewise. Counted in bytes from 1; a byte that a macro produced has that of the macro's name.
uint32_t origin_column(Origins *origins, uint32_t offset);

// The lines and markers of the text, and the text itself.
const LineMap *origin_line_map(Origins *origins, Text *text);

// For a message about the bytes from `offset` up to `end`: the true column, and the line as the
// user wrote it. A byte that a macro produced is placed at the macro's use.
Place origin_place(Origins *origins, uint32_t offset, uint32_t end);

// Places one byte in the user's file, or fails. A macro's byte gets the width of the macro's use.
bool origin_place_in_source(Origins *origins, uint32_t offset, Place *place);

// The offset of the first such byte from `start` on, or `end` if there is none before that.
uint32_t origin_find_byte(const Origins *origins, uint32_t start, uint32_t end, char byte);

// A line of the user's file, comments and all. False if it cannot be read.
bool origin_source_line(Origins *origins, SourceLine line, Text *text);

// Before a message: prints the "In file included from" lines, unless they were just printed.
void origin_report_includes(Origins *origins, uint32_t offset);

// After a message: if a macro produced this byte, prints a note that shows its definition.
void origin_report_macro(Origins *origins, uint32_t offset);

// After a message about a redefinition: if the two bytes are one place in a header that was read
// twice, prints notes that show both inclusions and the guard that is missing, and returns true.
bool origin_report_repeated_include(Origins *origins, uint32_t offset, uint32_t earlier);

// Whether the byte is in the second reading that was last reported in that way.
bool origin_is_in_repeated_include(Origins *origins, uint32_t offset);

// After a message about an unknown name: if the header that has it is still being read, and was
// passed over by its guard when it was included again, prints notes that say so and returns true.
bool origin_report_circular_include(Origins *origins, uint32_t offset, const char *name);

// A macro may copy an argument several times. This number is the same for all copies of one of its
// bytes, and differs for any other. It is 0 outside arguments.
uint64_t origin_argument_byte(Origins *origins, uint32_t offset);

// A number that is the same for all bytes of one use of a macro, arguments too; or 0 outside any.
uint32_t origin_expansion(Origins *origins, uint32_t offset);

// Whether a macro produced this byte, and whether a system header defined that macro.
bool origin_is_in_macro(Origins *origins, uint32_t offset);
bool origin_is_in_system_macro(Origins *origins, uint32_t offset);

// One of the "In file included from" lines, innermost first. The preprocessor prints them too.
void report_includer(const char *file, uint32_t line, bool is_first, bool is_last);
