// A library can keep an old function for old programs and give new ones another of the same name.
// A version script sorts the plain names into versions, and the assembler's .symver writes a
// version into the name itself:
//
//     open@@V2   the default, which new programs get. It is filed as "open".
//     open@V1    a retired one, for programs that ask for V1. It is filed under its whole name.
//     open@      the same, for programs that were linked before the library had versions.
#include "ld/define/versions.h"

#include "ld/input/elf_file.h"
#include "ld/input/symbols.h"
#include "ld/messages/messages.h"
#include "ld/report.h"
#include "ld/script/symbol_list.h"

// The version that a definition's own name gives it, or NULL.
static const char *version_in_name(const Symbol *symbol) {
    const char *mark = strchr(symbol->name, '@');
    return mark ? mark + (mark[1] == '@' ? 2 : 1) : NULL;
}

static bool is_retired(const Symbol *symbol) {
    return symbol_base_name(symbol).length < symbol->name_length;
}

// The symbol called "NAME@VERSION", or NULL.
static Symbol *find_retired(const Link *link, Text name, const char *version) {
    return find_symbol(link, text_of(format_string("%.*s@%s", TEXT_ARGUMENTS(name), version)));
}

// A name that states its version is subject only to that version's part of the script.
static bool is_hidden_by(const Version *version, const Symbol *symbol) {
    if (!version->locals.patterns.count)
        return false;
    char *name = text_to_string(symbol_base_name(symbol));
    bool is_hidden = match_name(&version->locals, name) && !match_name(&version->globals, name);
    free(name);
    return is_hidden;
}

// ---- Two names for one symbol

// `moves` has the symbol that takes over the references to each name.
static void forward(Map *moves, Symbol *from, Symbol *to) {
    map_put(moves, symbol_name(from), to);
    to->is_known_to_library |= from->is_known_to_library;
    from->is_redirected = true;
    from->is_referenced = false;
    from->visibility = STV_HIDDEN;
}

static void move_references(const Link *link, const Map *moves) {
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        for (uint32_t j = file->first_global; j < file->symbol_count; j++) {
            Symbol *symbol = file->symbols[j];
            Symbol *heir = symbol->is_redirected ? map_get(moves, symbol_name(symbol)) : NULL;
            file->symbols[j] = heir ? heir : symbol;
        }
    }
}

// "open@@V2" is "open@V2" as well, so it answers references to that, and clashes with a definition.
static void settle_default(Link *link, Map *moves, Symbol *symbol) {
    Symbol *twin = find_retired(link, symbol_name(symbol), version_in_name(symbol));
    if (!twin)
        return;
    if (twin->kind == SYMBOL_DEFINED && twin->binding == STB_GLOBAL &&
        twin->file != link->internal && !link->options.allow_multiple_definition)
        report_duplicate(link, symbol, twin->file, twin->input_index);
    forward(moves, twin, symbol);
}

// ".symver open, open@@V2" leaves a plain "open" at the same place in the object.
static bool has_plain_alias(const Symbol *symbol) {
    const InputFile *file = symbol->file;
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        if (file->symbols[i] == symbol && !strchr(elf_symbol_name(file, i), '@') &&
            file->elf_symbols[i].value == file->elf_symbols[symbol->input_index].value &&
            elf_symbol_section(file, i) == elf_symbol_section(file, symbol->input_index))
            return true;
    return false;
}

// If the script names that plain "open" for V1, programs may ask for either version. A name has
// only one default, so the script's is retired, unless the script hides "open@@V2".
static void settle_plain_alias(Link *link, Symbol *symbol) {
    const Script *script = &link->script;
    uint16_t own = find_version(script, version_in_name(symbol));
    const char *plain = format_string("%.*s", TEXT_ARGUMENTS(symbol_name(symbol)));
    const VersionPattern *pattern = match_name(&script->versioned, plain);
    if (!own || !pattern || pattern->version < FIRST_NAMED_VERSION || pattern->version == own)
        return;
    if (!has_plain_alias(symbol))
        return;
    if (is_hidden_by(numbered_version(script, own), symbol)) {
        symbol->name = plain;
        return;
    }
    const char *version = numbered_version(script, pattern->version)->name;
    Symbol *retired = intern_symbol(link, text_of(format_string("%s@%s", plain, version)));
    if (retired->kind == SYMBOL_DEFINED || !is_literal(&pattern->glob))
        return;
    define_internally(link, retired, symbol->section, symbol->value);
    retired->binding = symbol->binding;
    retired->type = symbol->type;
    retired->visibility = symbol->visibility;
    retired->size = symbol->size;
    retired->file = symbol->file;
    retired->input_index = symbol->input_index;
}

// ".symver open, open@V1" leaves a plain "open" in the object too. That must not be exported, or
// new programs would get what was retired. Nor may another "open" that the script names for V1.
static void settle_retired(const Link *link, Map *moves, Symbol *symbol) {
    Symbol *plain = find_symbol(link, symbol_base_name(symbol));
    if (!plain || plain->kind != SYMBOL_DEFINED || version_in_name(plain))
        return;
    const VersionPattern *pattern = match_name(&link->script.versioned, plain->name);
    uint16_t version = find_version(&link->script, version_in_name(symbol));
    if (plain->file == symbol->file && plain->section == symbol->section &&
        plain->value == symbol->value)
        forward(moves, plain, symbol);
    else if (version && pattern && is_literal(&pattern->glob) && pattern->version == version)
        plain->visibility = STV_HIDDEN;
}

// ---- The script

static bool is_defined(const Symbol *symbol) {
    return symbol && symbol->kind == SYMBOL_DEFINED;
}

static void check_names_are_defined(const Link *link) {
    const VersionPatterns *patterns = &link->script.versioned.patterns;
    for (size_t i = 0; i < patterns->count; i++) {
        const VersionPattern *pattern = &patterns->items[i];
        Text name = text_of(pattern->glob.text);
        if (!is_literal(&pattern->glob) || pattern->is_cxx || pattern->version == VER_NDX_LOCAL ||
            is_defined(find_symbol(link, name)))
            continue;
        if (pattern->version < FIRST_NAMED_VERSION ||
            !is_defined(
                find_retired(link, name, numbered_version(&link->script, pattern->version)->name)))
            diag_report(SEVERITY_ERROR, &pattern->place,
                        "'%s' is given a version, but is undefined", pattern->glob.text);
    }
}

void prepare_versions(Link *link) {
    Script *script = &link->script;
    index_patterns(&script->versioned);
    // Under -flto the first link has checked, and the compiler may since have removed some names.
    if (link->options.no_undefined_version && !link->options.replacements_file)
        check_names_are_defined(link);
    for (size_t i = 0; i < script->versions.count && link->versioned.count; i++) {
        index_patterns(&script->versions.items[i].globals);
        index_patterns(&script->versions.items[i].locals);
    }
    Map moves = {0};
    for (size_t i = 0; i < link->versioned.count; i++) {
        Symbol *symbol = link->versioned.items[i];
        if (is_retired(symbol)) {
            settle_retired(link, &moves, symbol);
        } else if (version_in_name(symbol)) { // a plain definition may have replaced it
            settle_default(link, &moves, symbol);
            settle_plain_alias(link, symbol);
        }
    }
    if (moves.count)
        move_references(link, &moves);
}

// ---- Choosing

static uint16_t mark_if_retired(const Symbol *symbol, uint16_t version) {
    return is_retired(symbol) ? version | VERSION_HIDDEN : version;
}

uint16_t choose_version(const Link *link, const Symbol *symbol) {
    const Script *script = &link->script;
    const char *name = version_in_name(symbol);
    if (!name) {
        const VersionPattern *pattern =
            script->versioned.patterns.count ? match_name(&script->versioned, symbol->name) : NULL;
        uint16_t version = pattern ? pattern->version : VER_NDX_GLOBAL;
        return version == VER_NDX_GLOBAL && script->default_version ? script->default_version
                                                                    : version;
    }
    uint16_t version = find_version(script, name);
    if (version && !link->options.export_dynamic &&
        is_hidden_by(numbered_version(script, version), symbol))
        return VER_NDX_LOCAL;
    return mark_if_retired(symbol, version ? version : VER_NDX_GLOBAL);
}

// ---- Finishing

// A program that stands in for a library's function needs no script to have its version.
static void supply_version(Link *link, Symbol *symbol) {
    const char *name = version_in_name(symbol);
    if (!symbol->is_exported || !name || !*name)
        return;
    if (!is_shared(link))
        symbol->version = mark_if_retired(symbol, ensure_version(&link->script, name));
    else if (!find_version(&link->script, name))
        refuse(symbol->file, "defines %s, but no --version-script has a version called %s",
               symbol->name, name);
}

// Packaging tools learn which versions a library has from an absolute symbol for each.
static void define_version_symbols(Link *link) {
    for (size_t i = 0; i < link->script.versions.count; i++) {
        Symbol *symbol = intern_symbol(link, text_of(link->script.versions.items[i].name));
        if (is_defined(symbol))
            continue;
        define_internally(link, symbol, NULL, 0);
        symbol->type = STT_OBJECT;
        symbol->version = FIRST_NAMED_VERSION + i;
        symbol->is_exported = true;
        symbol->is_preemptible = is_shared(link);
    }
}

void finish_versions(Link *link) {
    for (size_t i = 0; i < link->versioned.count; i++)
        supply_version(link, link->versioned.items[i]);
    if (link->is_dynamic)
        define_version_symbols(link);
}
