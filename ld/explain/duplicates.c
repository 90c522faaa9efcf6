// The message for a symbol that two objects define.
#include "ld/explain/explain.h"

#include "ld/explain/site.h"
#include "ld/report.h"

static bool is_startup_file(const InputFile *file) {
    return ends_with(file->name, "crt1.o");
}

static void suggest_fix(const Link *link, const Symbol *symbol, const InputFile *file,
                        const Place *first, const Place *second) {
    const char *name = show_symbol(link, symbol);
    bool is_same_line =
        first->line && first->line == second->line && string_equal(first->file, second->file);
    if (file->bytes == symbol->file->bytes)
        report_note("%s is named twice; link it once", file->name);
    else if (is_startup_file(symbol->file) || is_startup_file(file))
        report_note("the C library's start-up code defines '%s'; to use your own, link with "
                    "-nostartfiles",
                    name);
    else if (text_is(symbol_name(symbol), "main"))
        report_note("a program has one 'main'; link these two files as separate programs");
    else if (symbol->type == STT_OBJECT || symbol->type == STT_TLS)
        report_note("to share one variable, define it in one file and declare it 'extern' "
                    "everywhere else, headers too; to give each file its own, make it 'static'");
    else if (is_same_line)
        report_note("both files include this definition; move it to one .c file and leave a "
                    "prototype, or make it 'static inline'");
}

void report_duplicate(Link *link, const Symbol *symbol, const InputFile *file, uint32_t index) {
    unsigned number = ++link->duplicate_count;
    if (number == MOST_MESSAGES + 1)
        report_note("more symbols are defined twice, and are not shown");
    if (number > MOST_MESSAGES)
        return;
    Place first = definition_place(symbol->file, symbol->input_index);
    Place second = definition_place(file, index);
    diag_report(SEVERITY_ERROR, &second, "multiple definition of '%s'%s", show_symbol(link, symbol),
                name_other_file(file, &second, ", in "));
    diag_report(SEVERITY_NOTE, &first, "first defined here%s",
                name_other_file(symbol->file, &first, ", in "));
    if (file->pulled_for)
        report_note("%s was linked because it defines '%s'", file->name,
                    show_symbol(link, file->pulled_for));
    if (number == 1)
        suggest_fix(link, symbol, file, &first, &second);
}
