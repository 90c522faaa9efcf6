// Messages from passes that run on many threads. They are held back, for finish.c to print in the
// order of the input files, so that a link says the same thing however its work was shared out.
#pragma once

#include "ld/link.h"
#include "lib/diag/diag.h"

enum { MOST_MESSAGES = 20 }; // of one kind

// Reports what is wrong with a file, in words that follow its name. Returns false, so that a
// reader can give up with `return refuse(...)`.
COLD PRINTF_LIKE(2) bool refuse(const InputFile *file, const char *format, ...);
COLD bool damaged(const InputFile *file, const char *fault);

// A message about a place in a section. It is printed with the source line, if that is known.
COLD PRINTF_LIKE(4) void defer(Severity severity, const InputSection *section, uint64_t offset,
                               const char *format, ...);

typedef struct Message {
    Severity severity;
    const InputFile *file;
    const InputSection *section; // NULL if it is about the file as a whole
    uint64_t offset;
    size_t serial; // one thread handles a file, so this orders that file's messages
    char *text;
} Message;

typedef VECTOR(Message) Messages;

// Hands over what has been held back, in the order for printing. Only between parallel loops.
Messages take_messages(void);
