// A second thread, when it has nothing better to do, scans the text that the parser is coming to.
#pragma once

#include "cc1/sema/name.h"

// A token, and the white space before it. After the last of a stretch comes one of length 0.
typedef struct Scanned {
    uint16_t from; // where the token before it ended, counted from the start of the stretch
    uint8_t gap, length;
    uint32_t name_and_kind; // the number of its name or 0, and in the low byte a TokenKind
} Scanned;

// And then so many more, for the parser to prefetch.
enum { TAPE_PADDING = 40 };

// The parser's place among the tokens that were read ahead. It is zeroed if none are.
typedef struct Tape {
    const Scanned *next;
    const char *start; // of the stretch
    Name **names;      // by number; NULL for one that the parser has yet to meet
} Tape;

// Call this before the parser starts.
void read_ahead_begin(Text text);

// For the second thread: scans one stretch. False if there is no more to do for now.
bool read_ahead(void);

// For the parser's lexer. Seeking says whether the tape's next token is the one that follows `at`.
Tape tape_begin(void);
bool tape_seek(Tape *tape, const char *at);
