// The editor's output before it is written: a list of stretches of bytes, most of which still lie
// in the mapped input.
#pragma once

#include "lib/base/arena.h"
#include "lib/base/output.h"
#include "lib/base/vector.h"

typedef struct Span {
    Text text;
    char filler; // is repeated, if the text has a length but no bytes
} Span;

typedef VECTOR(Span) Spans;

void write_spans(Output *output, const Spans *spans);

// The same bytes in memory, as an archive needs its members.
Text join_spans(const Spans *spans, Arena *arena);
