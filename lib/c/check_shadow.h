// What the compiler and the runtime library agree on for -fsanitize=address.
//
// Every aligned run of 8 bytes, a granule, has one byte of shadow, at address / 8 plus an offset
// that the target chooses. That byte says how much of the granule the program may touch:
//
//     char name[11];      | margin | margin | name[0..7] | name[8..10] | margin |
//     its shadow              f1       f1         00           03          f2
//
// 0 means all of it, 1 to 7 that many bytes from its start, and a Poison none. Each object has
// margins of poison, so an access that runs off it is seen by looking at one byte.
#pragma once

#include "lib/c/check_site.h"

enum { GRANULE_SHIFT = 3, GRANULE = 1 << GRANULE_SHIFT };

// Why a granule may not be touched. All have the top bit set, so as signed bytes they are less than
// any offset into a granule.
typedef enum Poison {
    POISON_NULL = 0xf0,
    POISON_FRAME_START = 0xf1, // its first word points to the frame's list of GuardedObjects
    POISON_FRAME = 0xf2,
    POISON_ALLOCA_START = 0xf3, // it ends with a GuardedObject
    POISON_ALLOCA = 0xf4,
    POISON_RETURNED = 0xf5,
    POISON_BY_USER = 0xf7,
    POISON_OUT_OF_SCOPE = 0xf8,
    POISON_STATIC = 0xf9,
    POISON_HEAP = 0xfa,
    POISON_FREED = 0xfd,
} Poison;

// The `kind` of a site of CHECK_ADDRESS.
typedef enum AddressSiteKind {
    // An access of `detail` bytes. These two are bits.
    ACCESS_WRITES = 1,
    ACCESS_AT_END = 2, // the address that is tested is that of its last byte
    // The declaration of `name`. `detail` is the size of an element, or 0 if it is not an array.
    SITE_OBJECT = 4,
    // An index into the member `name`, which has `detail` elements.
    SITE_MEMBER_INDEX,
    // A call of the library function that `type` names. If `detail` is not 0, one argument points
    // into the member `name`, which has that many bytes left; its number is added to the kind.
    SITE_CALL = 8,
    SITE_CALL_ARGUMENTS = 16,
    SITE_WITHIN_MEMBER = 32, // is added if `detail` counts from what __mini_note_member was given
    SITE_IN_FAST_CODE = 64,  // is added to the kind of a call, at -O2
} AddressSiteKind;

// A list of these ends with one whose `start` is 0. In a frame's, `start` is an offset.
typedef struct GuardedObject {
    uintptr_t start, size;
    const CheckSite *site; // NULL for a string literal
} GuardedObject;

// Before the first variable of a frame, before an alloca, and before a named static object.
enum { FRONT_MARGIN = 32 };

// The bytes from the end of an object to the end of its margin, which is a multiple of 16 from its
// start. A larger object gets more, since its overruns tend to be longer.
static inline uint64_t margin_after(uint64_t size) {
    uint64_t least = size <= 8 ? 16 : size <= 128 ? 32 : size <= 1024 ? 64 : 256;
    return least + (-size & 15);
}

// Frames up to this size can be lent by the runtime, so that they outlast their function.
enum { SMALLEST_LENT_FRAME = 64, LARGEST_LENT_FRAME = 32768 };
