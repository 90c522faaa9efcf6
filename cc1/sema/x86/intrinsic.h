// The intrinsics of <immintrin.h>: some thousands of functions, most of which are one instruction.
//
// No header declares them. When a program names one, the name is looked for in intrinsics.def,
// whose rows are patterns. The row that fits gives a prototype, which the front end checks calls
// against, and a body, which cc1/lower/x86/intrinsic.c turns into IR at each call.
#pragma once

#include "cc1/sema/ast.h"
#include "lib/base/buffer.h"

// What the end of a name, such as epu8 or ps, says about the elements.
typedef struct Lane {
    const char *word;
    uint8_t size;
    char kind;             // s or u for an integer, f for a floating number
    uint8_t shape;         // a LaneShape
    const char *suffix;    // of a mnemonic
    const char *converted; // in that of a conversion
} Lane;

typedef enum LaneShape {
    SHAPE_PACKED,
    SHAPE_SCALAR,  // only the lowest element counts
    SHAPE_MMX,     // the vector has eight bytes
    SHAPE_GENERAL, // there is no vector
} LaneShape;

typedef enum Masking { UNMASKED, MERGING, ZEROING } Masking;

typedef struct Intrinsic {
    const char *name;
    const char *prototype; // a letter for the result, and one for each parameter
    const char *body;
    const char *plain_body; // of operations that the optimiser understands; or NULL
    const Lane *lane, *second_lane;
    unsigned width; // in bytes, of its widest vector
    FeatureSet needs;
    bool is_commutative, has_effects;
    bool has_rounding, has_exception_control; // either is in the last parameter
    Masking masking;
    int mask_index, source_index; // of the parameters that masking adds, or -1
} Intrinsic;

enum { MOST_INTRINSIC_PARAMETERS = 64 };

// ---- intrinsic_names.c

// NULL if there is none.
const Intrinsic *find_intrinsic(const char *name);

// "_mm", "_mm256" or "_mm512".
const char *intrinsic_prefix(unsigned width);

void visit_intrinsics(void visit(const Intrinsic *, void *context), void *context);

// ---- intrinsic_types.c

// What a letter of a prototype or a cast stands for.
Type *intrinsic_type(const Intrinsic *intrinsic, char letter);

// NULL if the name is not an intrinsic's.
Symbol *new_intrinsic_symbol(Name *name);

// Gives an undeclared name its meaning, if it is an intrinsic's.
bool declare_if_intrinsic(Name *name);

// For a call of an undeclared name that only an intrinsic would have. Nothing else could define it.
bool report_if_missing_intrinsic(const Name *name, Location location);

// For -fdump-intrinsics: a line for each, with its prototype and the options that it needs.
void put_intrinsics(Buffer *out);

// ---- intrinsic_functions.c

// The function that an intrinsic's name stands for where no call follows. It has no body at first.
Symbol *stand_in_for(const Symbol *intrinsic, Location location);
Function *build_stand_in(Symbol *symbol);
void use_stand_in(Symbol *symbol, Range range); // as its address is taken

// If the function that is bound is only an intrinsic declared again, binds the intrinsic instead.
void prefer_intrinsic(struct Binding *binding);
