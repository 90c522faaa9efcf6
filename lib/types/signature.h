// A signature is a type of C, written as one word with its typedefs resolved: `(*Kc.)i` is
// `int (const char *, ...)`. Equal signatures are compatible types. Unequal ones may be too, as
// `int []` and `int [3]` are, and compare_signatures decides.
#pragma once

#include "lib/base/buffer.h"

// A larger type is written as SIGN_UNKNOWN, so a reader's work and depth are bounded.
enum { LONGEST_SIGNATURE = 1000 };

typedef enum Sign {
    SIGN_UNKNOWN = '?', // compatible with anything
    SIGN_POINTER = '*',
    SIGN_ARRAY = '[',    // [LENGTH]ELEMENT, or []ELEMENT
    SIGN_FUNCTION = '(', // (PARAMETERS)RESULT
    SIGN_TAGGED = '{',   // {s,TAG,SIZE,DIGEST}, the same with u, or {e,TAG}INTEGER
    SIGN_COMPLEX = 'C',
    SIGN_VECTOR = 'X',           // XLENGTH and the element
    SIGN_BIT_INT = 'B',          // BWIDTH
    SIGN_UNSIGNED_BIT_INT = 'U', // UWIDTH

    // In a list of parameters.
    SIGN_NO_PROTOTYPE = '-',   // alone
    SIGN_OLD_DEFINITION = '=', // first; the promoted parameters follow
    SIGN_VARIADIC = '.',       // last
} Sign;

// const, volatile, restrict and _Atomic, which stand before a type in this order.
#define QUALIFIER_SIGNS "KVRA"

// void, _Bool, the three chars, each other integer and its unsigned twin, and the floating types.
#define BASIC_SIGNS "vbcahstijlmxynoHfdegFDE"

// The digest of a struct or union is the sum of this over its members. `sign` is the first of the
// member's type, after any qualifiers and array lengths.
uint32_t member_digest(Text name, uint64_t offset_in_bits, char sign);

typedef enum DifferenceKind {
    DIFFERENCE_NONE,
    DIFFERENCE_TYPE,      // nothing more exact can be said
    DIFFERENCE_ARRAY,     // one is an array, and the other a pointer
    DIFFERENCE_MEMBERS,   // two definitions of one struct or union disagree
    DIFFERENCE_RESULT,    // of two functions
    DIFFERENCE_COUNT,     // of parameters
    DIFFERENCE_PARAMETER, // the one at `position`
    DIFFERENCE_PROTOTYPE, // one has no prototype, and the other cannot be called without
} DifferenceKind;

typedef struct Difference {
    DifferenceKind kind;
    unsigned position; // from 1
    Text parts[2];     // the signatures of whatever differs
} Difference;

// By the rules of C17 6.2.7, but for `const` and `restrict`. A signature that is not well formed
// differs from nothing.
Difference compare_signatures(Text first, Text second);

// Where `const` does matter: a file that takes an object for constant may keep a copy of it, and
// miss a change that is made elsewhere.
Difference compare_constancy(Text declared, Text defined);

// Writes the type as C does. False for one that is better shown by its declaration: a function, or
// a pointer to a function or an array.
bool put_signature_as_c(Buffer *out, Text signature);

// Writes a declaration of `name`. False unless the type is plain: a basic or tagged type, or a
// pointer to such; or an array of those; or a function with a prototype that takes and gives them.
bool put_declaration_as_c(Buffer *out, Text signature, Text name);
