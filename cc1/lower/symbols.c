// A declaration may add to what is known of a symbol at any time, so an IrSymbol is filled in three
// times: at its first use, at its definition, and at the end of the file. Several symbols of C may
// share one IrSymbol, through asm labels; the one that defines it has the last word.
#include "cc1/lower/symbols.h"

#include "cc1/instrument/sites.h"
#include "cc1/lower/abi/abi.h"
#include "cc1/lower/describe.h"
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/nested/nested.h"
#include "cc1/sema/unit.h"
#include "lib/c/check_shadow.h"

IrEffects function_effects(const Symbol *function) {
    static const struct {
        AttributeId attribute;
        IrEffects effects;
    } meanings[] = {
        {ATTRIBUTE_NORETURN, EFFECT_NO_RETURN},
        {ATTRIBUTE_RETURNS_TWICE, EFFECT_RETURNS_TWICE},
        {ATTRIBUTE_PURE, EFFECT_NO_WRITES},
        {ATTRIBUTE_CONST, EFFECT_NO_WRITES | EFFECT_NO_READS},
        {ATTRIBUTE_COLD, EFFECT_COLD},
        {ATTRIBUTE_MALLOC, EFFECT_FRESH_MEMORY},
    };
    IrEffects effects = function->type->is_no_return ? EFFECT_NO_RETURN : 0;
    for (size_t i = 0; function->attributes && i < COUNT_OF(meanings); i++)
        if (symbol_has(function, meanings[i].attribute))
            effects |= meanings[i].effects;
    return needs_chain(function) ? effects & ~EFFECT_NO_READS : effects;
}

static bool is_common(const Symbol *symbol) {
    bool is_asked_for = symbol_has(symbol, ATTRIBUTE_COMMON) ||
                        (options.common && !symbol_has(symbol, ATTRIBUTE_NOCOMMON));
    return is_asked_for && symbol->is_tentative && symbol->linkage == LINKAGE_EXTERNAL &&
           !symbol->is_thread_local && !symbol->details->section && !symbol->details->target &&
           !symbol_has(symbol, ATTRIBUTE_WEAK);
}

// gcc starts an aggregate at a multiple of its size, rounded down to a power of two between a word
// and a limit. Exercises that count the misses of a cache depend on that.
static uint32_t quickest_alignment(const Symbol *symbol) {
    const Type *type = symbol->type;
    if ((!is_array(type) && !is_record(type)) || symbol->alignment || symbol->details->section ||
        symbol->is_thread_local)
        return 0;
    uint32_t alignment = usual_abi()->aggregate_alignment;
    while (alignment > type->size)
        alignment /= 2;
    return alignment >= target_pointer_size(options.target) ? alignment : 0;
}

static void update_object(IrSymbol *object, const Symbol *symbol) {
    const Type *type = symbol->type;
    object->size = MAX(object->size, type->size);
    object->is_declared_whole =
        is_array(type) ? type->length > 1 : is_record(type) && !type->tag->has_flexible_member;
    object->alignment = MAX(symbol_alignment(symbol), 1);
    // The ABI promises this much for large arrays. A section of the user's may be a table, though,
    // which must stay free of gaps.
    unsigned promised = usual_abi()->array_alignment;
    if (is_array(type) && type->size >= promised && symbol->is_defined && !symbol->alignment &&
        !symbol->details->section)
        object->alignment = MAX(object->alignment, promised);
    object->preferred_alignment = quickest_alignment(symbol);
    object->location = symbol->location;
    object->is_in_function = symbol->linkage == LINKAGE_NONE;
    // Under an asm name, `const` may be only one view of an object that changes under another.
    object->is_constant =
        (type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) == QUALIFIER_CONST &&
        !holds_wide_atomic(type) &&
        (symbol->is_defined || (!symbol->details->assembler_name && !object->has_asm_name));
    object->has_asm_name |= symbol->details->assembler_name != NULL;
    object->is_common = is_common(symbol);
    object->is_thread_local = symbol->is_thread_local;
    bool has_model = symbol_has(symbol, ATTRIBUTE_TLS_MODEL);
    object->tls_model = has_model ? symbol->details->tls_model : options.tls_model;
}

static void update_linkage(IrSymbol *target, const Symbol *symbol) {
    if (symbol->linkage != LINKAGE_EXTERNAL)
        target->linkage = LINK_LOCAL;
    else if (symbol_has(symbol, ATTRIBUTE_WEAK))
        target->linkage = LINK_WEAK;
    if (symbol_has(symbol, ATTRIBUTE_VISIBILITY))
        target->visibility = symbol->details->visibility;
    else if (symbol->is_defined && symbol->linkage == LINKAGE_EXTERNAL)
        target->visibility = options.visibility;
}

static bool is_kept_by_option(const Symbol *symbol) {
    if (symbol->linkage != LINKAGE_INTERNAL || !symbol->is_defined)
        return false;
    if (symbol->kind != SYMBOL_FUNCTION)
        return options.keeps_order;
    return symbol->is_inline ? is_kept_inline(symbol) : options.keeps_static_functions;
}

static void update_symbol(IrSymbol *target, const Symbol *symbol) {
    const SymbolDetails *details = symbol->details;
    if ((target->is_defined && !symbol->is_defined) || target->is_former_name)
        return;
    update_linkage(target, symbol);
    target->is_weak_reference = symbol_has(symbol, ATTRIBUTE_WEAKREF) && details->target;
    target->is_ifunc = symbol_has(symbol, ATTRIBUTE_IFUNC);
    target->is_defined = symbol->is_defined && !target->is_weak_reference;
    target->is_retained = symbol_has(symbol, ATTRIBUTE_RETAIN);
    target->is_kept |= target->is_retained || symbol_has(symbol, ATTRIBUTE_USED) ||
                       symbol_has(symbol, ATTRIBUTE_CONSTRUCTOR) ||
                       symbol_has(symbol, ATTRIBUTE_DESTRUCTOR) || details->versions;
    target->is_kept |=
        symbol->linkage == LINKAGE_EXTERNAL && symbol_has(symbol, ATTRIBUTE_EXTERNALLY_VISIBLE);
    target->is_kept |= is_kept_by_option(symbol);
    target->section = details->section;
    target->versions = details->versions;
    if (details->target)
        target->alias_of = ir_named_symbol(details->target);
    if (symbol->kind != SYMBOL_FUNCTION) {
        update_object(target, symbol);
        return;
    }
    target->is_function = true;
    if (prefixed_library_name(symbol)) // its calls carry what is known of it
        return;
    target->has_asm_name |= details->assembler_name != NULL;
    target->is_library_function = symbol->builtin && !symbol->is_defined;
    target->is_opaque |= symbol_has(symbol, ATTRIBUTE_NOIPA);
    target->never_inline |= target->is_opaque || symbol_has(symbol, ATTRIBUTE_NOINLINE);
    target->alignment = symbol->alignment;
    // Under another name the function may behave otherwise: glibc declares error() a second time
    // as one that never returns. Calls carry the effects of the name that they use.
    if (!details->assembler_name || symbol->is_defined)
        target->effects = function_effects(symbol);
}

// A name that C cannot spell: "count.3".
static IrSymbol *numbered_symbol(Lowering *lower, const Symbol *symbol) {
    const char *stem = symbol->name ? name_text(symbol->name) : "__compound_literal";
    char *name = format_string("%s.%u", stem, lower->static_count++);
    IrSymbol *numbered = ir_new_symbol(text_of(name), LINK_LOCAL);
    free(name);
    return numbered;
}

// `static inline void *memcpy(...) { return __builtin_memcpy(...); }` must reach the library's
// function, so it cannot have that name itself.
static bool would_hide_library_function(const Symbol *symbol) {
    return symbol->is_inline && symbol->linkage == LINKAGE_INTERNAL &&
           !symbol->details->assembler_name && !symbol_has(symbol, ATTRIBUTE_USED) &&
           has_prefixed_twin(symbol);
}

IrSymbol *lower_symbol(Lowering *lower, Symbol *symbol) {
    if (LIKELY(symbol->lowered))
        return symbol->lowered;
    if (!options.file_settings.optimization)
        want_if_held(symbol);
    const char *library_name = prefixed_library_name(symbol);
    if (library_name)
        symbol->lowered = ir_named_symbol(library_link_name(library_name));
    else if ((symbol->linkage != LINKAGE_NONE || symbol->details->assembler_name) &&
             !would_hide_library_function(symbol))
        symbol->lowered = ir_named_symbol(symbol_link_name(symbol));
    else
        symbol->lowered = numbered_symbol(lower, symbol);
    IrSymbol *lowered = symbol->lowered;
    if (UNLIKELY(lowered->is_former_name))
        error_at(symbol->location,
                 "without optimisation, '%s' cannot take the name '%s', which was used for '%s'",
                 name_text(symbol->name), lowered->name, lowered->alias_of->name);
    update_symbol(lowered, symbol);
    return lowered;
}

// A symbol that is not in the assembly yet simply changes its name. Otherwise the old name is left
// to the assembler, as a reference to the new one. False if the old name must keep its meaning.
static bool change_name(Lowering *lower, Symbol *symbol, const char *name) {
    IrSymbol *former = symbol->lowered;
    if (former->has_asm_name)
        return false;
    if (!former->is_referenced && ir_rename_symbol(former, name))
        return true;
    if (former->is_defined)
        return false;
    if (!former->is_referenced) {
        char *spare = format_string("%s.former", former->name);
        ir_rename_symbol(former, spare);
        free(spare);
    }
    symbol->lowered = NULL;
    former->alias_of = lower_symbol(lower, symbol);
    former->linkage = LINK_LOCAL;
    former->is_weak_reference = former->is_former_name = true;
    return true;
}

void follow_renamings(Lowering *lower) {
    if (unit.renamed.count)
        lower->catch_up(false);
    for (size_t i = 0; i < unit.renamed.count; i++) {
        Symbol *symbol = unit.renamed.items[i];
        const IrSymbol *former = symbol->lowered;
        if (!change_name(lower, symbol, symbol_link_name(symbol)))
            error_at(symbol->location, "giving '%s' this asm name is not supported %s",
                     name_text(symbol->name),
                     former->has_asm_name    ? "once another symbol has its old one"
                     : former->is_referenced ? "after its definition, without optimisation"
                                             : "after its definition");
    }
    unit.renamed.count = 0;
}

IrSymbol *lower_address(Lowering *lower, Symbol *symbol, Location location, const IrSymbol *user) {
    IrSymbol *lowered = lower_symbol(lower, symbol);
    mark_use(symbol, location, user);
    return lowered;
}

IrSymbol *lower_defined_symbol(Lowering *lower, Symbol *symbol) {
    IrSymbol *defined = lower_symbol(lower, symbol);
    update_symbol(defined, symbol);
    defined->is_defined = true;
    return defined;
}

static bool has_inline_copy(const Symbol *function) {
    return symbol_has(function, ATTRIBUTE_ALWAYS_INLINE) && function->is_inline &&
           function->linkage == LINKAGE_EXTERNAL && !function->is_defined;
}

// A stand-in for the function under a name of its own. It is an alias until it is given a body.
static IrSymbol *inline_copy(Lowering *lower, Symbol *function) {
    char *name = format_string("%s.inline", name_text(function->name));
    IrSymbol *copy = ir_named_symbol(name);
    free(name);
    if (!copy->is_function) {
        copy->is_function = true;
        copy->linkage = LINK_LOCAL;
        copy->effects = function_effects(function);
        copy->alias_of = lower_symbol(lower, function);
    }
    return copy;
}

IrSymbol *lower_callee(Lowering *lower, Symbol *function) {
    if (UNLIKELY(has_inline_copy(function)))
        return inline_copy(lower, function);
    return lower_symbol(lower, function);
}

// Where a chain of aliases ends, or NULL if it runs into a circle. `ends`, by the symbols' indexes,
// keeps the answer for every link; a link that is still being followed has itself there.
static const IrSymbol *end_of_aliases(const IrSymbol *first, const IrSymbol **ends) {
    const IrSymbol *link = first;
    for (; link->alias_of && !link->is_ifunc && !ends[link->index]; link = link->alias_of)
        ends[link->index] = link;
    if (ends[link->index] == link)
        return NULL;
    const IrSymbol *end = ends[link->index] ? ends[link->index] : link;
    for (; first != link; first = first->alias_of)
        ends[first->index] = end;
    return end;
}

static void check_alias(const Symbol *symbol, const IrSymbol **ends) {
    const IrSymbol *alias = symbol->lowered, *end = end_of_aliases(alias->alias_of, ends);
    if (!end || end == alias)
        error_at(symbol->location, "'%s' is an alias of itself", name_text(symbol->name));
    else if (!end->is_defined && !symbol_has(symbol, ATTRIBUTE_WEAKREF))
        error_at(symbol->location, "'%s' refers to '%s', which this file does not define",
                 name_text(symbol->name), end->name);
}

// These names go into the assembly without quotes.
static void check_versions(const Symbol *symbol) {
    for (const VersionedName *version = symbol->details->versions; version; version = version->next)
        if (!strchr(version->name, '@') || strpbrk(version->name, "\n\r;#\"\\/"))
            error_at(symbol->location, "a 'symver' of '%s' does not have the form NAME@VERSION",
                     name_text(symbol->name));
}

// The calls of a library function's builtin follow its asm name too, as do the optimiser's own.
static void follow_asm_name(Lowering *lower, Symbol *symbol) {
    const char *name = prefixed_library_name(symbol);
    const IrSymbol *used = symbol->lowered;
    if (!name) {
        name = name_text(symbol->name);
        if (options.file_settings.optimization)
            ir_rename_runtime_function(name, library_link_name(name));
    } else if (used && !used->is_former_name &&
               !string_equal(used->name, library_link_name(name))) {
        const Symbol *declared = name_of(name)->linked;
        if (!declared->is_in_system_header &&
            (used->is_defined || used->alias_of ||
             !change_name(lower, symbol, library_link_name(name))))
            error_at(declared->location,
                     "giving '%s' an asm name after '%s' is used is not supported here", name,
                     name_text(symbol->name));
    }
}

// The optimiser keeps definitions until the end of the file. Without it they are written at once.
static void check_late_placing(const Symbol *symbol) {
    const IrSymbol *written = symbol->lowered;
    if (written && written->is_written && symbol->is_defined && !symbol->details->target &&
        ((symbol->details->section && !written->section) ||
         symbol->alignment > MAX(written->alignment, written->preferred_alignment)))
        error_at(symbol->location,
                 "giving '%s' a section or an alignment after its definition is not supported "
                 "without optimisation",
                 name_text(symbol->name));
}

void finish_symbols(Lowering *lower, Symbol *symbols) {
    follow_renamings(lower);
    for (Symbol *symbol = symbols; symbol; symbol = symbol->next) {
        check_late_placing(symbol);
        if (symbol->kind == SYMBOL_FUNCTION && symbol->details->assembler_name)
            follow_asm_name(lower, symbol);
        if (symbol->lowered || symbol->details->target)
            update_symbol(lower_symbol(lower, symbol), symbol);
    }
    const IrSymbol **alias_ends = ARENA_ARRAY(&lower->arena, const IrSymbol *, ir_symbols.count);
    for (Symbol *symbol = symbols; symbol; symbol = symbol->next) {
        const SymbolDetails *details = symbol->details;
        check_versions(symbol);
        if (details->target)
            check_alias(symbol, alias_ends);
        else if (options.debug_level && symbol->kind == SYMBOL_STATIC && symbol->lowered)
            describe_global(symbol, symbol->lowered);
        if (!symbol->is_defined || !symbol->lowered)
            continue;
        if (symbol_has(symbol, ATTRIBUTE_CONSTRUCTOR))
            lower->sink->constructor(symbol->lowered, details->constructor_priority, false);
        if (symbol_has(symbol, ATTRIBUTE_DESTRUCTOR))
            lower->sink->constructor(symbol->lowered, details->destructor_priority, true);
    }
}

void claim_section(Lowering *lower, const Symbol *symbol, const char *contents) {
    const char *section = symbol->details->section;
    void **first = map_slot(&lower->sections, text_of(section));
    if (!*first)
        *first = (void *)contents;
    else if (!string_equal(*first, contents))
        error_at(symbol->location, "'%s' is %s, but the section '%s' already holds %s",
                 name_text(symbol->name), contents, section, (const char *)*first);
}

SiteId site_of_object(const Symbol *object) {
    const Type *type = object->type;
    const char *name = object->name ? name_text(object->name) : NULL;
    Range range = {object->location, object->location + (name ? strlen(name) : 0)};
    uint64_t element = is_array(type) && type->base->size <= UINT32_MAX ? type->base->size : 0;
    return new_site((Site){CHECK_ADDRESS, SITE_OBJECT, range, name, .detail = element});
}
