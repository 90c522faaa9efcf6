// Warnings about declarations: those that hide or repeat another, disagree with an earlier one in
// form, or waste room in a struct.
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

static const uint64_t VARIABLE_BOUND = UINT64_MAX;

static uint64_t bound_of(const Symbol *parameter) {
    const Type *array = parameter->details->written_array;
    return !array ? 0 : array->has_variable_length ? VARIABLE_BOUND : array->length;
}

static void put_bound(Buffer *text, uint64_t bound) {
    if (bound == VARIABLE_BOUND)
        put_string(text, "a variable length");
    else if (bound)
        put_format(text, "the length %lu", bound);
    else
        put_string(text, "no length");
}

static void report_bounds(const Symbol *parameter, uint32_t position, uint64_t earlier) {
    Buffer text = {0};
    put_bound(&text, bound_of(parameter));
    put_string(&text, " here, but was first declared with ");
    put_bound(&text, earlier);
    bool is_variable = earlier == VARIABLE_BOUND || bound_of(parameter) == VARIABLE_BOUND;
    warning_at(is_variable ? WARNING_VLA_PARAMETER : WARNING_ARRAY_PARAMETER, parameter->location,
               "parameter %u has %s", position, buffer_string(&text));
    buffer_free(&text);
}

void check_parameter_bounds(Symbol *function, const Symbol *parameters, uint32_t count) {
    const uint64_t *earlier = function->details->parameter_bounds;
    uint64_t *bounds = NULL;
    uint32_t i = 0;
    if (!is_function(function->type) || function->type->parameter_count != count)
        return;
    for (const Symbol *parameter = parameters; parameter; parameter = parameter->next, i++) {
        uint64_t bound = bound_of(parameter), first = earlier ? earlier[i] : 0;
        if (function->has_listed_parameters) {
            bool is_variable = bound == VARIABLE_BOUND || first == VARIABLE_BOUND;
            if (bound != first && (is_variable || warning_level(WARNING_ARRAY_PARAMETER, 2) == 2))
                report_bounds(parameter, i + 1, first);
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

// Structs.

static uint64_t first_bit(const Member *member) {
    return 8 * member->offset + member->bit_offset;
}

void check_layout(const Type *type, bool is_packed) {
    uint64_t end = 0;
    uint32_t natural = 1;
    bool is_aligned = true;
    if (type->has_variable_size)
        return;
    for (const Member *member = type->tag->members; member; member = member->next) {
        if (first_bit(member) > end && member->name)
            warning_at(WARNING_PADDED, member->location, "padding is needed to align '%s'",
                       name_text(member->name));
        end = MAX(end, first_bit(member) +
                           (member->is_bit_field ? member->bit_width : 8 * member->type->size));
        natural = MAX(natural, member->type->alignment);
        is_aligned &=
            !member->is_bit_field && member->offset % MAX(member->type->alignment, 1) == 0;
    }
    if (end < 8 * type->size)
        warning_at(WARNING_PADDED, type->tag->location, "%s is padded at its end, to %lu bytes",
                   quote_type(type), type->size);
    if (is_packed && is_aligned && type->size % natural == 0 && type->kind == TYPE_STRUCT)
        warning_at(WARNING_PACKED, type->tag->location, "packing does not make %s any smaller",
                   quote_type(type));
}
