#include "binutils/common/command/demangle.h"

#include "lib/base/memory.h"
#include "lib/base/text.h"
#include "lib/diag/diag.h"

#define HAVE_DECL_BASENAME 1 // or libiberty declares its own
#include <demangle.h>

void demangle_choose_style(const char *style) {
    if (!style)
        return;
    enum demangling_styles chosen = cplus_demangle_name_to_style(style);
    if (chosen == unknown_demangling)
        fatal("unknown demangling style '%s'; try auto, gnu-v3, rust or dlang", style);
    cplus_demangle_set_style(chosen);
}

char *demangle_as(const char *name, Demangling how) {
    return cplus_demangle(name, DMGL_ANSI | (how.omits_parameters ? 0 : DMGL_PARAMS) |
                                    (how.is_verbose ? DMGL_VERBOSE : 0) |
                                    (how.takes_types ? DMGL_TYPES : 0) |
                                    (how.has_no_depth_limit ? DMGL_NO_RECURSE_LIMIT : 0));
}

char *demangle(const char *name) {
    int prefix_length = strspn(name, ".$");
    const char *suffix = strchrnul(name, '@');
    if (!prefix_length && !*suffix)
        return demangle_as(name, (Demangling){0});
    char *core = text_to_string((Text){name + prefix_length, suffix - name - prefix_length});
    char *plain = demangle_as(core, (Demangling){0});
    char *whole = plain ? format_string("%.*s%s%s", prefix_length, name, plain, suffix) : NULL;
    free(plain);
    free(core);
    return whole;
}
