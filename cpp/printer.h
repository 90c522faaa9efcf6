// The output. Text keeps its line and column: gaps are filled with newlines and spaces, or with a
// line marker when the gap is long. Tokens that macros bring together are kept from running into
// one another, and each outermost expansion may be wrapped in notes (lib/c/macro_note.h).
#pragma once

#include "cpp/preprocessor.h"

// `output` may be NULL, to throw the text away.
void printer_start(Preprocessor *pp, Buffer *output);
void printer_finish(Preprocessor *pp);

typedef enum MarkerFlag { MARKER_PLAIN, MARKER_ENTER, MARKER_RETURN } MarkerFlag;

// Says that the next line of output is this line of the current reader.
void print_marker(Preprocessor *pp, uint32_t line, MarkerFlag flag);

// Tells the compiler, which may run on another machine, what relative names are relative to.
void print_working_folder(Preprocessor *pp);

// Starts a line of output that stands for this line of the current reader.
void move_to_line(Preprocessor *pp, uint32_t line);

static inline void begin_text_line(Preprocessor *pp) {
    pp->printer.source_end = NULL;
}

// Prints `text`, which is not empty, in place of the source from `start` to `end`.
void print_source(Preprocessor *pp, const char *start, const char *end, Text text);
void print_comment(Preprocessor *pp, const char *start, const char *end, Text text);

void begin_expansion_output(Preprocessor *pp, Token use, Macro *macro);
void print_expanded_token(Preprocessor *pp, Token token);
// Returns where it stopped: at the first token that names a macro, or else at `end`.
const Token *print_up_to_macro(Preprocessor *pp, const Token *at, const Token *end);
void end_expansion_output(Preprocessor *pp);

// For a line of its own, such as a #pragma, at the token's line. Write its text between the two.
Buffer *begin_directive_output(Preprocessor *pp, Token token);
void end_directive_output(Preprocessor *pp);

// A file's name as a string literal that is also safe inside a comment.
void put_file_name(Buffer *buffer, const char *name);
