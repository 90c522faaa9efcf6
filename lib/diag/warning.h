// Which warnings the user wants, and which of them are errors. The table is warnings.def.
//
// As in gcc, the particular beats the general whatever the order: -Wno-switch holds against a
// later -Wall, and -Wno-error=switch against -Werror.
#pragma once

#include "lib/diag/diag.h"
#include "lib/diag/warning_names.h"

typedef enum Warning {
#define WARNING(id, ...) WARNING_##id,
#include "lib/diag/warnings.def"
#undef WARNING
    WARNING_COUNT,
    // Enabled if any warning is that is off by default. One test then spares a plain build many.
    ANY_OPTIONAL_WARNING = WARNING_COUNT
} Warning;

// Takes -w, -pedantic, -pedantic-errors and every -W option, except for -Wa, -Wl, and -Wp, with
// their commas. False for any other argument. A name or a value that gcc 12 would refuse is an
// error.
bool warning_take_option(const char *argument);

// The NAME of -WNAME, -Wno-NAME, -Werror=NAME or -Wno-error=NAME.
const char *warning_name_in(const char *argument);

// As warning_name_standing, with our own names added.
NameStanding warning_standing(const char *name, bool needs_value);

// Whether the name turns on any check that we make.
bool warning_is_made(const char *name);

// Checks ask this before they do any work, so it is only a look into a table.
static inline bool warning_is_enabled(Warning warning) {
    extern const bool *enabled_warnings;
    return enabled_warnings[warning];
}

// The N of -WNAME=N; `usual` if it was turned on in another way; 0 if it is off.
unsigned warning_level(Warning warning, unsigned usual);

bool warning_was_named(Warning warning); // and not just turned on with a group or a family
bool warning_all_are_errors(void);

// While this is set, what is reported is more than gcc would see, so it is treated as OUR_OWN.
void warning_set_beyond_gcc(bool is_beyond);

// Reports it as a warning or an error, or not at all, and says whether it did: only then should
// notes follow. Keeping system headers quiet is the caller's job.
COLD bool warning_report_list(Warning warning, const Place *place, const char *format,
                              va_list arguments);

// #pragma GCC diagnostic ACTION OPTION, where the action is push, pop, ignored, warning or error,
// and the option is like "-Wswitch" or NULL. False if it is not well formed.
bool warning_take_pragma(const char *action, const char *option);

// The settings in force, which never change once they are handed out. Keep them with a
// declaration, and put them back for a warning that is only decided later.
typedef struct WarningState WarningState;
const WarningState *warning_state(void);
void warning_set_state(const WarningState *state);

// The size in an option such as -Wframe-larger-than=SIZE, or UINT64_MAX if none was given.
uint64_t warning_limit(const WarningState *state, Warning warning);
