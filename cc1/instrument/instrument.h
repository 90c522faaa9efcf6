// The last step of a checked build before the back end.
#pragma once

#include "cc1/ir/sink.h"

// A sink that completes the checks of what it is sent, and passes that on.
const IrSink *instrumenting_begin(const IrSink *next);
