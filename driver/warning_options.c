// The driver says these things, and not the stages, so that a command says them only once.
#include "driver/warning_options.h"

#include "lib/base/buffer.h"
#include "lib/diag/warning.h"

static bool compiles_c(const Request *request) {
    for (size_t i = 0; i < request->inputs.count; i++) {
        Language language = request->inputs.items[i].language;
        if (language == LANGUAGE_C || language == LANGUAGE_PREPROCESSED)
            return request->last_stage != STAGE_CPP;
    }
    return false;
}

// The NAME of -WNAME, -Wno-NAME, -Werror=NAME or -Wno-error=NAME; or NULL.
static const char *name_in(const char *argument) {
    return starts_with(argument, "-W") ? warning_name_in(argument) : NULL;
}

// Whether a later option takes back or repeats the -Werror=NAME at `index`.
static bool is_superseded(const Strings *options, size_t index) {
    Text stem = warning_stem(name_in(options->items[index]));
    for (size_t i = index + 1; i < options->count; i++) {
        const char *later = options->items[i];
        if ((starts_with(later, "-Wno-") || starts_with(later, "-Werror=")) &&
            text_equal(warning_stem(name_in(later)), stem))
            return true;
    }
    return false;
}

// As in gcc, -Werror makes it an error to ask for such a warning, but not to turn it off.
static void report_other_language(const char *argument) {
    bool is_error = warning_all_are_errors() && !starts_with(argument, "-Wno-");
    if (!starts_with(argument, "-Wno-error="))
        diag_report(is_error ? SEVERITY_ERROR : SEVERITY_WARNING, NULL,
                    "command-line option '%s' is valid for another language but not for C",
                    argument);
}

void report_idle_warning_options(const Request *request) {
    const Strings *options = &request->options[STAGE_CC1];
    if (!compiles_c(request) || !warning_is_enabled(WARNING_UNNAMED))
        return;
    Buffer unmade = {0};
    for (size_t i = 0; i < options->count; i++) {
        const char *argument = options->items[i], *name = name_in(argument);
        if (!name || warning_is_made(name))
            continue;
        if (warning_standing(name, false) == NAME_OF_OTHER_LANGUAGE)
            report_other_language(argument);
        else if (starts_with(argument, "-Werror=") && !is_superseded(options, i))
            put_format(&unmade, "%s%s", unmade.length ? ", " : "", argument);
    }
    if (unmade.length)
        report_note("not enforced, since mini makes no such check: %s", buffer_string(&unmade));
    buffer_free(&unmade);
}
