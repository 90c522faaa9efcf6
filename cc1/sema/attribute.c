#include "cc1/sema/attribute.h"

#include "cc1/sema/constant.h"
#include "cc1/sema/expression.h"
#include "cc1/sema/format.h"

enum {
    MANY = UINT8_MAX,
    LONGEST_NAME = 32,
    LARGEST_USEFUL_ALIGNMENT = 16,
    LARGEST_ALIGNMENT = 1 << 28,
    LARGEST_VECTOR = 1 << 16,
};

static const struct {
    char name[LONGEST_NAME];
    uint8_t least, most, targets;
} table[ATTRIBUTE_COUNT] = {
#define ATTRIBUTE(id, ...) [ATTRIBUTE_##id] = {__VA_ARGS__},
#include "lib/c/attributes.def"
#undef ATTRIBUTE
};

_Static_assert(ATTRIBUTE_WEAKREF < 64, "an AttributeSet has a bit for each that is not a hint");

// To ignore one of these would give a program that does something else.
static const char *const unsupported[] = {"copy",
                                          "force_align_arg_pointer",
                                          "interrupt",
                                          "ms_abi",
                                          "ms_hook_prologue",
                                          "naked",
                                          "no_caller_saved_registers",
                                          "noinit",
                                          "patchable_function_entry",
                                          "persistent",
                                          "scalar_storage_order",
                                          "target_clones",
                                          "zero_call_used_regs"};

static const struct {
    const char *name;
    AttributeId id;
} standard_names[] = {
    {"deprecated", ATTRIBUTE_DEPRECATED}, {"fallthrough", ATTRIBUTE_FALLTHROUGH},
    {"maybe_unused", ATTRIBUTE_UNUSED},   {"nodiscard", ATTRIBUTE_WARN_UNUSED_RESULT},
    {"noreturn", ATTRIBUTE_NORETURN},     {"_Noreturn", ATTRIBUTE_NORETURN},
    {"reproducible", ATTRIBUTE_NOTHROW},  {"unsequenced", ATTRIBUTE_NOTHROW}, // mere hints
};

// __name__ is the same word as name.
static Text bare_word(const Name *name) {
    Text text = interned_text(&name->spelling);
    if (text.length > 4 && starts_with(text.bytes, "__") && ends_with(text.bytes, "__"))
        return (Text){text.bytes + 2, text.length - 4};
    return text;
}

bool attribute_is_known(Name *name) {
    Text word = name->attribute ? (Text){0} : bare_word(name);
    for (AttributeId id = ATTRIBUTE_NONE + 1; !name->attribute && id < ATTRIBUTE_COUNT; id++)
        if (table[id].name[0] == word.bytes[0] && text_is(word, table[id].name))
            name->attribute = id;
    return name->attribute;
}

AttributeId find_attribute(Name *name, bool is_standard, Location location) {
    if (!is_standard && attribute_is_known(name))
        return name->attribute;
    Text word = bare_word(name);
    for (size_t i = 0; is_standard && i < COUNT_OF(standard_names); i++)
        if (text_is(word, standard_names[i].name))
            return standard_names[i].id;
    for (size_t i = 0; !is_standard && i < COUNT_OF(unsupported); i++) {
        if (text_is(word, unsupported[i])) {
            error_at(location, "the attribute '%s' is not supported", unsupported[i]);
            return ATTRIBUTE_NONE;
        }
    }
    warning_at(WARNING_ATTRIBUTES, location, "unknown attribute '%.*s' ignored",
               TEXT_ARGUMENTS(word));
    return ATTRIBUTE_NONE;
}

bool check_attribute_arguments(const Attribute *attribute) {
    uint32_t count = attribute->count + (attribute->word != NULL);
    bool lacks_word = attribute_starts_with_word(attribute->id) && !attribute->word;
    if (count >= table[attribute->id].least && count <= table[attribute->id].most && !lacks_word)
        return true;
    error_at(attribute->location, "wrong arguments for the attribute '%s'",
             table[attribute->id].name);
    return false;
}

AttributeSet applicable_attributes(const Attribute *list, AttributeTarget target) {
    AttributeSet set = 0;
    for (; list; list = list->next) {
        if (table[list->id].targets & target)
            set |= ATTRIBUTE_BIT(list->id);
        else if (list->id == ATTRIBUTE_SECTION || list->id == ATTRIBUTE_WEAK)
            error_at(list->location, "the attribute '%s' needs a function or a static object",
                     table[list->id].name);
        else
            warning_at(WARNING_ATTRIBUTES, list->location, "the attribute '%s' is ignored here",
                       table[list->id].name);
    }
    return set;
}

static uint64_t integer_argument(const Attribute *attribute, uint32_t index, uint64_t otherwise) {
    Bits value;
    bool is_given = index < attribute->count &&
                    require_integer_constant(attribute->arguments[index], "this argument", &value);
    return is_given ? value.low : otherwise;
}

// A lasting copy. NULL if there is no argument, or after an error.
static const char *string_argument(const Attribute *attribute) {
    if (!attribute->count || is_invalid(attribute->arguments[0]))
        return NULL;
    const Expr *argument = attribute->arguments[0];
    if (argument->kind == EXPR_STRING)
        return arena_copy(&unit.lasting, argument->string->bytes, argument->string->size);
    error_in(argument->range, "the argument of '%s' must be a string", table[attribute->id].name);
    return NULL;
}

uint32_t checked_alignment(Expr *value) {
    Bits bits;
    if (!require_integer_constant(value, "an alignment", &bits) || !wide_of(bits))
        return 0;
    if (bits.high || !is_power_of_two(bits.low))
        error_in(value->range, "an alignment must be a positive power of 2");
    else if (bits.low > LARGEST_ALIGNMENT)
        error_in(value->range, "an alignment cannot be more than %d", LARGEST_ALIGNMENT);
    else
        return bits.low;
    return 0;
}

uint32_t requested_alignment(const Attribute *list) {
    uint32_t largest = 0;
    for (; list; list = list->next) {
        if (list->id != ATTRIBUTE_ALIGNED)
            continue;
        uint32_t alignment =
            list->count ? checked_alignment(list->arguments[0]) : LARGEST_USEFUL_ALIGNMENT;
        largest = MAX(largest, alignment);
    }
    return largest;
}

// Types.

static const struct Mode {
    const char *name;
    TypeKind kind; // of an integer, the signed one
    bool is_complex;
} modes[] = {
    {"QI", TYPE_SIGNED_CHAR, false},   {"HI", TYPE_SHORT, false},
    {"SI", TYPE_INT, false},           {"DI", TYPE_LONG, false},
    {"TI", TYPE_INT128, false},        {"byte", TYPE_SIGNED_CHAR, false},
    {"word", TYPE_LONG, false},        {"pointer", TYPE_LONG, false},
    {"unwind_word", TYPE_LONG, false}, {"SF", TYPE_FLOAT, false},
    {"DF", TYPE_DOUBLE, false},        {"XF", TYPE_LONG_DOUBLE, false},
    {"TF", TYPE_FLOAT128, false},      {"SC", TYPE_FLOAT, true},
    {"DC", TYPE_DOUBLE, true},         {"XC", TYPE_LONG_DOUBLE, true},
    {"TC", TYPE_FLOAT128, true},
};

// The name of a vector's mode is V, the number of elements, and their mode: V4SI.
static Type *apply_mode(Type *type, const Attribute *attribute) {
    Text word = bare_word(attribute->word), element = word;
    uint64_t length = 0;
    if (word.bytes[0] == 'V') {
        char *rest;
        length = strtoul(word.bytes + 1, &rest, 10);
        element = (Text){rest, word.length - (rest - word.bytes)};
    }
    const struct Mode *mode = modes, *end = modes + COUNT_OF(modes);
    while (mode < end && !text_is(element, mode->name))
        mode++;
    if (mode == end ||
        (word.bytes[0] == 'V' && (!is_power_of_two(length) || length > LARGEST_VECTOR))) {
        error_at(attribute->location, "the mode '%.*s' is not supported", TEXT_ARGUMENTS(word));
        return ERROR_TYPE;
    }
    Type *result = &basic_types[mode->kind];
    if (is_pointer(type) && mode->kind == TYPE_LONG)
        return type;
    if (!is_arithmetic(type) || is_integer(type) != is_integer(result) ||
        is_complex(type) != mode->is_complex) {
        error_at(attribute->location, "the mode '%.*s' does not suit %s", TEXT_ARGUMENTS(word),
                 quote_type(type));
        return ERROR_TYPE;
    }
    result = mode->is_complex ? complex_of(result) : result + type->is_unsigned;
    return add_qualifiers(length ? vector_of(result, length) : result, type->qualifiers);
}

static Type *apply_vector_size(Type *type, const Attribute *attribute) {
    uint64_t size = integer_argument(attribute, 0, type->size);
    if (!is_real(type) || type->kind == TYPE_BOOL || type->kind == TYPE_BIT_INT ||
        !type->is_complete)
        error_at(attribute->location, "there are no vectors of %s", quote_type(type));
    else if (!is_power_of_two(size) || size < type->size || size > LARGEST_VECTOR)
        error_at(attribute->location, "a vector's size must be a power of 2, from %lu to %d",
                 type->size, LARGEST_VECTOR);
    else
        return add_qualifiers(vector_of(type, size / type->size), type->qualifiers);
    return ERROR_TYPE;
}

Type *apply_to_base_type(Type *type, const Attribute *list, bool has_derivations) {
    for (const Attribute *attribute = list; attribute; attribute = attribute->next) {
        if (attribute->id != ATTRIBUTE_MODE || is_error(type))
            continue;
        if (!has_derivations)
            type = apply_mode(type, attribute);
        else // the mode is not the base's, and only a pointer's own can be right
            apply_mode(pointer_to(type), attribute);
    }
    for (const Attribute *attribute = list; attribute; attribute = attribute->next)
        if (attribute->id == ATTRIBUTE_VECTOR_SIZE && !is_error(type))
            type = apply_vector_size(type, attribute);
    return type;
}

static bool lists(const Attribute *list, AttributeId id) {
    while (list && list->id != id)
        list = list->next;
    return list;
}

Type *apply_no_return(Type *type, const Attribute *list) {
    Type *function = is_pointer(type) ? type->base : type;
    if (!is_function(function) || !lists(list, ATTRIBUTE_NORETURN))
        return type;
    function = new_variant(function);
    function->is_no_return = true;
    return is_pointer(type) ? add_qualifiers(pointer_to(function), type->qualifiers) : function;
}

Type *apply_to_named_type(Type *type, const Attribute *list) {
    uint32_t alignment = requested_alignment(list);
    bool may_alias = lists(list, ATTRIBUTE_MAY_ALIAS);
    if (type->kind == TYPE_UNION && lists(list, ATTRIBUTE_TRANSPARENT_UNION))
        type->tag->is_transparent = type->tag->members != NULL;
    if ((!alignment && !may_alias) || is_error(type))
        return type;
    type = new_variant(type);
    type->alignment = alignment ? alignment : type->alignment;
    type->may_alias |= may_alias;
    return type;
}

// Symbols.

static bool find_word(const char *const *words, size_t count, const char *word, unsigned *index) {
    for (*index = 0; *index < count; ++*index)
        if (string_equal(words[*index], word))
            return true;
    return false;
}

bool visibility_named(const char *name, Visibility *visibility) {
    static const char *const names[] = {"default", "protected", "hidden", "internal"};
    unsigned index;
    if (!find_word(names, COUNT_OF(names), name, &index))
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
    if (attribute->id == ATTRIBUTE_TLS_MODEL && find_word(models, COUNT_OF(models), word, &model))
        details->tls_model = model;
    else
        error_in(attribute->arguments[0]->range, "there is no %s '%s'", table[attribute->id].name,
                 word);
}

static void apply_format(Symbol *symbol, const Attribute *attribute) {
    Text word = bare_word(attribute->word);
    FormatStyle style = text_is(word, "printf") || text_is(word, "gnu_printf") ? FORMAT_PRINTF
                        : text_is(word, "scanf") || text_is(word, "gnu_scanf") ? FORMAT_SCANF
                                                                               : FORMAT_NONE;
    const Type *type = symbol->type;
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

static void apply_cleanup(Symbol *symbol, const Attribute *attribute) {
    const Binding *binding = attribute->word->ordinary;
    if (options.exceptions)
        warning_at(WARNING_UNNAMED, attribute->location,
                   "despite -fexceptions, this cleanup will not run if an exception or a thread's "
                   "cancellation unwinds the stack");
    if (!binding || binding->symbol->kind != SYMBOL_FUNCTION)
        error_at(attribute->location, "'%s' is not a function", name_text(attribute->word));
    else if (!symbol->details->cleanup) // of several, the last written counts, and comes first here
        edit_details(symbol)->cleanup = binding->symbol;
}

// Most options only tune. Wrapping holds for the rest of the file, which does no harm to the
// functions that did not ask for it.
void apply_optimize_options(const char *list, Location location) {
    static const char *const refused[] = {"trapv", "pack-struct", "short-enums",
                                          "single-precision-constant"};
    for (; *list; list += *list == ',') {
        list += starts_with(list, "-f") ? 2 : *list == '-';
        Text option = {list, strcspn(list, ",=")};
        list += strcspn(list, ",");
        options.wrapping |= text_is(option, "wrapv") || text_is(option, "no-strict-overflow");
        for (size_t i = 0; i < COUNT_OF(refused); i++)
            if (text_is(option, refused[i]))
                error_at(location, "'-f%s' is not supported in 'optimize'", refused[i]);
    }
}

static void apply_optimize(const Attribute *attribute) {
    for (uint32_t i = 0; i < attribute->count; i++) {
        const char *list = constant_string(rvalue(attribute->arguments[i]));
        if (list)
            apply_optimize_options(list, attribute->location);
    }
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
    return priority;
}

static void apply_arguments(Symbol *symbol, const Attribute *attribute) {
    switch (attribute->id) {
    case ATTRIBUTE_ALIAS:
    case ATTRIBUTE_IFUNC:
    case ATTRIBUTE_WEAKREF: edit_details(symbol)->target = string_argument(attribute); break;
    case ATTRIBUTE_SECTION: edit_details(symbol)->section = string_argument(attribute); break;
    case ATTRIBUTE_SYMVER: add_version(edit_details(symbol), string_argument(attribute)); break;
    case ATTRIBUTE_OPTIMIZE: apply_optimize(attribute); break;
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
    case ATTRIBUTE_FORMAT: apply_format(symbol, attribute); break;
    case ATTRIBUTE_CLEANUP: apply_cleanup(symbol, attribute); break;
    default: break;
    }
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
    symbol->attributes |= set;
    for (const Attribute *attribute = list; attribute; attribute = attribute->next)
        if ((set & ATTRIBUTE_BIT(attribute->id)) && (attribute->count || attribute->word))
            apply_arguments(symbol, attribute);
    if ((set & ATTRIBUTE_BIT(ATTRIBUTE_ALIGNED)) && symbol->kind != SYMBOL_TYPEDEF) {
        uint32_t alignment = requested_alignment(list);
        symbol->alignment = MAX(symbol->alignment, alignment);
    }
}
