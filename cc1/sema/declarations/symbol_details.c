// What GNU C lets a declaration tell the linker: another name, a section, a visibility, or that the
// symbol is an alias. These may come in any declaration, so each is checked against the earlier
// ones.
#include "cc1/sema/declarations/linkage.h"
#include "cc1/sema/unit.h"
#include "lib/base/map.h"

static void check_alias(Symbol *symbol, const Declaration *declaration) {
    if (symbol_has(symbol, ATTRIBUTE_WEAKREF)) {
        if (symbol->linkage != LINKAGE_INTERNAL)
            error_at(declaration->location, "a 'weakref' must be static");
        symbol->is_defined = symbol->is_tentative = false;
    } else if (symbol->has_body && symbol->deferred && is_inline_only(symbol)) {
        symbol->deferred = NULL;
        symbol->has_body = false;
        symbol->is_defined = true;
    } else if (declaration->is_definition || symbol->has_body) {
        error_at(declaration->location, "'%s' is defined both normally and as an alias",
                 name_text(symbol->name));
    } else {
        symbol->is_defined = true;
        symbol->is_tentative = false;
    }
}

// A definition is compiled as soon as it is read, so it cannot be moved.
static void apply_attributes(Symbol *symbol, const Declaration *declaration) {
    const char *section = symbol->details->section;
    uint32_t alignment = symbol_alignment(symbol);
    apply_to_symbol(symbol, declaration->attributes);
    if (!declaration->attributes)
        return;
    const char *new_section = symbol->details->section;
    bool was_compiled = symbol->linkage && !declaration->is_definition && !symbol->deferred &&
                        !symbol->details->target &&
                        (symbol->has_body || (symbol->is_defined && !symbol->is_tentative));
    if (section && new_section && !string_equal(section, new_section)) {
        warning_at(WARNING_ATTRIBUTES, declaration->location,
                   "the section is ignored: '%s' already has one", name_text(symbol->name));
        edit_details(symbol)->section = section;
    } else if (was_compiled &&
               ((new_section && !section) || symbol_alignment(symbol) > alignment)) {
        error_at(declaration->location,
                 "giving '%s' a section or an alignment after its definition is not supported",
                 name_text(symbol->name));
    }
}

void add_details(Symbol *symbol, const Declaration *declaration) {
    const char *assembler_name = declaration->assembler_name,
               *earlier = symbol->details->assembler_name;
    if (assembler_name && earlier && !string_equal(assembler_name, earlier))
        warning_at(WARNING_PRAGMAS, declaration->location,
                   "the asm name is ignored: '%s' already has one", name_text(symbol->name));
    else if (assembler_name && !earlier && symbol->is_used &&
             !declaration->properties.is_in_system_header &&
             !string_equal(assembler_name, name_text(symbol->name)))
        error_at(declaration->location, "giving '%s' an asm name after it is used is not supported",
                 name_text(symbol->name));
    else if (assembler_name)
        edit_details(symbol)->assembler_name = assembler_name;
    if (unit.has_visibility && symbol->linkage == LINKAGE_EXTERNAL &&
        !symbol_has(symbol, ATTRIBUTE_VISIBILITY)) {
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_VISIBILITY);
        edit_details(symbol)->visibility = unit.visibility;
    }
    apply_attributes(symbol, declaration);
    if (symbol->details->target)
        check_alias(symbol, declaration);
    else if (symbol_has(symbol, ATTRIBUTE_WEAK) && symbol->linkage != LINKAGE_EXTERNAL)
        error_at(declaration->location, "a weak symbol cannot be static");
}

static Map index_by_link_name(void) {
    Map definitions = {0};
    for (Symbol *symbol = unit.linked.first; symbol; symbol = symbol->next)
        if (symbol->is_defined)
            map_put(&definitions, text_of(symbol_link_name(symbol)), symbol);
    return definitions;
}

static void resolve_alias(const Symbol *alias, Symbol *target) {
    const char *name = name_text(alias->name), *target_name = alias->details->target;
    if (target && is_function(target->type) != is_function(alias->type))
        error_at(alias->location, "'%s' and its target '%s' are not both functions", name,
                 target_name);
    else if (target && target != alias)
        note_use(target);
    else if (!symbol_has(alias, ATTRIBUTE_WEAKREF))
        error_at(alias->location, "'%s' is an alias of '%s', which this file does not define", name,
                 target_name);
}

// An alias names its target as the linker does. Few files have any, so the index waits for one.
void resolve_aliases(void) {
    const Symbol *alias = unit.linked.first;
    while (alias && !alias->details->target)
        alias = alias->next;
    if (!alias)
        return;
    Map definitions = index_by_link_name();
    for (; alias; alias = alias->next)
        if (alias->details->target)
            resolve_alias(alias, map_get(&definitions, text_of(alias->details->target)));
    map_free(&definitions);
}
