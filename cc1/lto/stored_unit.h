// One translation unit, as its object holds it. The head lists the symbols. The body names them by
// their places in that list, so the reader can first replace each with the symbol that it turns out
// to mean in the whole program.
#pragma once

#include "cc1/lto/stream.h"
#include "cc1/opt/optimize.h"

typedef struct StoredUnit {
    Stream stream;
    Options options; // without those that are strings
    const char *source, *folder;
    Text directives; // for -g3: the preprocessed text, with only its markers and macros left
    VECTOR(Item) items;
    DebugVariables globals;
    DebugTypes types;
} StoredUnit;

// False if another build of the compiler wrote it, or it is for another target.
bool transfer_head(StoredUnit *unit);

// Whether this unit's definition of the symbol is the one to keep. A writer needs none.
typedef bool Wanted(const StoredUnit *unit, const IrSymbol *symbol);
void transfer_body(StoredUnit *unit, Wanted *is_wanted);
