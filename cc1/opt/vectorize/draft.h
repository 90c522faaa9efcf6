// The surest way to learn what vector code costs is to write it. A draft is a block that is no part
// of the function yet. It is legalised and counted, and then either moved into place or forgotten.
//
// While there is a draft, nothing else may make instructions or blocks.
#pragma once

#include "cc1/opt/vectorize/graph.h"

typedef struct Draft {
    IrBuilder builder;
    Value first;           // those from here on are the draft's
    bool *is_used;         // by value less `first`
    VECTOR(Value) ordered; // the instructions that are used, in a good order to run
    Notes *notes;
    bool had_replacements;
} Draft;

// Writes the graph, whose lanes have been chosen. `position` is for the stores.
void write_draft(Draft *draft, Graph *graph, uint32_t position);

// In instructions. For the body of a loop, give its header: what depends on none of its phis and on
// no load will be hoisted, and is free. Otherwise give 0.
unsigned work_of_draft(const Draft *draft, BlockId header, Arena *scratch);

// About how many instructions a scalar one takes, on the same scale.
unsigned work_of_scalar(const IrFunction *function, const Instruction *scalar);

void keep_draft(Draft *draft, const IrBuilder *where);
void drop_draft(Draft *draft);
