// The options that may differ from one function to the next.
//
// The command line gives the file's settings. `#pragma GCC optimize` and `target`, and the
// attributes of those names, make changed copies for the functions that they cover. A record never
// changes once a function points to it, so every stage asks the function that it is working on, and
// the order in which functions are compiled does not matter.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Optimization {
    OPTIMIZE_NONE,  // -O0
    OPTIMIZE_DEBUG, // -Og
    OPTIMIZE_BASIC, // -O1
    OPTIMIZE_SIZE,  // -Os
    OPTIMIZE_SPEED, // -O2 and above
} Optimization;

typedef enum StackProtection {
    PROTECT_NONE,
    PROTECT_EXPLICIT, // functions with the stack_protect attribute
    PROTECT_BUFFERS,  // and those with alloca or a character array of 8 bytes or more
    PROTECT_STRONG,   // and those with any array, or a local whose address is taken
    PROTECT_ALL,
} StackProtection;

// Things that the compiler does unless the level is too low or an option forbids them.
typedef enum Liberty {
    MAY_ASSUME_NO_OVERFLOW = 1 << 0, // of signed arithmetic
    MAY_ASSUME_NOT_NULL = 1 << 1,    // of a symbol's address
    MAY_CALL_FOR_LOOPS = 1 << 2,     // replace one with memset or memcpy
    MAY_CALL_THROUGH_PLT = 1 << 3,
    MAY_INLINE = 1 << 4,
    MAY_JUMP_TO_CALLEES = 1 << 5, // make tail calls
    MAY_OMIT_FRAME_POINTER = 1 << 6,
    MAY_REMOVE_STORES = 1 << 7,
    MAY_SKIP_STACK_PAGES = 1 << 8, // grow the stack without touching each page
    MAY_TABULATE_JUMPS = 1 << 9,
    MAY_TABULATE_VALUES = 1 << 10, // replace a switch with a load from an array
    MAY_VECTORIZE = 1 << 11,
} Liberty;

// A set of bits that has a default, but in which what the user has stated wins, whichever came
// first: -fno-omit-frame-pointer -O2 keeps the frame pointer.
typedef struct Choices {
    uint32_t chosen, stated;
} Choices;

typedef struct Settings {
    Optimization optimization;
    Choices liberties;
    StackProtection stack_protection;
    unsigned function_alignment; // the least, from -falign-functions=N
} Settings;

#define DEFAULT_SETTINGS                                                                           \
    { .liberties.chosen = ~(MAY_OMIT_FRAME_POINTER | MAY_JUMP_TO_CALLEES) }

static inline bool settings_allow(const Settings *settings, Liberty liberty) {
    return settings->liberties.chosen & liberty;
}

// Takes an option such as -O2 or -fwrapv. False if it is not about these settings.
bool settings_take_option(Settings *settings, const char *option);

// Whether the callee's code would still get all that it asked for as a part of the caller.
bool settings_allow_inlining(const Settings *caller, const Settings *callee);
