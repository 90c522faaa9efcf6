// Every option that the driver knows, and what becomes of it.
#pragma once

#include "driver/request.h"

typedef enum Form {
    FORM_FLAG,     // -c
    FORM_JOINED,   // -O2, -std=c11: the name is a prefix
    FORM_SEPARATE, // -Xlinker WORD
    FORM_EITHER,   // -Idir or -I dir
} Form;

typedef enum Destination {
    TO_CPP = 1 << STAGE_CPP,
    TO_CC1 = 1 << STAGE_CC1,
    TO_AS = 1 << STAGE_AS,
    TO_LD = 1 << STAGE_LD,
    TO_LISTING = 1 << STAGE_COUNT, // the preprocessor, if no stage reads its output
    TO_BOTH = TO_CPP | TO_CC1,
} Destination;

typedef enum Action {
    ACTION_PASS,       // send it to its destinations; with none, it is dropped
    ACTION_PASS_VALUE, // send only its value
    ACTION_PASS_LIST,  // send its value, split at commas
    ACTION_STOP,       // pass it, and run no stage after `stage`
    ACTION_CANCEL,     // take back from its destinations the options that start with `text`
    ACTION_ALIAS,      // it is another spelling of `text`
    ACTION_SUBSTITUTE, // `text` is the nearest that mini has; say so
    ACTION_REFUSE,     // `text` says why
    ACTION_PROCESSOR,  // pass it if the compiler can honour it
    ACTION_PARAMETER,
    ACTION_QUERY,
    ACTION_WARNING,
    ACTION_SILENCE,
    ACTION_LIBRARY,
    ACTION_OUTPUT,
    ACTION_LANGUAGE,
    ACTION_PREFIX,
    ACTION_LINKER,
    ACTION_SYSROOT,
    ACTION_LIBRARY_FOLDER,
    ACTION_DEBUG_PREFIX_MAP,
} Action;

typedef struct Option {
    const char *name;
    Form form;
    unsigned destinations;
    Action action;
    unsigned sets, clears; // switches
    Stage stage;
    const char *text; // when passing: the stages' spelling, if it differs
} Option;

// The row with the longest name that fits the argument, or NULL.
const Option *option_find(const char *argument);

// A new string that spells the supported option most like the argument, or NULL.
char *option_nearest(const char *argument);
