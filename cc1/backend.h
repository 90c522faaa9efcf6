// The back end: IR goes in, and assembly text comes out.
#pragma once

#include "cc1/ir/sink.h"
#include "lib/base/buffer.h"
#include "lib/c/origin.h"

// Writes the start of the file, and returns the sink that writes the rest.
const IrSink *backend_begin(Buffer *assembly, Origins *origins);
