// At -O0, only always_inline functions are inlined, and this stands where the optimiser would.
#pragma once

#include "cc1/ir/sink.h"

// Returns a sink that hands everything straight to `backend`, until some function needs inlining.
const IrSink *forced_inlining_begin(const IrSink *backend);
