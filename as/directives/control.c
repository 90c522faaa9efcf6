// Directives that control the assembler itself, and those that it ignores or refuses.
#include "as/directives/directive.h"
#include "as/source/line_cache.h"
#include "lib/base/output.h"

static void choose_syntax(Assembler *as, int syntax) {
    bool is_bare = accept_word(as, "noprefix");
    if (!is_bare)
        accept_word(as, "prefix");
    if (as->syntax != (Syntax)syntax || as->registers_are_bare != is_bare)
        forget_cached_lines(as);
    as->syntax = syntax;
    as->registers_are_bare = is_bare;
}

static void include(Assembler *as) {
    source_add_file(as, source_search(as, read_string(as).bytes));
}

static void end(Assembler *as) {
    as->has_ended = true;
    source_abandon(as, NULL);
}

static void complain(Assembler *as, int severity) {
    const char *message =
        at_statement_end(as) ? "the source asks for this message" : read_string(as).bytes;
    if (severity == SEVERITY_ERROR)
        error_at(as, as->statement, "%s", message);
    else
        warning_at(as, as->statement, "%s", message);
}

static void print(Assembler *as) {
    put_text(standard_output(), read_string(as));
    put_char(standard_output(), '\n');
}

static void ignore(Assembler *as) {
    read_rest(as);
}

static void refuse(Assembler *as) {
    Text name = word_at(as->statement);
    reject(as, as->statement, "%.*s is not supported%s", TEXT_ARGUMENTS(name),
           starts_with(name.bytes, ".code") ? ": mini assembles only 64-bit code" : "");
}

const Directive CONTROL_DIRECTIVES[] = {
    {".intel_syntax", .run_with = choose_syntax, SYNTAX_INTEL},
    {".att_syntax", .run_with = choose_syntax, SYNTAX_ATT},
    {".include", .run = include},
    {".end", .run = end},
    {".error", .run_with = complain, SEVERITY_ERROR},
    {".err", .run_with = complain, SEVERITY_ERROR},
    {".warning", .run_with = complain, SEVERITY_WARNING},
    {".print", .run = print},
    // Without a table of significant addresses, a linker takes all to be so, which is safe.
    {".addrsig", .run = ignore},
    {".addrsig_sym", .run = ignore},
    {".cg_profile", .run = ignore}, // a hint for ordering functions
    {".extern", .run = ignore},     // every undefined name is external anyway
    {".code64", .run = ignore},
    {".arch", .run = ignore},
    {".sse_check", .run = ignore},
    {".operand_check", .run = ignore},
    {".func", .run = ignore}, // these two matter only to stabs
    {".endfunc", .run = ignore},
    {".list", .run = ignore},
    {".nolist", .run = ignore},
    {".title", .run = ignore},
    {".sbttl", .run = ignore},
    {".psize", .run = ignore},
    {".eject", .run = ignore},
    {".code16", .run = refuse},
    {".code16gcc", .run = refuse},
    {".code32", .run = refuse},
    {".stabs", .run = refuse},
    {".stabn", .run = refuse},
    {.name = ""},
};
