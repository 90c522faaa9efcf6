// Reading characters, names and strings at `as->at`. There are no tokens: each parser looks at the
// text directly. Anything that reads skips white space first.
//
// A statement ends at a newline. // begins a comment that runs to the end of the line, and /* */ is
// white space. A machine may have more marks for either end: x86 has ; and #.
#pragma once

#include "as/assembler.h"
#include "as/source/characters.h"

char peek_past_comments(Assembler *as);

// The next character that is not white space, which is not consumed. A // reads as a newline.
static inline char peek(Assembler *as) {
    const char *at = as->at;
    while (scan_is(*at, SCAN_BLANK))
        at++;
    as->at = at;
    return UNLIKELY(*at == '/') ? peek_past_comments(as) : *at;
}

static inline bool accept(Assembler *as, char c) {
    if (peek(as) != c)
        return false;
    as->at++;
    return true;
}

static inline bool at_statement_end(Assembler *as) {
    return scan_is(peek(as), SCAN_END);
}

// The name characters that come next, which may be none.
static inline Text read_word(Assembler *as) {
    peek(as);
    const char *start = as->at;
    as->at = name_end_in_source(start);
    return (Text){start, as->at - start};
}

// Rejects the statement with "expected WHAT", and says what is there instead.
COLD _Noreturn void expected(Assembler *as, const char *what);

void expect(Assembler *as, char c);

// Consumes the next word if it is this one, in either case.
bool accept_word(Assembler *as, const char *lower_case);

// A string with its escapes decoded and a NUL after it. It is good until the next is read.
Text read_string(Assembler *as);

// One character of a string or of a character constant.
char read_character(Assembler *as);

// A symbol's name, which may be in double quotes. Good until the next string is read.
Text read_name(Assembler *as);

// The rest of the statement as it is written, without white space at either end.
Text read_rest(Assembler *as);

void skip_line(Assembler *as);

// At the end of a statement: moves past it, and past a comment.
void leave_statement(Assembler *as);

// For passing over text without assembling it: leaves the current statement, and returns the first
// word of the next, after any labels. Returns false at the end of the source.
bool skip_to_next_keyword(Assembler *as, Text *keyword);
