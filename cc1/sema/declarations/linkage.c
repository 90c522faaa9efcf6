// What a declaration means beside the earlier ones of its name: whether they clash, and whether
// they declare one object or function, which then gathers what each of them says (C17 6.2.2
// and 6.2.7).
#include "cc1/sema/declarations/linkage.h"

#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/unit.h"
#include "cc1/sema/warnings/warnings.h"
#include "lib/base/map.h"

Symbol *symbol_for(const Declaration *declaration, SymbolKind kind) {
    Symbol *symbol = new_symbol(kind, declaration->name, declaration->type, declaration->location);
    symbol->is_in_system_header = declaration->properties.is_in_system_header;
    return symbol;
}

static void show_previous(const Symbol *old, Location location) {
    const char *name = name_text(old->name);
    if (!old->location || explain_double_inclusion(old->location, location))
        return;
    if (old->is_implicit)
        note_at(old->location, "'%s' was declared implicitly by this call; declare it before use",
                name);
    else
        note_at(old->location, "the previous %s of '%s' is here, with type %s",
                old->is_defined || old->has_body ? "definition" : "declaration", name,
                quote_type(old->kind == SYMBOL_TYPEDEF ? old->aliased : old->type));
}

Symbol *reject(const Declaration *declaration, const Symbol *old, Clash clash) {
    static const struct {
        const char *before, *after; // the name
    } messages[] = {
        [CLASH_OF_KIND] = {"", " is redeclared as a different kind of symbol"},
        [CLASH_OF_TYPE] = {"conflicting types for ", ""},
        [CLASH_OF_DEFINITION] = {"redefinition of ", ""},
        [CLASH_OF_VARIABLE_TYPEDEF] = {"redefinition of ", ", which is variably modified"},
        [CLASH_OF_LATE_STATIC] = {"static declaration of ", " follows non-static declaration"},
        [CLASH_OF_EARLY_STATIC] = {"non-static declaration of ", " follows static declaration"},
        [CLASH_OF_THREAD_LOCAL] = {"", " is thread-local in only some of its declarations"},
    };
    if (!is_error(declaration->type)) {
        error_at(declaration->location, "%s'%s'%s", messages[clash].before,
                 name_text(declaration->name), messages[clash].after);
        show_previous(old, declaration->location);
    }
    SymbolKind kind = is_function(declaration->type) ? SYMBOL_FUNCTION : SYMBOL_STATIC;
    return new_symbol(kind, declaration->name, declaration->type, declaration->location);
}

Symbol *rival_in_scope(const Name *name) {
    const Binding *binding = name->ordinary;
    if (!is_in_this_scope(binding))
        return NULL;
    Symbol *symbol = binding->symbol;
    return symbol->kind == SYMBOL_BUILTIN || is_error(symbol->type) ? NULL : symbol;
}

void bind_unique_symbol(Symbol *symbol) {
    const Binding *outer = symbol->name->ordinary;
    const Symbol *rival = outer ? rival_in_scope(symbol->name) : NULL;
    if (rival) {
        Declaration declaration = {
            .name = symbol->name, .location = symbol->location, .type = symbol->type};
        reject(&declaration, rival,
               rival->kind == symbol->kind ? CLASH_OF_DEFINITION : CLASH_OF_KIND);
    } else if (outer && !unit.is_in_parameters) {
        check_shadowing(symbol, outer->symbol);
    }
    bind_symbol(symbol);
}

// Symbols with linkage.

bool has_gnu_inline_rules(const Symbol *function) {
    return options.gnu89_inline || !is_at_least(C99) || symbol_has(function, ATTRIBUTE_GNU_INLINE);
}

bool is_inline_only(const Symbol *function) {
    if (function->linkage != LINKAGE_EXTERNAL)
        return false;
    if (has_gnu_inline_rules(function))
        return function->has_extern_inline && !function->has_inline_without_extern;
    return !function->has_plain_declaration && !function->has_extern_inline;
}

// The body of a GNU `extern inline` function gives way to a real definition.
static bool body_can_be_replaced(const Symbol *old, const Declaration *declaration) {
    const Properties *properties = &declaration->properties;
    return old->deferred && has_gnu_inline_rules(old) && is_inline_only(old) &&
           !(properties->is_inline && properties->storage == STORAGE_EXTERN);
}

static Linkage linkage_of(const Declaration *declaration) {
    Storage storage = declaration->properties.storage;
    if (storage == STORAGE_STATIC || declaration->properties.is_constexpr)
        return LINKAGE_INTERNAL;
    const Binding *visible = declaration->name->ordinary;
    bool inherits = storage == STORAGE_EXTERN || is_function(declaration->type);
    return inherits && visible && visible->symbol->linkage ? visible->symbol->linkage
                                                           : LINKAGE_EXTERNAL;
}

// gcc lets a guess give way to the truth, if that is a library function's name or returns void.
static bool overrides_implicit(const Symbol *old, const Declaration *declaration) {
    if (!old->is_implicit ||
        (!is_void(declaration->type->base) && !library_function_type(old->name)))
        return false;
    if (is_void(declaration->type->base) && !is_void(old->type->base) &&
        warning_at(WARNING_CONSTRAINT, declaration->location, "conflicting types for '%s'",
                   name_text(old->name)))
        show_previous(old, declaration->location);
    return true;
}

// NULL if the two declarations agree; otherwise what `reject` gives.
static Symbol *find_clash(Symbol *old, const Declaration *declaration, Linkage linkage) {
    Type *type = declaration->type;
    if (is_function(type) != (old->kind == SYMBOL_FUNCTION))
        return reject(declaration, old, CLASH_OF_KIND);
    if (!types_are_compatible(old->type, type)) {
        if (!is_function(type) || !overrides_implicit(old, declaration))
            return reject(declaration, old, CLASH_OF_TYPE);
        old->type = type;
    }
    bool is_replaceable = is_function(type) && body_can_be_replaced(old, declaration);
    if (linkage == LINKAGE_INTERNAL && old->linkage == LINKAGE_EXTERNAL && !is_replaceable)
        return reject(declaration, old, CLASH_OF_LATE_STATIC);
    if (linkage == LINKAGE_EXTERNAL && old->linkage == LINKAGE_INTERNAL)
        return reject(declaration, old, CLASH_OF_EARLY_STATIC);
    if (old->is_thread_local != declaration->properties.is_thread_local)
        return reject(declaration, old, CLASH_OF_THREAD_LOCAL);
    bool was_defined = old->has_body || (old->is_defined && !old->is_tentative);
    if (declaration->is_definition && was_defined && !is_replaceable)
        return reject(declaration, old, CLASH_OF_DEFINITION);
    return NULL;
}

// A symbol's type gathers all its declarations, but a scope sees only what those in view say. So
// once a block has declared the symbol, each binding keeps a type of its own.
static void keep_visible_types(Symbol *symbol) {
    for (Binding *binding = symbol->name->ordinary; binding; binding = binding->shadowed)
        if (binding->symbol == symbol && !binding->type)
            binding->type = symbol->type;
}

static void bind_linked(Symbol *symbol, const Declaration *declaration) {
    Binding *binding = symbol->name->ordinary;
    Type *type = declaration->type,
         *visible = binding && binding->symbol == symbol ? binding->type : NULL;
    if (!is_in_this_scope(binding) || binding->symbol != symbol)
        binding = bind_symbol(symbol);
    if (!symbol->was_declared_in_block || declaration->is_definition)
        binding->type = NULL;
    else
        binding->type =
            visible && types_are_compatible(visible, type) ? composite_type(visible, type) : type;
}

static Symbol *new_linked_symbol(const Declaration *declaration) {
    Symbol *symbol =
        symbol_for(declaration, is_function(declaration->type) ? SYMBOL_FUNCTION : SYMBOL_STATIC);
    symbol->linkage = linkage_of(declaration);
    symbol->is_thread_local = declaration->properties.is_thread_local;
    declaration->name->linked = symbol;
    append_symbol(&unit.linked, symbol);
    return symbol;
}

// The attribute alloc_size holds even if a later declaration leaves it out.
static Type *redeclared_type(Type *old, Type *new) {
    Type *type = composite_type(old, new);
    if (!old->size_parameters[0] || type->size_parameters[0])
        return type;
    type = new_variant(type);
    memcpy(type->size_parameters, old->size_parameters, sizeof type->size_parameters);
    return type;
}

Symbol *declare_linked(const Declaration *declaration) {
    Name *name = declaration->name;
    if (name_text(name)[0] == '_' && !name->linked && !name->ordinary &&
        !declaration->is_definition)
        declare_if_prefixed(name, declaration->type);
    const Symbol *rival = rival_in_scope(name);
    if (rival && !rival->linkage)
        return reject(declaration, rival, CLASH_OF_KIND);
    Symbol *symbol = name->linked;
    if (warning_is_enabled(WARNING_NESTED_EXTERNS) || warning_is_enabled(WARNING_REDUNDANT_DECLS))
        check_redeclaration(declaration, symbol);
    if (symbol && !is_error(symbol->type)) {
        Linkage linkage = linkage_of(declaration);
        Symbol *clash = find_clash(symbol, declaration, linkage);
        if (clash)
            return clash;
        if (unit.depth)
            keep_visible_types(symbol);
        symbol->linkage = linkage;
        symbol->type = redeclared_type(symbol->type, declaration->type);
        if (declaration->is_definition || symbol->is_implicit)
            symbol->location = declaration->location;
        symbol->is_implicit = false;
    } else {
        symbol = new_linked_symbol(declaration);
        if (!symbol->is_in_system_header && is_function(symbol->type) &&
            symbol->linkage == LINKAGE_EXTERNAL)
            check_library_declaration(symbol, declaration->location);
    }
    symbol->was_declared_in_block |= unit.depth != 0;
    bind_linked(symbol, declaration);
    return symbol;
}

void declare_implicitly(Name *name, Location location) {
    Symbol *symbol = name->linked;
    if (!symbol || !symbol->is_implicit)
        report_implicit_function(name, location);
    if (!symbol) {
        const Type *real = library_function_type(name);
        Type *type = function_returning(real ? real->base : INT_TYPE);
        symbol =
            new_linked_symbol(&(Declaration){.name = name, .location = location, .type = type});
        symbol->is_implicit = true;
    }
    bind_symbol(symbol);
}

Symbol *declare_runtime_function(const char *name, Type *type) {
    Declaration declaration = {.name = name_of(name), .type = type};
    Symbol *symbol = declaration.name->linked;
    symbol = symbol ? symbol : new_linked_symbol(&declaration);
    note_use(symbol);
    return symbol;
}

// What GNU C lets a declaration tell the linker: another name, a section, a visibility, or that the
// symbol is an alias. These may come in any declaration, so each is checked against the earlier
// ones.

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

static void apply_attributes(Symbol *symbol, const Declaration *declaration) {
    const char *section = symbol->details->section;
    apply_to_symbol(symbol, declaration->attributes);
    const char *new_section = symbol->details->section;
    if (section && new_section && !string_equal(section, new_section)) {
        warning_at(WARNING_ATTRIBUTES, declaration->location,
                   "the section is ignored: '%s' already has one", name_text(symbol->name));
        edit_details(symbol)->section = section;
    }
}

void give_asm_name(Symbol *symbol, const char *name) {
    if (symbol->lowered && !string_equal(name, symbol_link_name(symbol)))
        VECTOR_PUSH(unit.renamed, symbol);
    edit_details(symbol)->assembler_name = name;
}

void add_details(Symbol *symbol, const Declaration *declaration) {
    const char *assembler_name = declaration->assembler_name,
               *earlier = symbol->details->assembler_name;
    if (assembler_name && earlier && !string_equal(assembler_name, earlier))
        warning_at(WARNING_PRAGMAS, declaration->location,
                   "the asm name is ignored: '%s' already has one", name_text(symbol->name));
    else if (assembler_name)
        give_asm_name(symbol, assembler_name);
    if (unit.has_visibility && symbol->linkage == LINKAGE_EXTERNAL &&
        !symbol_has(symbol, ATTRIBUTE_VISIBILITY)) {
        symbol->attributes |= ATTRIBUTE_BIT(ATTRIBUTE_VISIBILITY);
        edit_details(symbol)->visibility = unit.visibility;
    }
    const char *resolver =
        symbol->details->clone_targets && symbol->has_body ? symbol->details->target : NULL;
    apply_attributes(symbol, declaration);
    if (symbol->details->target && symbol->details->target != resolver)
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

static void keep_target(Symbol *target) {
    note_use(target);
    target->is_needed_uncalled = true;
}

static void resolve_alias(const Symbol *alias, Symbol *target) {
    const char *name = name_text(alias->name), *target_name = alias->details->target;
    if (target) {
        check_alias_type(alias, target);
        check_alias_attributes(alias, target);
    }
    if (target && is_function(target->type) != is_function(alias->type))
        error_at(alias->location, "'%s' and its target '%s' are not both functions", name,
                 target_name);
    else if (target && target != alias)
        keep_target(target);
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
