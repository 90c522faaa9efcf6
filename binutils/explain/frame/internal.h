// What the files of frame/ ask of each other, in the order that frames.c calls them.
#pragma once

#include "binutils/explain/build/build.h"
#include "binutils/explain/frame/frame.h"
#include "lib/base/buffer.h"

#include <elfutils/libdw.h>

// Nothing on a real stack is larger, so a damaged file cannot make a sum overflow.
#define LARGEST_DISTANCE ((int64_t)1 << 36)

static inline int64_t offset_plus(int64_t offset, int64_t distance) {
    bool is_sane = distance > -LARGEST_DISTANCE && distance < LARGEST_DISTANCE;
    return offset != UNKNOWN_OFFSET && is_sane ? offset + distance : UNKNOWN_OFFSET;
}

static inline bool is_in_aligned_zone(int64_t offset) {
    return offset < ALIGNED_ZONE / 2;
}

// .eh_frame and .debug_frame. Either may be NULL.
typedef struct Unwinding {
    Dwarf_CFI *tables[2];
} Unwinding;

// walk.c: the instructions, the pointers, and the slots of the return address, saved registers and
// canary.
void walk_code(const Frames *frames, const Unwinding *unwinding, Frame *frame);

// variables.c
void place_variables(const Frames *frames, Frame *frame, Dwarf_Die *function);

// types.c
const char *entry_name(Dwarf_Die *entry); // or NULL
char *show_declaration(Dwarf_Die *variable);
uint64_t size_of_variable(Dwarf_Die *variable); // 0 if it is not constant
void list_members(Slot *slot, Dwarf_Die *variable);

// slots.c: the slots that nothing names, and the uses of all.
void complete_slots(const Frames *frames, Frame *frame);

// words.c
const char *show_register(const Frames *frames, uint64_t number);
