// The attributes of a symbol. Most only set a bit; those with arguments fill in its SymbolDetails.
#include "cc1/sema/attributes/attribute.h"
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/warnings/warnings.h"
#include "cc1/sema/x86/clones.h"

static bool find_choice(const char *const *words, size_t count, const char *word, unsigned *index) {
    for (*index = 0; *index < count; ++*index)
        if (string_equal(words[*index], word))
            return true;
    return false;
}

bool visibility_named(const char *name, Visibility *visibility) {
    static const char *const names[] = {"default", "protected", "hidden", "internal"};
    unsigned index;
    if (!find_choice(names, COUNT_OF(names), name, &index))
        return false;
    *visibility = index;
    return true;
}

static void apply_choice(SymbolDetails *details, const Attribute *attribute) {
    static const char *const models[] = {"global-dynamic", "local-dynamic", "initial-exec",
                                         "local-exec"};
    const char *word = string_argument(attribute);
    unsigned model;
    if (!word ||
        (attribute->id == ATTRIBUTE_VISIBILITY && visibility_named(word, &details->visibility)))
        return;
    if (attribute->id == ATTRIBUTE_TLS_MODEL && find_choice(models, COUNT_OF(models), word, &model))
        details->tls_model = model;
    else
        error_in(attribute->arguments[0]->range, "there is no %s '%s'",
                 attribute_name(attribute->id), word);
}

static FormatStyle format_style_named(Text word) {
    static const char *const names[] = {[FORMAT_PRINTF] = "gnu_printf",
                                        [FORMAT_SCANF] = "gnu_scanf",
                                        [FORMAT_STRFTIME] = "gnu_strftime",
                                        [FORMAT_STRFMON] = "gnu_strfmon"};
    for (FormatStyle style = FORMAT_PRINTF; style < COUNT_OF(names); style++)
        if (text_is(word, names[style]) || text_is(word, names[style] + strlen("gnu_")))
            return style;
    return FORMAT_NONE;
}

static void apply_format(Symbol *symbol, const Attribute *attribute) {
    FormatStyle style = format_style_named(bare_word(attribute->word));
    const Type *type = is_pointer(symbol->type) ? symbol->type->base : symbol->type;
    if (!style || !is_function(type) || !type->has_prototype)
        return;
    uint64_t index = integer_argument(attribute, 0, 1), first = integer_argument(attribute, 1, 0);
    if (!index || index > type->parameter_count || !is_pointer(type->parameters[index - 1])) {
        error_at(attribute->location, "parameter %lu is not a format string", index);
    } else if (first && (!type->is_variadic || first != type->parameter_count + 1)) {
        error_at(attribute->location, "the arguments to be formatted must be the '...'");
    } else {
        SymbolDetails *details = edit_details(symbol);
        details->format_style = style;
        details->format_index = index;
        details->format_first_argument = first;
    }
}

static void apply_access(Symbol *symbol, const Attribute *attribute) {
    const Type *type = symbol->type;
    if (attribute->count < 2 || !is_function(type) || !type->has_prototype)
        return;
    CountedParameter counted = {integer_argument(attribute, 0, 0) - 1,
                                integer_argument(attribute, 1, 0) - 1,
                                symbol->details->counted_parameters};
    if (MAX(counted.pointer, counted.count) < type->parameter_count &&
        is_pointer(type->parameters[counted.pointer]) &&
        is_integer(type->parameters[counted.count]))
        edit_details(symbol)->counted_parameters =
            arena_copy(&unit.lasting, &counted, sizeof counted);
    else
        error_at(attribute->location,
                 "'access' needs the numbers of a pointer parameter and an integer one");
}

static void apply_cleanup(Symbol *symbol, const Attribute *attribute) {
    const Binding *binding = attribute->word->ordinary;
    if (!binding || binding->symbol->kind != SYMBOL_FUNCTION)
        error_at(attribute->location, "'%s' is not a function", name_text(attribute->word));
    else if (!symbol->details->cleanup) // of several, the last written counts, and comes first here
        edit_details(symbol)->cleanup = binding->symbol;
}

// A symbol may have several versions.
static void add_version(SymbolDetails *details, const char *name) {
    for (const VersionedName *old = details->versions; name && old; old = old->next)
        if (string_equal(old->name, name))
            return;
    VersionedName version = {name, details->versions};
    if (name)
        details->versions = arena_copy(&unit.lasting, &version, sizeof version);
}

static uint32_t priority_argument(const Attribute *attribute) {
    uint64_t priority = integer_argument(attribute, 0, UINT16_MAX);
    if (priority > UINT16_MAX)
        error_at(attribute->location, "a priority must be from 0 to %d", UINT16_MAX);
    else if (priority <= 100)
        warning_at(WARNING_PRIO_CTOR_DTOR, attribute->location,
                   "the priorities from 0 to 100 are reserved for the C library");
    return priority;
}

static void apply_arguments(Symbol *symbol, const Attribute *attribute) {
    switch (attribute->id) {
    case ATTRIBUTE_ALIAS:
    case ATTRIBUTE_IFUNC:
    case ATTRIBUTE_WEAKREF: edit_details(symbol)->target = string_argument(attribute); break;
    case ATTRIBUTE_SECTION: edit_details(symbol)->section = string_argument(attribute); break;
    case ATTRIBUTE_SYMVER: add_version(edit_details(symbol), string_argument(attribute)); break;
    case ATTRIBUTE_ERROR: edit_details(symbol)->call_error = string_argument(attribute); break;
    case ATTRIBUTE_WARNING: edit_details(symbol)->call_warning = string_argument(attribute); break;
    case ATTRIBUTE_UNAVAILABLE:
    case ATTRIBUTE_DEPRECATED:
        edit_details(symbol)->deprecation = string_argument(attribute);
        break;
    case ATTRIBUTE_CONSTRUCTOR:
        edit_details(symbol)->constructor_priority = priority_argument(attribute);
        break;
    case ATTRIBUTE_DESTRUCTOR:
        edit_details(symbol)->destructor_priority = priority_argument(attribute);
        break;
    case ATTRIBUTE_VISIBILITY:
    case ATTRIBUTE_TLS_MODEL: apply_choice(edit_details(symbol), attribute); break;
    case ATTRIBUTE_ACCESS: apply_access(symbol, attribute); break;
    case ATTRIBUTE_FORMAT: apply_format(symbol, attribute); break;
    case ATTRIBUTE_FORMAT_ARG:
        edit_details(symbol)->translated_index = integer_argument(attribute, 0, 0);
        break;
    case ATTRIBUTE_TARGET_CLONES: apply_target_clones(symbol, attribute); break;
    case ATTRIBUTE_CLEANUP: apply_cleanup(symbol, attribute); break;
    default: break;
    }
}

// Without arguments, `nonnull` is about every pointer.
static void apply_hint(Symbol *function, const Attribute *attribute) {
    enum { BITS = 32 };
    if (attribute_is_setting(attribute->id) && attribute->id != ATTRIBUTE_NOCF_CHECK &&
        function->kind == SYMBOL_TYPEDEF && is_function(function->type))
        error_at(attribute->location,
                 "the attribute '%s' is not supported on a typedef; put it on the function",
                 attribute_name(attribute->id));
    if (attribute->id == ATTRIBUTE_COPY)
        copy_details(function, attribute);
    if (attribute->id == ATTRIBUTE_UNINITIALIZED)
        edit_details(function)->stays_unset = true;
    function->is_declared_simd |= attribute->id == ATTRIBUTE_SIMD;
    if (attribute->id == ATTRIBUTE_SENTINEL)
        edit_details(function)->sentinel_position = integer_argument(attribute, 0, 0) + 1;
    if (attribute->id == ATTRIBUTE_RETURNS_NONNULL)
        edit_details(function)->returns_nonnull = true;
    if (attribute->id != ATTRIBUTE_NONNULL)
        return;
    uint32_t set = attribute->count ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < attribute->count; i++) {
        uint64_t index = integer_argument(attribute, i, 0) - 1;
        set |= index < BITS ? 1u << index : 0;
    }
    edit_details(function)->nonnull_parameters |= set;
}

static void add_deallocators(Symbol *function, const Attribute *list) {
    for (; list; list = list->next) {
        const Expr *named =
            list->id == ATTRIBUTE_MALLOC && list->count ? as_written(list->arguments[0]) : NULL;
        if (!named || named->kind != EXPR_SYMBOL ||
            (named->symbol->kind != SYMBOL_FUNCTION && named->symbol->kind != SYMBOL_BUILTIN))
            continue;
        Deallocator deallocator = {named->symbol, function->details->deallocators};
        edit_details(function)->deallocators =
            arena_copy(&unit.lasting, &deallocator, sizeof deallocator);
        edit_details(named->symbol)->released_parameter = integer_argument(list, 1, 1);
    }
}

// Only the bare attribute promises fresh memory. malloc(release) just names the deallocator.
static bool promises_fresh_memory(const Symbol *function, const Attribute *list) {
    for (; list; list = list->next)
        if (list->id == ATTRIBUTE_MALLOC && !list->count && !list->word)
            return is_function(function->type) && is_pointer(function->type->base);
    return false;
}

void apply_to_symbol(Symbol *symbol, const Attribute *list) {
    static const uint8_t targets[] = {[SYMBOL_LOCAL] = ON_LOCAL,
                                      [SYMBOL_STATIC] = ON_STATIC,
                                      [SYMBOL_FUNCTION] = ON_FUNCTION,
                                      [SYMBOL_TYPEDEF] = ON_TYPEDEF,
                                      [SYMBOL_ENUMERATOR] = ON_MEMBER};
    if (!list || is_error(symbol->type))
        return;
    AttributeSet set = applicable_attributes(list, targets[symbol->kind]);
    if ((set & ATTRIBUTE_BIT(ATTRIBUTE_MALLOC)) && warning_is_enabled(WARNING_MISMATCHED_DEALLOC))
        add_deallocators(symbol, list);
    if ((set & ATTRIBUTE_BIT(ATTRIBUTE_MALLOC)) && !promises_fresh_memory(symbol, list))
        set &= ~ATTRIBUTE_BIT(ATTRIBUTE_MALLOC);
    symbol->attributes |= set;
    for (const Attribute *attribute = list; attribute; attribute = attribute->next)
        if (attribute_is_hint(attribute->id))
            apply_hint(symbol, attribute);
        else if ((set & ATTRIBUTE_BIT(attribute->id)) && (attribute->count || attribute->word))
            apply_arguments(symbol, attribute);
    if ((set & ATTRIBUTE_BIT(ATTRIBUTE_ALIGNED)) && symbol->kind != SYMBOL_TYPEDEF) {
        uint32_t alignment = requested_alignment(list);
        symbol->alignment = MAX(symbol->alignment, alignment);
    }
}
