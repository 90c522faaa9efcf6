// Every option that the driver knows, and what becomes of it.
#pragma once

#include "driver/request.h"
#include "lib/c/options.h"

typedef enum Action {
    ACTION_PASS,       // send it to its destinations; with none, it is dropped
    ACTION_PASS_VALUE, // send only its value
    ACTION_PASS_LIST,  // send its value, split at commas
    ACTION_STOP,       // pass it, and run no stage after `stage`
    ACTION_SHARED,     // pass it; it is a row of lib/c/options.def
    ACTION_UNDO,       // take back the earlier options that have its `id`
    ACTION_ALIAS,      // it is another spelling of `text`
    ACTION_SUBSTITUTE, // `text` is the nearest that mini has; say so
    ACTION_REFUSE,     // `text` says why
    ACTION_PROCESSOR,  // pass it if the compiler can honour it
    ACTION_CHECKS,     // pass it if lib/c/checks.h knows it
    ACTION_PARAMETER,
    ACTION_QUERY,
    ACTION_WARNING,
    ACTION_SILENCE,
    ACTION_LIBRARY,
    ACTION_OUTPUT,
    ACTION_LANGUAGE,
    ACTION_PREFIX,
    ACTION_LINKER,
    ACTION_LTO_JOBS,
    ACTION_SYSROOT,
    ACTION_LIBRARY_FOLDER,
} Action;

typedef struct Option {
    const char *name;
    OptionForm form;
    unsigned destinations;
    Action action;
    unsigned sets, clears; // switches
    Stage stage;
    const char *text; // when passing: the stages' spelling, if it differs
    OptionId id;
    int value;
} Option;

// The row with the longest name that fits the argument, or NULL.
const Option *option_find(const Target *target, const char *argument);

static inline bool option_takes_next_word(const Option *option, const char *argument) {
    return option->form == FORM_SEPARATE ||
           (option->form == FORM_EITHER && !argument[strlen(option->name)]);
}

// Those that are supported. A name that takes a value ends where the value starts.
Strings option_names(const Target *target);

// A new string that spells the supported option most like the argument, or NULL.
char *option_nearest(const Target *target, const char *argument);
