// At -O0, the back end may write one function on a second thread while the next is being read.
#pragma once

#include "cc1/ir/sink.h"
#include "lib/c/origin.h"

// Whether a second thread is allowed, and would repay its cost on a file of this size.
bool wants_second_thread(size_t size);

// The sink that stands before the back end. `own_origins` is the back end's if it may have a thread
// of its own, and NULL if not. In its spare time that thread scans `text` for the parser.
const IrSink *relay_begin(const IrSink *backend, Origins *own_origins, Text text);

// After the last, the sink passes everything straight on. It does nothing if there is no relay.
CatchUp relay_catch_up;
