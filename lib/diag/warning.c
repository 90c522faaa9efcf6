// A warning is on if it was asked for by name, or else if one of its groups is: -Wall, -Wextra,
// -pedantic, or those that are on by default. A pragma makes a new copy of the settings.
#include "lib/diag/warning.h"

#include "lib/base/spelling.h"
#include "lib/base/vector.h"

enum {
    ON_BY_NAME = 0,
    ON_BY_DEFAULT = 1,
    ON_WITH_ALL = 2,
    ON_WITH_EXTRA = 4,
    ON_WITH_PEDANTIC = 8,
    REQUIRED = 16,
};

static const struct {
    const char *name;
    unsigned traits;
    const char *family;
} table[] = {
#define WARNING(id, ...) {__VA_ARGS__},
#include "lib/diag/warnings.def"
#undef WARNING
};

static const struct {
    const char *name;
    unsigned group;
} groups[] = {{"all", ON_WITH_ALL}, {"extra", ON_WITH_EXTRA}, {"pedantic", ON_WITH_PEDANTIC}};

typedef enum Choice { UNSAID, NO, YES } Choice;

typedef struct Setting {
    uint8_t enabled, is_error; // each a Choice
    bool is_named;             // set by its own name, which its family cannot undo
} Setting;

struct WarningState {
    unsigned groups;
    Setting settings[WARNING_COUNT];
};

static WarningState command_line = {.groups = ON_BY_DEFAULT};
static const WarningState *current = &command_line;
static VECTOR(const WarningState *) pushed;
static bool all_silenced, all_are_errors, required_are_errors;

static bool is_named(const char *candidate, Text name) {
    return candidate && text_is(name, candidate);
}

// What an option or a pragma asks for.
typedef struct Change {
    Choice enabled, is_error;
    bool overrides_names; // as a pragma does, and an option does not
} Change;

static void change_setting(Setting *setting, Change change) {
    if (change.enabled)
        setting->enabled = change.enabled;
    if (change.is_error)
        setting->is_error = change.is_error;
}

static unsigned group_named(Text name) {
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (text_is(name, groups[i].name))
            return groups[i].group;
    return 0;
}

// `name` may be a warning, a family or a group, and may end in a level, as "format=2" does.
static void apply(WarningState *state, const char *name, Change change) {
    Text stem = {name, strcspn(name, "=")};
    if (string_equal(name + stem.length, "=0"))
        change.enabled = NO;
    unsigned group = group_named(stem);
    if (change.enabled == YES)
        state->groups |= group;
    if (change.enabled == NO)
        state->groups &= ~group;

    for (size_t i = 0; i < WARNING_COUNT; i++) {
        Setting *setting = &state->settings[i];
        if (is_named(table[i].name, stem)) {
            change_setting(setting, change);
            setting->is_named |= change.enabled != UNSAID;
        } else if (is_named(table[i].family, stem) &&
                   (change.overrides_names || !setting->is_named)) {
            change_setting(setting, change);
        } else if (table[i].traits & group) {
            change_setting(setting, (Change){.is_error = change.is_error});
        }
    }
}

static void take_named_option(const char *name) {
    static const struct {
        const char *prefix;
        Change change;
    } forms[] = {
        {"error=", {.enabled = YES, .is_error = YES}},
        {"error-", {.enabled = YES, .is_error = YES}},
        {"no-error=", {.is_error = NO}},
        {"no-", {.enabled = NO}},
        {"", {.enabled = YES}},
    };
    size_t i = 0;
    while (!starts_with(name, forms[i].prefix))
        i++;
    apply(&command_line, name + strlen(forms[i].prefix), forms[i].change);
}

bool warning_take_option(const char *argument) {
    if (string_equal(argument, "-w")) {
        all_silenced = true;
    } else if (string_equal(argument, "-pedantic") || string_equal(argument, "-pedantic-errors")) {
        required_are_errors |= ends_with(argument, "errors");
        take_named_option("pedantic");
    } else if (string_equal(argument, "-Werror") || string_equal(argument, "-Wno-error")) {
        all_are_errors = string_equal(argument, "-Werror");
    } else if (string_equal(argument, "-W")) {
        take_named_option("extra");
    } else if (starts_with(argument, "-W") && argument[3] != ',') {
        take_named_option(argument + 2);
    } else {
        return false;
    }
    return true;
}

static void consider_name(Text name, const char *candidate, const char **best, size_t *least) {
    size_t distance = candidate ? edit_distance(name, text_of(candidate)) : SIZE_MAX;
    if (distance < *least) {
        *best = candidate;
        *least = distance;
    }
}

const char *warning_meant_by(const char *argument) {
    Text name = {argument + strlen("-W"), strcspn(argument + strlen("-W"), "=")};
    const char *best = NULL;
    size_t least = 2; // gcc has many more warnings, and some are only two letters from ours
    consider_name(name, "error", &best, &least);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        consider_name(name, groups[i].name, &best, &least);
    for (size_t i = 0; i < WARNING_COUNT && least && !starts_with(name.bytes, "no-"); i++) {
        consider_name(name, table[i].name, &best, &least);
        consider_name(name, table[i].family, &best, &least);
    }
    return least ? best : NULL;
}

bool warning_is_enabled(Warning warning) {
    Choice choice = current->settings[warning].enabled;
    return !all_silenced && (choice ? choice == YES : table[warning].traits & current->groups);
}

bool warning_report_list(Warning warning, const Place *place, const char *format,
                         va_list arguments) {
    if (!warning_is_enabled(warning))
        return false;
    Choice choice = current->settings[warning].is_error;
    bool is_promoted = choice ? choice == YES : all_are_errors;
    bool is_required = required_are_errors && (table[warning].traits & REQUIRED) && choice != NO;
    const char *name = table[warning].name;
    char *option = name          ? format_string(is_promoted ? "-Werror=%s" : "-W%s", name)
                   : is_promoted ? format_string("-Werror")
                                 : NULL;
    diag_report_list(is_promoted || is_required ? SEVERITY_ERROR : SEVERITY_WARNING, place, option,
                     format, arguments);
    free(option);
    return true;
}

bool warning_take_pragma(const char *action, const char *option) {
    if (string_equal(action, "push")) {
        VECTOR_PUSH(pushed, current);
        return true;
    }
    if (string_equal(action, "pop")) {
        current = pushed.count ? VECTOR_POP(pushed) : &command_line;
        return true;
    }
    bool is_ignored = string_equal(action, "ignored"), is_error = string_equal(action, "error");
    if (!(is_ignored || is_error || string_equal(action, "warning")))
        return false;
    if (!option || !starts_with(option, "-W"))
        return false;
    WarningState *state = allocate(sizeof *state);
    *state = *current;
    apply(state, option + strlen("-W"),
          (Change){is_ignored ? NO : YES, is_error ? YES : NO, .overrides_names = true});
    current = state;
    return true;
}

const WarningState *warning_state(void) {
    return current;
}

void warning_set_state(const WarningState *state) {
    current = state;
}
