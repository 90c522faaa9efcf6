// Three questions are settled here for each global symbol, and the scan of relocations needs all
// three. Which version is it in? Is it exported? And is it preemptible, so that the address that
// this module uses for it is not known until the loader has looked at all the others?
#include "ld/passes/export.h"

#include "ld/input/symbols.h"
#include "ld/messages/finish.h"
#include "ld/names.h"
#include "ld/passes/passes.h"
#include "ld/report.h"

// The version that a definition's own name gives it, as in "open@V1" and "open@@V2", or NULL.
static const char *version_in_name(const Symbol *symbol) {
    const char *mark = strchr(symbol->name, '@');
    return mark ? mark + (mark[1] == '@' ? 2 : 1) : NULL;
}

// ---- Matching a script's patterns

// An exact name beats a pattern, and any other pattern beats a lone "*". Among patterns, global
// beats local, and a later version beats an earlier one.
static int compare_wildcards(const void *left, const void *right) {
    const VersionPattern *a = left, *b = right;
    int by_breadth = string_equal(a->glob.text, "*") - string_equal(b->glob.text, "*");
    return by_breadth ? by_breadth : b->version - a->version;
}

static void index_patterns(SymbolList *list) {
    for (size_t i = 0; i < list->patterns.count; i++) {
        VersionPattern *pattern = &list->patterns.items[i];
        list->has_cxx |= pattern->is_cxx;
        if (!is_literal(&pattern->glob)) {
            VECTOR_PUSH(list->wildcards, *pattern);
            continue;
        }
        void **slot = map_slot(&list->names, text_of(pattern->glob.text));
        if (!*slot || ((VersionPattern *)*slot)->version == VER_NDX_LOCAL)
            *slot = pattern;
    }
    VECTOR_SORT(list->wildcards, compare_wildcards);
}

static const VersionPattern *match_symbol(const SymbolList *list, const Symbol *symbol) {
    if (!list->patterns.count)
        return NULL;
    const VersionPattern *found = map_get(&list->names, symbol_name(symbol));
    char *demangled = !found && list->has_cxx ? demangle(symbol_name(symbol)) : NULL;
    if (demangled)
        found = map_get(&list->names, text_of(demangled));
    for (size_t i = 0; i < list->wildcards.count && !found; i++) {
        const VersionPattern *pattern = &list->wildcards.items[i];
        if (glob_matches(&pattern->glob, pattern->is_cxx && demangled ? demangled : symbol->name))
            found = pattern;
    }
    free(demangled);
    return found;
}

static void check_names_are_defined(const Link *link) {
    const VersionPatterns *patterns = &link->script.versioned.patterns;
    for (size_t i = 0; i < patterns->count; i++) {
        const VersionPattern *pattern = &patterns->items[i];
        if (!is_literal(&pattern->glob) || pattern->is_cxx || pattern->version == VER_NDX_LOCAL)
            continue;
        const Symbol *symbol = find_symbol(link, text_of(pattern->glob.text));
        if (!symbol || symbol->kind != SYMBOL_DEFINED)
            diag_report(SEVERITY_ERROR, &pattern->place,
                        "'%s' is given a version, but is undefined", pattern->glob.text);
    }
}

// ---- The decisions

// Returns VER_NDX_LOCAL to hide the symbol.
static uint16_t choose_version(const Link *link, const Symbol *symbol) {
    const char *name = version_in_name(symbol);
    if (!name) {
        const VersionPattern *pattern = match_symbol(&link->script.versioned, symbol);
        uint16_t version = pattern ? pattern->version : VER_NDX_GLOBAL;
        bool takes_default = version == VER_NDX_GLOBAL && link->script.default_version;
        return takes_default ? link->script.default_version : version;
    }
    bool is_default = symbol->name[symbol->name_length] == '@';
    uint16_t version = find_version(&link->script, name);
    if (version)
        return is_default ? version : version | VERSION_HIDDEN;
    return is_default || is_shared(link) ? VER_NDX_GLOBAL : VER_NDX_LOCAL;
}

static bool binds_to_itself(const Link *link, const Symbol *symbol) {
    const Options *options = &link->options;
    if (symbol->visibility == STV_PROTECTED)
        return true;
    bool is_function = symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC;
    return !symbol->is_on_dynamic_list &&
           (options->symbolic || options->dynamic_lists.count || options->export_data ||
            (options->symbolic_functions && is_function));
}

static void decide_definition(const Link *link, Symbol *symbol) {
    symbol->is_on_dynamic_list = match_symbol(&link->script.dynamic_list, symbol) ||
                                 (link->options.export_data && symbol->type == STT_OBJECT);
    symbol->is_demoted = symbol->visibility == STV_HIDDEN || symbol->visibility == STV_INTERNAL ||
                         symbol->file->has_exports_hidden;
    bool is_offered = link->is_dynamic && !symbol->is_demoted &&
                      (is_shared(link) || link->options.export_dynamic ||
                       symbol->is_known_to_library || symbol->is_on_dynamic_list);
    if (is_offered) {
        symbol->version = choose_version(link, symbol);
        symbol->is_demoted = symbol->version == VER_NDX_LOCAL;
    }
    symbol->is_exported =
        is_offered && !symbol->is_demoted && !(symbol->section && symbol->section->is_discarded);
    symbol->is_preemptible =
        symbol->is_exported && is_shared(link) && !binds_to_itself(link, symbol);
}

void decide_export(Link *link, Symbol *symbol) {
    if (symbol->kind == SYMBOL_DEFINED) {
        decide_definition(link, symbol);
        return;
    }
    // A program that loads itself has nobody to ask, and its weak references are simply null.
    bool has_loader = is_shared(link) || (link->is_dynamic && !link->options.no_interpreter);
    if (link->options.static_weak_references && !is_shared(link) &&
        symbol->kind == SYMBOL_UNDEFINED && !symbol->is_required)
        has_loader = false;
    symbol->is_preemptible = has_loader && symbol->visibility == STV_DEFAULT;
}

// ---- Names with versions in them

// A reference to "open@V2" is answered by a definition of "open@@V2", which is filed as "open".
static void bind_versioned_reference(Link *link, Symbol *symbol) {
    const Symbol *plain = find_symbol(link, symbol_base_name(symbol));
    const char *version = plain && plain->kind == SYMBOL_DEFINED ? version_in_name(plain) : NULL;
    if (!version || !string_equal(version, version_in_name(symbol)))
        return;
    define_internally(link, symbol, plain->section, plain->value);
    symbol->type = plain->type;
    symbol->visibility = STV_HIDDEN;
    decide_export(link, symbol);
}

static void check_version_in_name(const Link *link, const Symbol *symbol) {
    const char *version = version_in_name(symbol);
    if (version && !find_version(&link->script, version))
        refuse(symbol->file, "defines %s, but no --version-script has a version called %s",
               symbol->name, version);
}

void decide_exports(Link *link) {
    if (is_relocatable(link))
        return;
    index_patterns(&link->script.versioned);
    index_patterns(&link->script.dynamic_list);
    if (link->options.no_undefined_version)
        check_names_are_defined(link);
    for_each_global(link, decide_export);
    for (size_t i = 0; i < link->wanted.count; i++) {
        Symbol *symbol = link->wanted.items[i];
        if (symbol->kind == SYMBOL_UNDEFINED &&
            symbol_base_name(symbol).length < symbol->name_length)
            bind_versioned_reference(link, symbol);
    }
    for (size_t i = 0; i < link->globals.count && is_shared(link); i++)
        if (link->globals.items[i]->is_exported &&
            link->globals.items[i]->version == VER_NDX_GLOBAL)
            check_version_in_name(link, link->globals.items[i]);
    finish_pass(link);
}
