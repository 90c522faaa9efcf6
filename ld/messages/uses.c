// Messages about the use of a symbol: that it is undefined, or that its library advises against
// it. Threads only collect the uses. Each symbol then gets one message, at its first use.
#include "ld/messages/messages.h"

#include "ld/input/elf_file.h"
#include "ld/input/search.h"
#include "ld/input/symbols.h"
#include "ld/messages/site.h"
#include "ld/names.h"
#include "ld/report.h"
#include "ld/sections/relocation.h"

#include <ctype.h>

#define NOTICE_PREFIX ".gnu.warning."
enum { MOST_PLACES = 3 }; // shown for one symbol

// ---- Notices

// A section .gnu.warning.gets holds what to tell anyone who uses gets.
static void read_notice(Link *link, const InputFile *file, const char *name, Text text) {
    if (!starts_with(name, NOTICE_PREFIX) || !text.length)
        return;
    Symbol *symbol = find_symbol(link, text_of(name + strlen(NOTICE_PREFIX)));
    if (!symbol || symbol->file != file)
        return;
    symbol->has_notice = true;
    map_put(&link->notices, symbol_name(symbol), text_to_string(text));
}

void read_notices(Link *link) {
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        for (size_t j = 0; j < file->notices.count; j++) {
            const InputSection *section = file->notices.items[j];
            Text text = {section->data, section->data ? section->input_size : 0};
            read_notice(link, file, section->name, text);
        }
    }
    for (size_t i = 0; i < link->libraries.count; i++) {
        const InputFile *file = link->libraries.items[i];
        for (const ElfSection *at = file->headers; at < file->headers + file->section_count; at++)
            read_notice(link, file, string_at(file->section_names, at->name),
                        header_contents(file, at));
    }
}

// ---- Uses

typedef struct Complaint {
    const Symbol *symbol;
    size_t count;
    Use uses[MOST_PLACES];
} Complaint;

typedef VECTOR(Complaint *) Complaints;

static int compare_uses(const void *left, const void *right) {
    const Use *a = left, *b = right;
    if (a->section->file != b->section->file)
        return a->section->file->order < b->section->file->order ? -1 : 1;
    return (a->relocation > b->relocation) - (a->relocation < b->relocation);
}

static Complaints gather_complaints(Link *link) {
    Uses all = {0};
    for (int thread = 0; thread < PARALLEL_MOST_THREADS; thread++)
        while (link->notable_uses[thread].count) {
            Use use = VECTOR_POP(link->notable_uses[thread]);
            VECTOR_PUSH(all, use);
        }
    VECTOR_SORT(all, compare_uses);
    Complaints complaints = {0};
    Map by_name = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Symbol *symbol =
            relocation_symbol(all.items[i].section->file, all.items[i].relocation);
        Complaint **complaint = (Complaint **)map_slot(&by_name, symbol_name(symbol));
        if (!*complaint) {
            *complaint = NEW(Complaint);
            (*complaint)->symbol = symbol;
            VECTOR_PUSH(complaints, *complaint);
        }
        if ((*complaint)->count++ < MOST_PLACES)
            (*complaint)->uses[(*complaint)->count - 1] = all.items[i];
    }
    return complaints;
}

static Site site_of(const Link *link, Use use) {
    return find_use(link, use.section, use.relocation);
}

static void report_undefined(const Link *link, Detective *detective, const Complaint *complaint) {
    Site shown = site_of(link, complaint->uses[0]);
    diag_report(link->options.warn_undefined ? SEVERITY_WARNING : SEVERITY_ERROR, &shown.place,
                "undefined reference to '%s' %s", show_symbol(link, complaint->symbol),
                shown.words);
    for (size_t i = 1; i < MIN(complaint->count, MOST_PLACES); i++) {
        Site site = site_of(link, complaint->uses[i]);
        if (site.place.line != shown.place.line || !string_equal(site.words, shown.words) ||
            !string_equal(site.place.file, shown.place.file))
            diag_report(SEVERITY_NOTE, &site.place, "also used %s", site.words);
        shown = site;
    }
    if (complaint->count > MOST_PLACES)
        report_note("it is used %zu times in all", complaint->count);
    explain_undefined(detective, complaint->symbol, complaint->uses[0].section->file);
}

void report_uses(Link *link) {
    Complaints complaints = gather_complaints(link);
    Detective *detective = complaints.count ? new_detective(link) : NULL;
    size_t undefined = 0;
    for (size_t i = 0; i < complaints.count; i++) {
        const Complaint *complaint = complaints.items[i];
        if (complaint->symbol->has_notice) {
            Site site = site_of(link, complaint->uses[0]);
            diag_report(SEVERITY_WARNING, &site.place, "%s: %s", site.words,
                        (const char *)map_get(&link->notices, symbol_name(complaint->symbol)));
        } else if (undefined++ < MOST_MESSAGES) {
            report_undefined(link, detective, complaint);
        }
    }
    if (undefined > MOST_MESSAGES)
        report_note("%zu more symbols are undefined", undefined - MOST_MESSAGES);
}

// Any thread may call this. Wording the message takes a search of the file's symbols, so one that
// is too far down the list to be shown is only counted.
void report_absolute_address(const Link *link, const InputSection *section,
                             const Relocation *relocation) {
    if (section->file->absolute_addresses++ >= MOST_MESSAGES) {
        defer(SEVERITY_ERROR, section, relocation->offset, "another absolute address");
        return;
    }
    const char *name = show_target(link, section->file, relocation);
    const char *fix =
        is_from_assembly(section->file)
            ? format_string(machine.relative_address_advice, name[0] == '.' ? "LABEL" : name)
            : "recompile with -fPIE";
    defer(SEVERITY_ERROR, section, relocation->offset,
          "relocation %s needs the absolute address of '%s', which a PIE does not know; "
          "link with -no-pie, or %s",
          show_relocation_type(relocation->type), name, fix);
}

// ---- Symbols that no relocation asks for

static bool is_defined(const Link *link, const char *name) {
    const Symbol *symbol = find_symbol(link, text_of(name));
    return symbol && symbol->kind != SYMBOL_UNDEFINED;
}

static void suggest_start_files(const Link *link) {
    const Options *options = &link->options;
    const char *first =
        find_on_search_path(options, is_position_independent(link) ? "Scrt1.o" : "crt1.o");
    const char *second = find_on_search_path(options, "crti.o");
    const char *last = find_on_search_path(options, "crtn.o");
    if (first && second && last)
        report_note("'_start' is in the C library's start-up code, which calls 'main'; link with "
                    "mini-cc, or put %s %s before your objects and -lc %s after them",
                    first, second, last);
}

static void report_missing_entry(const Link *link) {
    const Symbol *entry = link->entry;
    if (!entry || entry->kind == SYMBOL_DEFINED || isdigit((unsigned char)*entry->name) ||
        link->options.raw_output)
        return;
    report_warning("cannot find the entry symbol '%s'; the program will start at the beginning "
                   "of .text",
                   show_symbol(link, entry));
    if (text_is(symbol_name(entry), "_start") && is_defined(link, "main"))
        suggest_start_files(link);
    else
        explain_local_definition(link, entry);
}

void report_missing_symbols(Link *link) {
    Detective *detective = NULL;
    size_t shown = 0;
    for (size_t i = 0; i < link->missing_for_libraries.count && shown < MOST_MESSAGES; i++) {
        const Lack *lack = &link->missing_for_libraries.items[i];
        if (lack->symbol->kind != SYMBOL_UNDEFINED && !lack->symbol->is_demoted)
            continue;
        shown++;
        diag_report(link->options.warn_undefined ? SEVERITY_WARNING : SEVERITY_ERROR,
                    &(Place){.file = lack->library->name}, "undefined reference to '%s'",
                    show_symbol(link, lack->symbol));
        if (lack->symbol->is_demoted) {
            report_note("%s defines it, but it is hidden from libraries", lack->symbol->file->name);
            continue;
        }
        detective = detective ? detective : new_detective(link);
        explain_undefined(detective, lack->symbol, lack->library);
    }
    for (size_t i = 0; i < link->options.required.count; i++)
        if (!is_defined(link, link->options.required.items[i]))
            report_error("'%s' is undefined, and --require-defined asks for it",
                         link->options.required.items[i]);
    report_missing_entry(link);
}
