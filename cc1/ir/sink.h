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

// The writer may be behind, on a thread of its own. This returns when it has written all that it
// was given. Call it before asking what has been written, before changing an option that the writer
// reads, and with `is_last` when the file has been read, which lets the writer's messages out.
typedef void CatchUp(bool is_last);
