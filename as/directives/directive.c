// Finding a directive by name. It is done once for each name, so a plain search is enough.
#include "as/directives/directive.h"

const Directive *const DIRECTIVE_LISTS[] = {DATA_DIRECTIVES,        SYMBOL_DIRECTIVES,
                                            SECTION_DIRECTIVES,     FRAME_DIRECTIVES,
                                            LINE_DIRECTIVES,        MACRO_DIRECTIVES,
                                            CONDITIONAL_DIRECTIVES, PADDING_DIRECTIVES,
                                            CONTROL_DIRECTIVES,     NULL};

const Directive *directive_named(const char *lower_case) {
    for (const Directive *const *list = DIRECTIVE_LISTS; *list; list++)
        for (const Directive *directive = *list; directive->name[0]; directive++)
            if (directive->name[1] == lower_case[1] && string_equal(directive->name, lower_case))
                return directive;
    return NULL;
}
