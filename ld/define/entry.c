// The entry point is what -e or ENTRY names, or else _start. GNU ld has that name from its own
// script, so under a script without ENTRY it tries "start", and then the beginning of .text.
#include "ld/define/define.h"

#include "ld/input/symbols.h"
#include "ld/report.h"
#include "ld/sections/outputs.h"

#include <ctype.h>

static Symbol *find_definition(const Link *link, const char *name) {
    Symbol *symbol = find_symbol(link, text_of(name));
    return symbol && symbol->kind == SYMBOL_DEFINED ? symbol : NULL;
}

static bool script_lacks_entry(const Link *link) {
    return link->script.has_sections && !link->script.names_entry && !link->options.entry;
}

void choose_entry(Link *link) {
    if (is_relocatable(link))
        return;
    if (is_shared(link) && !link->options.entry) { // it may be a program too, as the loader is
        Symbol *entry = link->entry ? link->entry : find_symbol(link, text_of("_start"));
        link->entry = entry && entry->kind == SYMBOL_DEFINED ? entry : NULL;
    } else if (script_lacks_entry(link) && link->entry->kind != SYMBOL_DEFINED) {
        Symbol *start = find_definition(link, "start");
        link->entry = start ? start : link->entry;
    }
}

static uint64_t start_of_text(const Link *link) {
    const OutputSection *text = find_output(link, ".text");
    return text && text->size ? text->address : 0;
}

static void check_implied_entry(const Link *link) {
    const Symbol *start = find_definition(link, "start");
    if (link->entry->address != (start ? start->address : start_of_text(link)))
        report_warning("the linker script has no ENTRY, so the program will start at '_start', "
                       "though GNU ld would start it at %s; add ENTRY(_start)",
                       start ? "'start'" : "the beginning of .text");
}

uint64_t find_entry_address(const Link *link) {
    const Symbol *entry = link->entry;
    if (!entry || is_relocatable(link))
        return 0;
    if (entry->kind == SYMBOL_DEFINED) {
        if (script_lacks_entry(link) && !is_shared(link) && !link->options.raw_output)
            check_implied_entry(link);
        return entry->address;
    }
    char *end;
    uint64_t address = strtoull(entry->name, &end, 0);
    return isdigit((unsigned char)*entry->name) && !*end ? address : start_of_text(link);
}
