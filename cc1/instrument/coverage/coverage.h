// -fprofile-arcs, -ftest-coverage, -fprofile-generate and -fprofile-use.
// man/internals/coverage.md is the guide.
#pragma once

#include "cc1/ir/sink.h"

// What lowering says with an IR_MARK, in its `variant`.
typedef enum MarkKind {
    MARK_LINE,   // the code before or after it does some work of the line at `index`, if not 0
    MARK_LABEL,  // the same for a named label, which always starts a block
    MARK_JUMP,   // the same for a goto, break or continue, which always ends one
    MARK_CALLED, // the call before it has returned, which it need not have done
    MARK_RETURN, // the IR_RETURN that follows leaves through the block that all returns share
} MarkKind;

// A sink that takes the marks out of each function, puts counters in, and writes the notes.
const IrSink *coverage_begin(const IrSink *next);
