// An object from gcc -flto holds the compiler's own form of the code, and its ELF symbol table says
// next to nothing. The real symbols are in a section of their own. GNU's tools load a plugin to
// read it; the format is simple enough to read directly.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/vector.h"

typedef enum LtoKind {
    LTO_DEFINED,
    LTO_WEAK,
    LTO_UNDEFINED,
    LTO_WEAK_UNDEFINED,
    LTO_COMMON,
} LtoKind;

typedef struct LtoSymbol {
    const char *name;
    LtoKind kind;
    bool is_variable, is_zeroed;
} LtoSymbol;

typedef VECTOR(LtoSymbol) LtoSymbols;

// False if the object has no such symbols. Damage is reported.
bool lto_symbols_load(LtoSymbols *symbols, const Object *object);
