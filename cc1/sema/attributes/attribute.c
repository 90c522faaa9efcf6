// Looking attributes up, and checking their places and arguments.
#include "cc1/sema/attributes/attribute.h"

#include "cc1/sema/expressions/expression.h"
#include "lib/c/characters.h"

enum {
    MANY = UINT8_MAX,
    LONGEST_NAME = 32,
    LARGEST_ALIGNMENT = 1 << 28,
};

static const struct {
    char name[LONGEST_NAME];
    uint8_t least, most, targets;
    bool is_hint, is_x86, is_i386, is_riscv, is_aarch64;
} table[ATTRIBUTE_COUNT] = {
#define HINT .is_hint = true
#define AND_RISCV .is_riscv = true
#define ONLY_AARCH64 .is_aarch64 = true
#define ONLY_I386 .is_i386 = true
#define ONLY_X86 .is_x86 = true
#define ATTRIBUTE(id, name, least, most, ...)                                                      \
    [ATTRIBUTE_##id] = {name, least, most, .targets = __VA_ARGS__},
#include "lib/c/attributes.def"
#undef ATTRIBUTE
};

_Static_assert(ATTRIBUTE_WEAKREF < 64, "an AttributeSet has a bit for each that is not a hint");

// To ignore one of these would give a program that does something else.
static const char *const unsupported[] = {
    "fentry_name", "fentry_section",   "no_reorder", "nodirect_extern_access",
    "interrupt",   "ms_hook_prologue",
};

static const struct {
    const char *name;
    AttributeId id;
} standard_names[] = {

#define STANDARD_ATTRIBUTE(name, id, version) {name, ATTRIBUTE_##id},
#include "lib/c/standard_attributes.def"
#undef STANDARD_ATTRIBUTE
};

const char *attribute_name(AttributeId id) {
    return table[id].name;
}

bool attribute_is_hint(AttributeId id) {
    return table[id].is_hint;
}

Text bare_word(const Name *name) {
    return without_underscores(interned_text(&name->spelling));
}

static bool attribute_is_known(Name *name) {
    Text word = name->attribute ? (Text){0} : bare_word(name);
    for (AttributeId id = ATTRIBUTE_NONE + 1; !name->attribute && id < ATTRIBUTE_COUNT; id++)
        if (table[id].name[0] == word.bytes[0] && text_is(word, table[id].name) &&
            (!table[id].is_x86 || target_is_x86(options.target) ||
             (table[id].is_riscv && target_is_riscv(options.target))) &&
            (!table[id].is_aarch64 || options.target->architecture == ARCHITECTURE_AARCH64) &&
            (!table[id].is_i386 || options.target->architecture == ARCHITECTURE_I386))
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
    if (options.target->architecture == ARCHITECTURE_I386 &&
        (text_is(word, "sseregparm") || text_is(word, "callee_pop_aggregate_return"))) {
        error_at(location, "the attribute '%.*s' is not supported", TEXT_ARGUMENTS(word));
        return ATTRIBUTE_NONE;
    }
    if (options.mark_branch_targets && text_is(word, "indirect_return")) {
        error_at(location, "the attribute '%.*s' is not supported with -fcf-protection",
                 TEXT_ARGUMENTS(word));
        return ATTRIBUTE_NONE;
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
        if (list->id == ATTRIBUTE_NOCF_CHECK && target != ON_FUNCTION &&
            options.mark_branch_targets)
            error_at(list->location, "the attribute 'nocf_check' is supported only on a function");
        else if (table[list->id].targets & target)
            set |= table[list->id].is_hint ? 0 : ATTRIBUTE_BIT(list->id);
        else if (attribute_is_convention(list->id) && table[list->id].is_hint)
            continue;
        else if (list->id == ATTRIBUTE_SCALAR_STORAGE_ORDER)
            error_at(
                list->location,
                "the attribute 'scalar_storage_order' is supported only on the definition of a struct or union");
        else if (list->id == ATTRIBUTE_SECTION || list->id == ATTRIBUTE_WEAK)
            error_at(list->location, "the attribute '%s' needs a function or a static object",
                     table[list->id].name);
        else
            warning_at(WARNING_ATTRIBUTES, list->location, "the attribute '%s' is ignored here",
                       table[list->id].name);
    }
    return set;
}

uint64_t integer_argument(const Attribute *attribute, uint32_t index, uint64_t otherwise) {
    Bits value;
    bool is_given = index < attribute->count &&
                    require_integer_constant(attribute->arguments[index], "this argument", &value);
    return is_given ? value.low : otherwise;
}

const char *string_argument(const Attribute *attribute) {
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
            list->count ? checked_alignment(list->arguments[0]) : options.target->largest_alignment;
        largest = MAX(largest, alignment);
    }
    return largest;
}
