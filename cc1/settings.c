// The spellings of the settings, which are the same on the command line and in `optimize`.
#include "cc1/settings.h"

#include "lib/base/text.h"
#include "lib/diag/diag.h"

#include <stdlib.h>

static const struct {
    const char *option;
    StackProtection protection;
} protections[] = {
    {"-fno-stack-protector", PROTECT_NONE}, {"-fstack-protector-explicit", PROTECT_EXPLICIT},
    {"-fstack-protector", PROTECT_BUFFERS}, {"-fstack-protector-strong", PROTECT_STRONG},
    {"-fstack-protector-all", PROTECT_ALL},
};

// Each is written -fNAME or -fno-NAME.
static const struct {
    const char *name;
    Liberty liberty;
    bool grants; // which is what -fNAME does
} switches[] = {
    {"delete-null-pointer-checks", MAY_ASSUME_NOT_NULL, true},
    {"inline", MAY_INLINE, true},
    {"jump-tables", MAY_TABULATE_JUMPS, true},
    {"omit-frame-pointer", MAY_OMIT_FRAME_POINTER, true},
    {"optimize-sibling-calls", MAY_JUMP_TO_CALLEES, true},
    {"plt", MAY_CALL_THROUGH_PLT, true},
    {"stack-clash-protection", MAY_SKIP_STACK_PAGES, false},
    {"store-merging", MAY_MERGE_STORES, true},
    {"strict-overflow", MAY_ASSUME_NO_OVERFLOW, true},
    {"tree-dse", MAY_REMOVE_STORES, true},
    {"tree-loop-distribute-patterns", MAY_CALL_FOR_LOOPS, true},
    {"tree-loop-vectorize", MAY_VECTORIZE, true},
    {"tree-switch-conversion", MAY_TABULATE_VALUES, true},
    {"tree-vectorize", MAY_VECTORIZE, true},
    {"wrapv", MAY_ASSUME_NO_OVERFLOW, false},
};

Settings default_settings(const Target *target) {
    uint32_t baseline = processor_of(target)->baseline;
    return (Settings){.liberties.chosen = ~(MAY_OMIT_FRAME_POINTER | MAY_JUMP_TO_CALLEES),
                      .features.chosen = baseline,
                      .used_features = baseline};
}

static bool take_level(Settings *settings, const char *option) {
    if (!optimization_take_option(&settings->optimization, option))
        return false;
    uint32_t withheld = (settings->optimization == OPTIMIZE_NONE ? MAY_OMIT_FRAME_POINTER : 0) |
                        (settings->optimization < OPTIMIZE_SIZE ? MAY_JUMP_TO_CALLEES : 0);
    choices_set_default(&settings->liberties, ~withheld);
    return true;
}

static bool take_protection(Settings *settings, const char *option) {
    for (size_t i = 0; i < COUNT_OF(protections); i++) {
        if (string_equal(option, protections[i].option)) {
            settings->stack_protection = protections[i].protection;
            return true;
        }
    }
    return false;
}

static bool take_switch(Settings *settings, const char *option) {
    if (!starts_with(option, "-f"))
        return false;
    bool is_negated = starts_with(option, "-fno-");
    const char *name = option + strlen(is_negated ? "-fno-" : "-f");
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (string_equal(name, switches[i].name)) {
            choices_state(&settings->liberties, switches[i].liberty,
                          switches[i].grants != is_negated);
            return true;
        }
    }
    return false;
}

// As in gcc, N is rounded up to a power of two. What may follow it only asks for less padding.
static bool take_alignment(Settings *settings, const char *option) {
    enum { LARGEST = 1 << 16 };
    static const char prefix[] = "-falign-functions=";
    if (string_equal(option, "-fno-align-functions")) {
        settings->function_alignment = 0;
        return true;
    }
    if (!starts_with(option, prefix))
        return false;
    const char *value = option + strlen(prefix);
    char *end;
    unsigned long wanted = strtoul(value, &end, 10);
    if (end == value || (*end && *end != ':') || wanted > LARGEST)
        fatal("%s needs a number from 0 to %d, not '%s'", prefix, LARGEST, value);
    settings->function_alignment = 1;
    while (settings->function_alignment < wanted)
        settings->function_alignment *= 2;
    return true;
}

bool settings_take_option(Settings *settings, const char *option) {
    return take_level(settings, option) || take_protection(settings, option) ||
           take_switch(settings, option) || take_alignment(settings, option);
}

bool settings_allow_inlining(const Settings *caller, const Settings *callee) {
    if (!settings_allow(caller, MAY_INLINE) || caller->optimization <= OPTIMIZE_DEBUG)
        return false;
    uint32_t forbidden = callee->liberties.stated & ~callee->liberties.chosen;
    bool has_same_registers =
        !((caller->features.chosen ^ callee->features.chosen) & caller->used_features);
    return callee->optimization > OPTIMIZE_DEBUG && has_same_registers &&
           !(caller->liberties.chosen & forbidden) &&
           caller->stack_protection == callee->stack_protection;
}
