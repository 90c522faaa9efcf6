// Nearly all of them tune passes that mini does not have, and are dropped. But a build system may
// probe for one to learn which gcc it has, so a name must be one of gcc 12's.
#include "driver/parameters.h"

#include "lib/base/spelling.h"
#include "lib/c/tuning.h"
#include "lib/diag/diag.h"

static const struct {
    const char *name, *values;
} parameters[] = {
#define PARAMETER(name, values) {name, values},
#include "driver/parameters.def"
#undef PARAMETER
};

static void report_unknown(Text name) {
    Suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        suggestion_consider(&nearest, parameters[i].name);
    if (nearest.best)
        report_error("unrecognized --param name '%.*s'; did you mean '%s'?", TEXT_ARGUMENTS(name),
                     nearest.best);
    else
        report_error("unrecognized --param name '%.*s'", TEXT_ARGUMENTS(name));
}

void check_parameter(const char *assignment) {
    Text name = {assignment, strcspn(assignment, "=")};
    const char *value = assignment + name.length + (assignment[name.length] == '=');
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        if (!text_is(name, parameters[i].name))
            continue;
        if (!tuning_value_fits(text_of(value), parameters[i].values))
            report_error("'--param %s' needs the form %s=%s", assignment, parameters[i].name,
                         parameters[i].values);
        return;
    }
    report_unknown(name);
}
