// A set of switches that has a default, but in which what the user has stated wins, whichever came
// first: -fno-omit-frame-pointer -O2 keeps the frame pointer.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Choices {
    uint32_t chosen, stated; // a bit for each switch
} Choices;

static inline void choices_state(Choices *choices, uint32_t bits, bool is_on) {
    choices->stated |= bits;
    choices->chosen = is_on ? choices->chosen | bits : choices->chosen & ~bits;
}

static inline void choices_set_default(Choices *choices, uint32_t bits) {
    choices->chosen = (choices->chosen & choices->stated) | (bits & ~choices->stated);
}
