// A warning is on if it was asked for by name, or else if one of its groups is: -Wall, -Wextra,
// -pedantic, or those that are on by default. A pragma makes a new copy of the settings.
#include "lib/diag/warning.h"

#include "lib/base/vector.h"
#include "lib/diag/warning_names.h"

enum {
    ON_BY_NAME = 0,
    ON_BY_DEFAULT = 1,
    ON_WITH_ALL = 2,
    ON_WITH_EXTRA = 4,
    ON_WITH_PEDANTIC = 8,
    REQUIRED = 16,
    HAS_LIMIT = 32,
    OUR_OWN = 64,
    IN_UNUSED = 128,
    NEEDS_UNUSED = 256,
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
    uint8_t level;             // as in -Wformat-overflow=2, or 0 if none was given
    uint32_t least_excess;     // one more than its limit, or 0 if it has none
} Setting;

struct WarningState {
    unsigned groups;
    Setting settings[WARNING_COUNT];
    bool is_enabled[ANY_OPTIONAL_WARNING + 1]; // what the two above come to
};

static WarningState command_line = {.groups = ON_BY_DEFAULT,
                                    .is_enabled = {
#define WARNING(id, name, traits, family) ON_BY_DEFAULT &(traits),
#include "lib/diag/warnings.def"
#undef WARNING
                                    }};
static const WarningState *current = &command_line;
const bool *enabled_warnings = command_line.is_enabled;
static VECTOR(const WarningState *) pushed;
static bool all_silenced, all_are_errors, required_are_errors, is_beyond_gcc;

static bool is_named(const char *candidate, Text stem) {
    return candidate && stem.length && *candidate == *stem.bytes &&
           text_equal(warning_stem(candidate), stem);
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

// These look like a level of another warning, but are warnings of their own.
static bool is_form(const char *name) {
    return name && (starts_with(name, "shadow=") || starts_with(name, "cast-align="));
}

static const char *usual_spelling(const char *name) {
    static const struct {
        char other[24], usual[24];
    } spellings[] = {{"shadow=global", "shadow"},
                     {"shadow-local", "shadow=local"},
                     {"shadow-compatible-local", "shadow=compatible-local"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (string_equal(name, spellings[i].other))
            return spellings[i].usual;
    return name;
}

static bool names_row(const char *name, Text stem, Warning warning) {
    const char *own = table[warning].name;
    return is_named(own, stem) && (is_form(name) || is_form(own) ? string_equal(name, own) : true);
}

// A warning may be in a family that is itself in a larger one.
static bool names_family(Text stem, Warning warning) {
    return is_named(table[warning].family, stem) ||
           (table[warning].traits & IN_UNUSED && text_is(stem, "unused"));
}

// A family such as "format=2" takes in its members only at that level. An option for another level
// turns them off.
static Change change_through_family(const char *family, const char *name, Change change) {
    if (!strchr(family, '=') || string_equal(family, name) || change.enabled == NO)
        return change;
    return (Change){.enabled = change.enabled && !change.overrides_names ? NO : UNSAID};
}

static void settle(WarningState *state) {
    bool has_optional = false;
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        Choice choice = state->settings[i].enabled;
        if (!choice && table[i].traits & NEEDS_UNUSED && !state->is_enabled[WARNING_UNUSED])
            choice = NO;
        state->is_enabled[i] =
            !all_silenced && (choice ? choice == YES : table[i].traits & state->groups);
        has_optional |= state->is_enabled[i] && !(table[i].traits & ON_BY_DEFAULT);
    }
    state->is_enabled[ANY_OPTIONAL_WARNING] = has_optional;
}

// `name` may be a warning, a family or a group, and may end in a level or a limit, as "format=2"
// does.
static void apply(WarningState *state, const char *name, Change change) {
    name = usual_spelling(name);
    Text stem = warning_stem(name);
    const char *value = name + stem.length + (name[stem.length] == '=');
    bool is_off = string_equal(value, "0") || string_equal(value, "none");
    if (text_is(stem, "bidi-chars")) // whose levels are words
        value = strstr(value, "any") ? "2" : "1";
    unsigned group = group_named(stem);
    if (change.enabled == YES)
        state->groups |= group;
    if (change.enabled == NO)
        state->groups &= ~group;

    for (size_t i = 0; i < WARNING_COUNT; i++) {
        Setting *setting = &state->settings[i];
        Change own = change;
        if (is_off && !(table[i].traits & HAS_LIMIT))
            own.enabled = NO;
        if (names_row(name, stem, i)) {
            change_setting(setting, own);
            setting->is_named |= own.enabled != UNSAID;
            if (own.enabled == YES && *value >= '1' && *value <= '9')
                setting->level = *value - '0';
            uint64_t limit;
            if (table[i].traits & HAS_LIMIT && own.enabled == YES &&
                parse_warning_size(value, &limit))
                setting->least_excess = limit < UINT32_MAX ? limit + 1 : 0;
        } else if (names_family(stem, i) && (own.overrides_names || !setting->is_named)) {
            change_setting(setting, change_through_family(table[i].family, name, own));
        } else if (table[i].traits & group && !(table[i].traits & OUR_OWN)) {
            change_setting(setting, (Change){.is_error = own.is_error});
        }
    }
    settle(state);
}

bool warning_is_made(const char *name) {
    name = usual_spelling(name);
    Text stem = warning_stem(name);
    bool is_made = group_named(stem);
    for (size_t i = 0; i < WARNING_COUNT && !is_made; i++)
        is_made = names_row(name, stem, i) || names_family(stem, i);
    return is_made;
}

NameStanding warning_standing(const char *name, bool needs_value) {
    for (size_t i = 0; i < WARNING_COUNT; i++)
        if (table[i].traits & OUR_OWN && string_equal(name, table[i].name))
            return NAME_OF_C;
    return group_named(text_of(name)) ? NAME_OF_C : warning_name_standing(name, needs_value);
}

// Options.

typedef struct OptionForm {
    char prefix[16];
    Change change;
} OptionForm;

static const OptionForm *form_of(const char *argument) {
    static const OptionForm forms[] = {
        {"-Werror=", {.enabled = YES, .is_error = YES}},
        {"-Wno-error=", {.is_error = NO}},
        {"-Wno-", {.enabled = NO}},
        {"-W", {.enabled = YES}},
    };
    const OptionForm *form = forms;
    while (!starts_with(argument, form->prefix))
        form++;
    return form;
}

const char *warning_name_in(const char *argument) {
    return argument + strlen(form_of(argument)->prefix);
}

static void report_bad_name(const char *argument, const char *name, NameStanding standing) {
    Text stem = warning_stem(name), nearest = nearest_warning_name(name);
    if (standing == NAME_WITH_BAD_VALUE) {
        char *values = warning_values(name);
        report_error("'%s' is not valid: '-W%.*s=' takes %s", argument, TEXT_ARGUMENTS(stem),
                     values);
        free(values);
    } else if (nearest.length) {
        report_error("unrecognized command-line option '%s'; did you mean '%.*s%.*s'?", argument,
                     (int)(name - argument), argument, TEXT_ARGUMENTS(nearest));
    } else {
        report_error("unrecognized command-line option '%s'", argument);
    }
}

// As in gcc, -Wno-NAME may have any name, so that a build can turn off a newer compiler's warning.
static void take_named_option(const char *argument) {
    const char *name = warning_name_in(argument);
    Change change = form_of(argument)->change;
    NameStanding standing =
        change.enabled == NO ? NAME_OF_C : warning_standing(name, change.enabled);
    if (standing == NAME_UNKNOWN || standing == NAME_WITH_BAD_VALUE)
        report_bad_name(argument, name, standing);
    else if (change.enabled == NO && warning_name_has_number(name))
        report_error("'%s' is not valid: leave out the '=' and its value", argument);
    else
        apply(&command_line, name, change);
}

bool warning_take_option(const char *argument) {
    if (string_equal(argument, "-w")) {
        all_silenced = true;
        settle(&command_line);
    } else if (string_equal(argument, "-pedantic") || string_equal(argument, "-pedantic-errors")) {
        required_are_errors |= ends_with(argument, "errors");
        take_named_option("-Wpedantic");
    } else if (string_equal(argument, "-Werror") || string_equal(argument, "-Wno-error")) {
        all_are_errors = string_equal(argument, "-Werror");
    } else if (string_equal(argument, "-W")) {
        take_named_option("-Wextra");
    } else if (string_equal(argument, "-Werror-implicit-function-declaration")) {
        take_named_option("-Werror=implicit-function-declaration");
    } else if (string_equal(argument, "-Wfatal-errors")) {
        diag_take_option("-fmax-errors=1");
    } else if (starts_with(argument, "-W") && argument[3] != ',') {
        take_named_option(argument);
    } else {
        return false;
    }
    return true;
}

// Reports.

bool warning_all_are_errors(void) {
    return all_are_errors;
}

uint64_t warning_limit(const WarningState *state, Warning warning) {
    uint64_t least_excess = state->settings[warning].least_excess;
    return least_excess ? least_excess - 1 : UINT64_MAX;
}

unsigned warning_level(Warning warning, unsigned usual) {
    unsigned level = current->settings[warning].level;
    return !warning_is_enabled(warning) ? 0 : level ? level : usual;
}

bool warning_was_named(Warning warning) {
    return current->settings[warning].is_named;
}

void warning_set_beyond_gcc(bool is_beyond) {
    is_beyond_gcc = is_beyond;
}

// A build that is clean under gcc's -Werror must not be stopped by a check that gcc lacks.
static bool obeys_werror(Warning warning) {
    return !(table[warning].traits & OUR_OWN) || current->settings[warning].is_named;
}

bool warning_report_list(Warning warning, const Place *place, const char *format,
                         va_list arguments) {
    if (!warning_is_enabled(warning))
        return false;
    Choice choice = current->settings[warning].is_error;
    bool is_promoted = choice ? choice == YES : all_are_errors && obeys_werror(warning);
    is_promoted &= !is_beyond_gcc || current->settings[warning].is_named;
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
        warning_set_state(pushed.count ? VECTOR_POP(pushed) : &command_line);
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
    warning_set_state(state);
    return true;
}

const WarningState *warning_state(void) {
    return current;
}

void warning_set_state(const WarningState *state) {
    current = state;
    enabled_warnings = state->is_enabled;
}
