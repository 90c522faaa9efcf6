// What the source promised about a load or a store, beyond its address. cc1/opt/analysis/promises.c
// explains what follows from each part.
//
// A tag is plain numbers that mean the same in every file. A field of 0 promises nothing, so an
// access that a pass builds afresh is safe. A copy of an access may keep its tag.
#pragma once

#include <stdint.h>

// The type of the lvalue, as coarsely as keeps real programs working: signs are left
// out, and `long` goes with `long long`.
typedef enum AccessKind {
    ACCESS_ANYTHING,
    ACCESS_MIXED,  // a member that has no one type: a bit-field, or a union of scalars
    ACCESS_BUFFER, // an element of a member that is an array of characters, and may hold anything
    ACCESS_INT8,   // a character that is a member or a variable, and so no part of anything else
    ACCESS_INT16,
    ACCESS_INT32,
    ACCESS_INT64,
    ACCESS_INT128,
    ACCESS_POINTER,
    ACCESS_FLOAT,
    ACCESS_DOUBLE,
} AccessKind;

enum {
    MEMBER_OFFSETS = 0x1FF0,    // a `member` up to this is 1 more than an offset, modulo this
    MEMBER_BIT_FIELD = 0x1FFE,  // any of them, since they share bytes
    MEMBER_OF_NOTHING = 0x1FFF, // a whole variable
    LARGEST_TAGGED_RECORD = (1 << 17) - 1,
    POINTEES = 63,       // the most that are told apart
    MOST_RESTRICTED = 6, // parameters of one function
};

typedef struct AccessTag {
    uint64_t member : 13; // where it lies in the innermost struct that the lvalue names
    uint64_t kind : 4;    // an AccessKind
    uint64_t pointee : 6; // a hash of what a pointer points to, unless that is void
    uint64_t record : 17; // the size of the outermost
    // A bit for each `restrict` parameter that the address is sure to be based on, or sure not to.
    uint64_t based : MOST_RESTRICTED, apart : MOST_RESTRICTED;
    // The same for an inlined body. They hold only as far as the nearest IR_RESTRICT_BOUND.
    uint64_t inlined_based : MOST_RESTRICTED, inlined_apart : MOST_RESTRICTED;
} AccessTag;

// The tag for one access that does the work of two.
static inline AccessTag meet_tags(AccessTag first, AccessTag second) {
    if (first.kind != second.kind || first.member != second.member) {
        if (first.kind != second.kind || first.kind <= ACCESS_BUFFER)
            first.kind = ACCESS_ANYTHING;
        first.member = 0;
    }
    if (first.pointee != second.pointee)
        first.pointee = 0;
    if (first.record != second.record)
        first.record = 0;
    first.based &= second.based;
    first.apart &= second.apart;
    first.inlined_based &= second.inlined_based;
    first.inlined_apart &= second.inlined_apart;
    return first;
}
