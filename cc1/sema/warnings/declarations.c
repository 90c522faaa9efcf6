// Warnings about declarations: those that hide or repeat another, disagree with an earlier one in
// form, or waste room in a struct.
#include "cc1/sema/attributes/attribute.h"
#include "cc1/sema/statements/jump.h"
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

void check_deprecation(const Symbol *symbol, Location location) {
    if (!symbol_has(symbol, ATTRIBUTE_DEPRECATED) && !symbol_has(symbol, ATTRIBUTE_UNAVAILABLE))
        return;
    const char *name = name_text(symbol->name), *reason = symbol->details->deprecation;
    if (symbol_has(symbol, ATTRIBUTE_UNAVAILABLE))
        error_at(location, "'%s' is unavailable%s%s", name, reason ? ": " : "",
                 reason ? reason : "");
    else if (warning_at(WARNING_DEPRECATED_DECLARATIONS, location, "'%s' is deprecated%s%s", name,
                        reason ? ": " : "", reason ? reason : ""))
        note_at(symbol->location, "'%s' is declared here", name);
}

// -Wshadow covers every pair, and its two narrower forms only pairs within one function.
static Warning shadow_warning(const Symbol *inner, const Symbol *outer) {
    bool is_local =
        !outer->linkage && unit.function && outer->location > unit.function->tree.symbol->location;
    if (warning_is_enabled(WARNING_SHADOW) || !is_local)
        return WARNING_SHADOW;
    return types_are_compatible(inner->type, outer->type) ? WARNING_SHADOW_COMPATIBLE_LOCAL
                                                          : WARNING_SHADOW_LOCAL;
}

void check_shadowing(const Symbol *inner, const Symbol *outer) {
    if (outer->kind == SYMBOL_BUILTIN || is_error(outer->type) || outer->is_in_system_header ||
        (outer->kind == SYMBOL_FUNCTION && !is_pointer(inner->type)) ||
        (outer->kind == SYMBOL_FUNCTION && !is_function(inner->type->base)))
        return;
    const char *what = outer->is_parameter           ? "a parameter"
                       : outer->kind == SYMBOL_LOCAL ? "a local variable"
                                                     : "an outer declaration";
    if (warning_at(shadow_warning(inner, outer), inner->location,
                   "the declaration of '%s' shadows %s", name_text(inner->name), what))
        note_at(outer->location, "the shadowed declaration is here");
}

void check_redeclaration(const Declaration *declaration, const Symbol *earlier) {
    const char *name = name_text(declaration->name);
    if (unit.function)
        warning_at(WARNING_NESTED_EXTERNS, declaration->location,
                   "'%s' is declared inside a function; declare it in a header", name);
    if (!earlier || declaration->is_definition || earlier->is_implicit || !earlier->location ||
        (earlier->kind == SYMBOL_STATIC && declaration->properties.storage != STORAGE_EXTERN &&
         !earlier->is_defined))
        return;
    if (warning_at(WARNING_REDUNDANT_DECLS, declaration->location, "'%s' is declared again", name))
        note_at(earlier->location, "it was already declared here");
}

// Array parameters. int a[3], int a[n] and int *a all declare a pointer, but tell the reader
// different things. What the first declaration said is kept, for the later ones to agree with.

// A bound is 0 for none, a length, or this plus the number of the parameter that gives it, if any.
static const uint64_t VARIABLE_BOUND = (uint64_t)1 << 63;

// `sizes` is a chain of commas that assigns to the hidden variables.
static const Expr *written_length(const Type *array, const Expr *sizes) {
    while (sizes) {
        const Expr *last = sizes->kind == EXPR_COMMA ? sizes->right : sizes;
        if (last->kind == EXPR_ASSIGN && last->left->kind == EXPR_SYMBOL &&
            last->left->symbol == array->length_variable)
            return as_written(last->right);
        sizes = sizes->kind == EXPR_COMMA ? sizes->left : NULL;
    }
    return NULL;
}

static uint64_t bound_of(const Symbol *parameter, const Symbol *parameters, const Expr *sizes) {
    const Type *array = parameter->details->written_array;
    if (!array || !array->has_variable_length)
        return array ? array->length : 0;
    const Expr *length = written_length(array, sizes);
    for (uint32_t number = 1; length && length->kind == EXPR_SYMBOL && parameters;
         parameters = parameters->next, number++)
        if (parameters == length->symbol)
            return VARIABLE_BOUND + number;
    return VARIABLE_BOUND;
}

static void put_bound(Buffer *text, uint64_t bound) {
    if (bound > VARIABLE_BOUND)
        put_format(text, "the length in parameter %lu", bound - VARIABLE_BOUND);
    else if (bound == VARIABLE_BOUND)
        put_string(text, "a variable length");
    else if (bound)
        put_format(text, "the length %lu", bound);
    else
        put_string(text, "no length");
}

static void compare_bounds(const Symbol *parameter, uint32_t position, uint64_t bound,
                           uint64_t earlier) {
    bool is_variable = MAX(bound, earlier) >= VARIABLE_BOUND;
    if (bound == earlier || MIN(bound, earlier) == VARIABLE_BOUND ||
        (!is_variable && warning_level(WARNING_ARRAY_PARAMETER, 2) != 2))
        return;
    Buffer text = {0};
    put_bound(&text, bound);
    put_string(&text, " here, but was first declared with ");
    put_bound(&text, earlier);
    warning_at(is_variable ? WARNING_VLA_PARAMETER : WARNING_ARRAY_PARAMETER, parameter->location,
               "parameter %u has %s", position, buffer_string(&text));
    buffer_free(&text);
}

void check_parameter_bounds(Symbol *function, const Symbol *parameters, uint32_t count,
                            const Expr *sizes) {
    const uint64_t *earlier = function->details->parameter_bounds;
    uint64_t *bounds = NULL;
    uint32_t i = 0;
    if (!is_function(function->type) || function->type->parameter_count != count)
        return;
    for (const Symbol *parameter = parameters; parameter; parameter = parameter->next, i++) {
        uint64_t bound = bound_of(parameter, parameters, sizes);
        if (function->has_listed_parameters) {
            compare_bounds(parameter, i + 1, bound, earlier ? earlier[i] : 0);
        } else if (bound) {
            bounds = bounds ? bounds : ARENA_ARRAY(&unit.lasting, uint64_t, count);
            bounds[i] = bound;
        }
    }
    if (bounds)
        edit_details(function)->parameter_bounds = bounds;
    function->has_listed_parameters = true;
}

void check_main_parameters(const Type *type, Location location) {
    uint32_t count = type->parameter_count;
    if (!type->has_prototype || !count)
        return;
    bool is_right = type->parameters[0]->kind == TYPE_INT && count >= 2 && count <= 3;
    for (uint32_t i = 1; is_right && i < count; i++) {
        const Type *list = type->parameters[i];
        is_right =
            is_pointer(list) && is_pointer(list->base) && list->base->base->kind == TYPE_CHAR;
    }
    if (!is_right)
        warning_at(WARNING_MAIN, location,
                   "'main' should take '(void)' or '(int argc, char *argv[])'");
}

static bool is_passed_alike(const Type *one, const Type *other) {
    return one->size == other->size && is_floating(one) == is_floating(other) &&
           is_decimal(one) == is_decimal(other);
}

static bool is_called_alike(const Type *one, const Type *other) {
    if (!one->has_prototype || !other->has_prototype)
        return true;
    if (one->parameter_count != other->parameter_count || !is_passed_alike(one->base, other->base))
        return false;
    for (size_t i = 0; i < one->parameter_count; i++)
        if (!is_passed_alike(one->parameters[i], other->parameters[i]))
            return false;
    return true;
}

void check_alias_type(const Symbol *alias, const Symbol *target) {
    if (is_function(alias->type) && is_function(target->type) &&
        !symbol_has(alias, ATTRIBUTE_IFUNC) && !symbol_has(alias, ATTRIBUTE_WEAKREF) &&
        !is_called_alike(alias->type, target->type) &&
        warning_at(WARNING_ATTRIBUTE_ALIAS, alias->location,
                   "the alias '%s' has type %s, but its target has type %s", name_text(alias->name),
                   quote_type(alias->type), quote_type(target->type)))
        note_at(target->location, "'%s' is declared here", name_text(target->name));
}

// `cold` is left out. Programs give it to an alias with the attribute `copy`, where there is one.
void check_alias_attributes(const Symbol *alias, const Symbol *target) {
    static const AttributeId promises[] = {ATTRIBUTE_CONST, ATTRIBUTE_PURE, ATTRIBUTE_MALLOC,
                                           ATTRIBUTE_NORETURN, ATTRIBUTE_HOT};
    AttributeId missing = target->details->nonnull_parameters && !alias->details->nonnull_parameters
                              ? ATTRIBUTE_NONNULL
                              : ATTRIBUTE_NONE;
    for (size_t i = 0; i < COUNT_OF(promises); i++)
        if (symbol_has(target, promises[i]) && !symbol_has(alias, promises[i]) &&
            !(promises[i] == ATTRIBUTE_PURE && symbol_has(alias, ATTRIBUTE_CONST)))
            missing = promises[i];
    if (missing && !symbol_has(alias, ATTRIBUTE_IFUNC) &&
        warning_at(WARNING_MISSING_ATTRIBUTES, alias->location,
                   "the alias '%s' lacks the attribute '%s' of its target", name_text(alias->name),
                   attribute_name(missing)))
        note_at(target->location, "'%s' is declared here", name_text(target->name));
}

// Structs.

static uint64_t start_of_member(const Member *member) {
    return 8 * member->offset + member->bit_offset;
}

void check_layout(const Type *type) {
    uint64_t end = 0;
    uint32_t natural = 1;
    bool is_aligned = true;
    if (type->has_variable_size)
        return;
    for (const Member *member = type->tag->members; member; member = member->next) {
        if (start_of_member(member) > end && member->name)
            warning_at(WARNING_PADDED, member->location, "padding is needed to align '%s'",
                       name_text(member->name));
        end = MAX(end, start_of_member(member) +
                           (member->is_bit_field ? member->bit_width : 8 * member->type->size));
        natural = MAX(natural, member->type->alignment);
        is_aligned &=
            !member->is_bit_field && member->offset % MAX(member->type->alignment, 1) == 0;
    }
    if (end < 8 * type->size)
        warning_at(WARNING_PADDED, type->tag->location, "%s is padded at its end, to %lu bytes",
                   quote_type(type), type->size);
    if (type->tag->is_packed && is_aligned && type->size % natural == 0 &&
        type->kind == TYPE_STRUCT)
        warning_at(WARNING_PACKED, type->tag->location, "packing does not make %s any smaller",
                   quote_type(type));
}

// Packing overrules the attribute `aligned` of a member's type.
void check_aligned_members(const Type *type) {
    for (const Member *member = type->tag->members; member; member = member->next) {
        const Type *inner = member->type;
        if (is_record(inner) && inner->tag->is_aligned && inner->is_complete && member->name &&
            (type->alignment < inner->alignment || member->offset % inner->alignment))
            warning_at(WARNING_PACKED_NOT_ALIGNED, member->location,
                       "%s asks for an alignment of %u, which packing denies to '%s'",
                       quote_type(inner), inner->alignment, name_text(member->name));
    }
}
