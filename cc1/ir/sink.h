// Where lowering sends what it makes. At -O0 each thing goes at once to the writer of assembly,
// unless it must wait for an always_inline body. Otherwise the sink is the optimiser, which keeps
// everything until the end and then sends what is left on to the writer.
#pragma once

#include "cc1/ir/ir.h"

enum { DEFAULT_PRIORITY = 65535 };

// A sink may change what it is given, and copies what it keeps: the caller uses the memory again.
typedef struct IrSink {
    void (*function)(IrFunction *function);
    void (*data)(IrData *data);
    void (*assembly)(Text text); // an asm declaration outside any function
    void (*constructor)(IrSymbol *function, unsigned priority, bool is_destructor);
    // Called last, once every symbol's fields are final. Aliases are written then.
    void (*finish)(void);
} IrSink;
