// The back end: IR goes in, and assembly text comes out.
#pragma once

#include "cc1/ir/sink.h"
#include "lib/base/buffer.h"
#include "lib/c/origin.h"
#include "lib/target/target.h"

// Comes before any other part of the compiler asks about the processor.
void choose_backend(const Target *target);

// Writes the start of the file, and returns the sink that writes the rest. `symbols` will by
// the end be all that the file knows of. Under -flto another file may follow, so whatever the back
// end remembers of this one, it must forget when that is finished.
const IrSink *backend_begin(Buffer *assembly, Origins *origins, const IrSymbols *symbols);
