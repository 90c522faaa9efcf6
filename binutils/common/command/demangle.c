#include "binutils/common/command/demangle.h"

#include "lib/base/intern.h"
#include "lib/base/memory.h"
#include "lib/diag/diag.h"

#define HAVE_DECL_BASENAME 1 // or libiberty declares its own
#include <demangle.h>

// In an archive, most names come up again in each member that uses them.
enum { MOST_REMEMBERED = 1 << 15 };

typedef struct Remembered {
    Interned name;
    const char *plain;
    bool is_known;
} Remembered;

void demangle_choose_style(const char *style) {
    if (!style)
        return;
    enum demangling_styles chosen = cplus_demangle_name_to_style(style);
    if (chosen == unknown_demangling)
        fatal("unknown demangling style '%s'; try auto, gnu-v3, rust or dlang", style);
    cplus_demangle_set_style(chosen);
}

// Rust's older names look like C++'s, so libiberty tries each name as Rust first. That is needless
// without the hash at the end of theirs: "17h" and sixteen digits.
static char *demangle_anew(const char *name, Demangling how) {
    int options = DMGL_ANSI | (how.omits_parameters ? 0 : DMGL_PARAMS) |
                  (how.is_verbose ? DMGL_VERBOSE : 0) | (how.takes_types ? DMGL_TYPES : 0) |
                  (how.has_no_depth_limit ? DMGL_NO_RECURSE_LIMIT : 0);
    if (current_demangling_style == auto_demangling && starts_with(name, "_Z") &&
        !strstr(name, "17h"))
        return cplus_demangle_v3(name, options | DMGL_AUTO);
    return cplus_demangle(name, options);
}

char *demangle_as(const char *name, Demangling how) {
    static _Thread_local Interner remembered = {.record_size = sizeof(Remembered)};
    static _Thread_local Demangling remembered_how;
    if (!starts_with(name, "_Z"))
        return demangle_anew(name, how);
    if (remembered.count == MOST_REMEMBERED || memcmp(&how, &remembered_how, sizeof how) != 0) {
        free(remembered.slots);
        arena_release(&remembered.arena);
        remembered = (Interner){.record_size = sizeof(Remembered)};
        remembered_how = how;
    }
    Remembered *entry = intern(&remembered, text_of(name));
    if (entry->is_known)
        return entry->plain ? text_to_string(text_of(entry->plain)) : NULL;
    char *plain = demangle_anew(name, how);
    entry->plain = plain ? arena_copy(&remembered.arena, plain, strlen(plain)) : NULL;
    entry->is_known = true;
    return plain;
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
