// The optimiser stands between lowering and the back end at every level but -O0.
#pragma once

#include "cc1/ir/sink.h"
#include "lib/base/buffer.h"

// Returns a sink that keeps the whole file. When that is finished it optimises the functions, and
// sends them and the data on to `backend` in their first order, but for what nothing uses.
const IrSink *optimizer_begin(const IrSink *backend);

// For a function that asks for optimisation in a file at -O0, where no other body is at hand to
// learn from. The tables that the passes make go to `backend`.
void optimize_alone(IrFunction *function, Arena *scratch, const IrSink *backend);

// For -fpasses: reads functions as text, runs the passes named in a list with commas on each in
// turn, and prints the results.
void optimize_text(Buffer *out, Text text, const char *pass_names);
