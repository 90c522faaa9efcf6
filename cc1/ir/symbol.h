// Symbols and static data: the parts of the IR that outlive any one function.
#pragma once

#include "cc1/options.h"
#include "lib/base/text.h"

typedef uint32_t SiteId; // a place that is checked at run time, or 0: see cc1/instrument/sites.h

typedef enum IrLinkage {
    LINK_PRIVATE, // an assembler label such as .LC0, which the object file does not list
    LINK_LOCAL,
    LINK_GLOBAL,
    LINK_WEAK,
} IrLinkage;

// What a function is known to do, from its attributes or from its body.
typedef enum IrEffect {
    EFFECT_NO_RETURN = 1,
    EFFECT_RETURNS_TWICE = 2,
    EFFECT_NO_WRITES = 4, // attribute pure
    EFFECT_NO_READS = 8,  // with NO_WRITES, attribute const
    EFFECT_COLD = 16,
    EFFECT_FRESH_MEMORY = 32, // attribute malloc
    EFFECT_ONLY_ERRNO = 64,   // it returns, and touches no memory but errno
} IrEffect;
typedef uint8_t IrEffects;

// At -O0 each function is written before the next is read, so these fields may change after a use.
// A symbol that is not yet `is_defined` is reached in a way that stays right if it becomes so.
typedef struct IrSymbol {
    const char *name; // as the linker sees it
    IrLinkage linkage;
    Visibility visibility;
    TlsModel tls_model; // the slowest that may be used
    IrEffects effects;
    bool is_function;
    bool is_thread_local;
    bool is_defined;
    bool is_declared_whole; // an object whose definition, wherever it is, cannot exceed `size`
    bool is_common;
    bool stores_zeros;           // it does not go in .bss
    bool is_constant;            // nothing ever writes to it
    bool has_asm_name;           // so C may know it by several names
    bool is_kept;                // attribute used, a constructor, or the like: never remove it
    bool is_retained;            // attribute retain: the linker must not remove it either
    bool is_library_function;    // has the meaning that C gives to its name
    bool has_plain_call;         // one that was made before any attribute always_inline
    bool never_inline;           // attribute noinline or noipa
    bool is_opaque;              // attribute noipa: callers learn nothing from its body
    bool needs_executable_stack; // a function that trampolines jump to
    uint32_t alignment;          // 0 for a function that asks for none
    uint64_t size;               // of an object; 0 if unknown
    const char *section;         // NULL for the usual one
    SiteId site;                 // under -fsanitize=address, the definition of an object

    struct IrSymbol *alias_of; // what it is another name for; for an ifunc, the resolver
    bool is_ifunc;
    bool is_weak_reference; // attribute weakref, to alias_of
    bool is_former_name;    // such a reference that stands for the uses before an asm name
    const VersionedName *versions;

    // For the place of an object among the others. The code counts on none of it.
    uint32_t location;            // of its definition; 0 if the compiler made it up
    uint32_t preferred_alignment; // 0, or more than `alignment`
    bool is_in_function;

    // For the linker's messages.
    uint32_t first_use;                // a Location, or 0
    const struct IrSymbol *first_user; // NULL if that use is in an initialiser

    // For the optimiser, which keeps the whole file.
    struct IrFunction *function;
    struct IrData *data;
    uint32_t mentions; // in the code and data that may yet be written
    bool is_unshared;  // an object that no pointer can reach except through its name
    bool is_unchanged; // an unshared object that nothing stores to

    uint32_t index; // in order of creation, from 0

    // For the writer of the assembly. These must come last: see cc1/relay/parcel.c.
    bool is_referenced;
    bool is_written;
    bool needs_quotes; // the assembler would not take the bare name for a symbol
    IrLinkage written_linkage;
    Visibility written_visibility;
    uint32_t name_length;
} IrSymbol;

// Whether no other file can name it.
static inline bool ir_symbol_is_internal(const IrSymbol *symbol) {
    return symbol->linkage == LINK_PRIVATE || symbol->linkage == LINK_LOCAL;
}

typedef enum IrPieceKind {
    PIECE_INTEGER,    // `integer`, in 1, 2, 4 or 8 bytes; floating values are given by their bits
    PIECE_BYTES,      // `size` bytes of text
    PIECE_ADDRESS,    // `symbol` + `integer`
    PIECE_DIFFERENCE, // `symbol` - `minus` + `integer`, of two labels
    PIECE_REPEATED,   // the 8 bytes of `integer`, over and over
} IrPieceKind;

typedef struct IrPiece {
    IrPieceKind kind;
    uint64_t offset, size;
    int64_t integer;
    union {
        const char *bytes;
        IrSymbol *symbol;
    };
    IrSymbol *minus;
    bool is_optional; // an address that does not keep its function: 0 if that has not been written
} IrPiece;

// The contents of a static object. The pieces are sorted and disjoint, and the rest is zero.
typedef struct IrData {
    IrSymbol *symbol;
    IrPiece *pieces;
    size_t piece_count;
    bool is_string; // a literal, whose address does not matter
    // For -fsanitize=address: unused bytes on either side, and a second name or NULL.
    uint32_t margin_before, margin_after;
    IrSymbol *label;
} IrData;

typedef VECTOR(IrSymbol *) IrSymbols;

// Every symbol so far, by index.
extern IrSymbols ir_symbols;

// The name is copied. Making two symbols of one name is the caller's mistake.
IrSymbol *ir_new_symbol(Text name, IrLinkage linkage);

// The one symbol that has this name for the linker. It is global until told otherwise.
IrSymbol *ir_named_symbol(const char *name);

// Gives a symbol another name for the linker, and frees its old one. False if the new is taken.
bool ir_rename_symbol(IrSymbol *symbol, const char *name);

// A private symbol with a new name: the prefix, then a number.
enum { IR_LONGEST_PREFIX = 16 }; // with its NUL
IrSymbol *ir_new_private_symbol(const char *prefix);

// The same for the back end, whose labels are numbered apart and are not among ir_symbols.
IrSymbol *ir_new_late_label(const char *prefix);

// A function of libc or of the runtime library that generated code calls, such as memcpy.
IrSymbol *ir_runtime_function(const char *name);
IrSymbol *ir_runtime_object(const char *name);

// While a thread has this on, those two give it stand-ins, which have the right name but know
// nothing of the file's declarations. Crediting marks the true symbols as used.
void ir_use_stand_ins(bool is_on);
void ir_credit_stand_ins(void);

// From now on that function has another name for the linker. Both strings must last.
void ir_rename_runtime_function(const char *name, const char *link_name);
const char *ir_runtime_name(const char *name);

// Whether the symbol is sure to be in the executable or library that this code is part of, so
// that its distance from the code is fixed at link time.
bool ir_symbol_is_near(const IrSymbol *symbol);

bool ir_data_is_writable(const IrData *data);
