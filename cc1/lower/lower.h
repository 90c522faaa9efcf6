// Lowering: from the checked syntax tree to the IR. man/internals/lowering.md is the guide.
#pragma once

#include "cc1/ir/sink.h"
#include "cc1/parse/parse.h"

// What to give to parse_unit. Each definition is lowered as it arrives, and sent on to `sink`. What
// cannot be compiled is reported as an error, and nothing is sent after that.
Consumer lowering_consumer(const IrSink *sink, CatchUp *catch_up);
