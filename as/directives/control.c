// Directives that control the assembler itself, and those that it ignores or refuses.
#include "as/directives/directive.h"
#include "lib/base/output.h"

// .include string
static void include(Assembler *as) {
    source_add_file(as, source_search(as, read_string(as).bytes));
}

static void end(Assembler *as) {
    as->has_ended = true;
    source_abandon(as, NULL);
}

// .error [string]
static void complain(Assembler *as, int severity) {
    const char *message =
        at_statement_end(as) ? "the source asks for this message" : read_string(as).bytes;
    if (severity == SEVERITY_ERROR)
        error_at(as, as->statement, "%s", message);
    else
        warning_at(as, as->statement, "%s", message);
}

// .print string
static void print(Assembler *as) {
    put_text(standard_output(), read_string(as));
    put_char(standard_output(), '\n');
}

void ignore_arguments(Assembler *as) {
    read_rest(as);
}

static void refuse(Assembler *as) {
    reject(as, as->statement, "%.*s is not supported", TEXT_ARGUMENTS(word_at(as->statement)));
}

const Directive CONTROL_DIRECTIVES[] = {
    {".include", .run = include},
    {".end", .run = end},
    {".error", .run_with = complain, SEVERITY_ERROR},
    {".err", .run_with = complain, SEVERITY_ERROR},
    {".warning", .run_with = complain, SEVERITY_WARNING},
    {".print", .run = print},
    // Without a table of significant addresses, a linker takes all to be so, which is safe.
    {".addrsig", .run = ignore_arguments},
    {".addrsig_sym", .run = ignore_arguments},
    {".cg_profile", .run = ignore_arguments}, // a hint for ordering functions
    {".extern", .run = ignore_arguments},     // every undefined name is external anyway
    {".func", .run = ignore_arguments},       // these two matter only to stabs
    {".endfunc", .run = ignore_arguments},
    {".list", .run = ignore_arguments},
    {".nolist", .run = ignore_arguments},
    {".title", .run = ignore_arguments},
    {".sbttl", .run = ignore_arguments},
    {".psize", .run = ignore_arguments},
    {".eject", .run = ignore_arguments},
    {".stabs", .run = refuse},
    {".stabn", .run = refuse},
    {.name = ""},
};
