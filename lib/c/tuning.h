// The options of gcc's that mini takes and drops, since they cannot change what a program does.
// tuning.def lists them by their whole names, so that a made-up one is not among them.
#pragma once

#include "lib/base/text.h"
#include "lib/target/target.h"

typedef struct Tuning {
    const char *name;
    const char *values; // that may follow the name, parted by bars; NULL if none may
    bool takes_several; // values, with commas between
    bool has_opposite;  // -fno-NAME, for -fNAME
} Tuning;

// Each list ends with a row that has no name. The -m options are an architecture's own.
extern const Tuning general_tunings[];
extern const Tuning *const machine_tunings[ARCHITECTURE_COUNT];

// The row with the option's name, whatever its value, or NULL.
const Tuning *tuning_find(const Target *target, const char *option);

// Whether the value is one of these alternatives. The alternative NUMBER stands for any number,
// NUMBERS for several with colons between, and ANYTHING for what it says.
bool tuning_value_fits(Text value, const char *alternatives);

bool is_tuning_option(const Target *target, const char *option);
