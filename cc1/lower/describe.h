// What lowering tells the debug information about the program's functions and variables.
//
// Types and static symbols last as long as the compiler does, and are looked at only when the file
// ends. An automatic variable dies with its function's tree, perhaps long before the optimiser lets
// the code be written, so what matters about it is copied here.
#pragma once

#include "cc1/ir/symbol.h"
#include "cc1/registers.h"
#include "cc1/sema/symbol.h"

// Where an entry was written in .debug_info, or 0 until it is.
typedef uint32_t EntryOffset;

typedef struct DebugVariable {
    const char *name; // NULL for a hidden variable
    Type *type;
    const IrSymbol *storage; // NULL unless it is static
    Location location;
    bool is_parameter, is_external;
    Register arrival;    // where a parameter is on entry, if that is one register
    bool is_length;      // of a variable length array, whose type refers to this variable's entry
    EntryOffset entry;   // only if it is a length
    uint32_t file, line; // of `location`, once they have been looked up
} DebugVariable;

typedef struct DebugLabel {
    const char *name;
    Location location;
    uint32_t position; // the label stands before the first code with this position or a later one
    uint32_t address;  // a CodeLabel, once that code has been written
} DebugLabel;

typedef struct DebugFunction {
    const Symbol *symbol;
    VECTOR(DebugLabel) labels;  // in order; only at -O0, where the code keeps that order
    uint32_t position_count;    // its own; any later ones are in code that was inlined
    EntryOffset abstract_entry; // which the places where it was inlined refer to
    bool was_inlined;
} DebugFunction;

DebugFunction *describe_function(const Symbol *function);

// `storage` is NULL for an automatic variable.
DebugVariable *describe_local(Symbol *variable, const IrSymbol *storage);

// An object at file scope, whether it is defined here or only used.
void describe_global(Symbol *variable, const IrSymbol *storage);

// A type that may be in use though no variable has it: an enum, which counts if one of its
// enumerators was named, or the type of a cast.
void describe_type(Type *type);

// ---- For the writer

typedef VECTOR(DebugVariable *) DebugVariables;
typedef VECTOR(Type *) DebugTypes;
extern DebugVariables described_globals;
extern DebugTypes described_types;

// The hidden variable that holds an array's variable length, or NULL if that was never described.
DebugVariable *described_length(const Type *array);
