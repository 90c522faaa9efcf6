// -Wstrict-aliasing. C lets an object be read only as its own type or as characters, so in
//
//     float f = 1;
//     return *(int *)&f;
//
// a compiler may assume that the read has nothing to do with `f`. This one does not where it
// can see the cast, but gcc does from -O2 on, and the warning is given under the same options.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

enum { AT_ANY_CAST = 1, AT_CAST_OF_ADDRESS, AT_ACCESS }; // the levels
enum { MOST_MEMBERS_SEEN = 256 };

static const Type *element_of(const Type *type) {
    while ((is_array(type) || is_complex(type)) && !type->may_alias)
        type = type->base;
    return type;
}

// Signs and qualifiers make no difference, and a `void *` goes with any pointer.
static bool are_kindred(const Type *a, const Type *b) {
    for (; is_pointer(a) && is_pointer(b); a = element_of(a->base), b = element_of(b->base))
        if (!a->base->is_complete || !b->base->is_complete || is_void(a->base) || is_void(b->base))
            return true;
    if (is_integer(a) && is_integer(b))
        return type_kinds[a->kind].as_signed == type_kinds[b->kind].as_signed;
    return a->kind == b->kind && (!is_record(a) || are_compatible_records(a, b));
}

// Errs towards true, as it does when it runs out of steps.
static bool may_hold(const Type *whole, const Type *part, int *steps) {
    whole = element_of(whole);
    if (--*steps < 0 || whole->may_alias || !whole->is_complete || is_void(whole) ||
        is_vector(whole) || is_function(whole) || is_error(whole) ||
        type_is(whole, CHARACTER_KIND) || are_kindred(whole, element_of(part)))
        return true;
    for (const Member *member = is_record(whole) ? whole->tag->members : NULL; member;
         member = member->next)
        if (may_hold(member->type, part, steps))
            return true;
    return false;
}

static void check_types(const Type *object, const Type *access, Location location) {
    int steps = MOST_MEMBERS_SEEN;
    if (settings_allow(unit.settings, MAY_TRUST_TYPES) && may_run() &&
        !may_hold(object, access, &steps) && !may_hold(access, object, &steps) &&
        warning_at(WARNING_STRICT_ALIASING, location,
                   "an object of type %s is used as %s, which breaks C's aliasing rules",
                   quote_type(object), quote_type(access)))
        note_at(location, "copy the bytes with 'memcpy', or use a union");
}

// The variable, member or element whose address is under the casts; or NULL.
static const Expr *addressed_object(const Expr *pointer) {
    while (pointer->kind == EXPR_CONVERT && is_pointer(pointer->operand->type))
        pointer = pointer->operand;
    const Expr *object = pointer->kind == EXPR_ADDRESS ? pointer->operand : NULL;
    return object && (object->kind == EXPR_SYMBOL || enclosing_object(object)) ? object : NULL;
}

void check_punned_access(const Expr *cast) {
    const Expr *object = addressed_object(cast);
    if (object && warning_level(WARNING_STRICT_ALIASING, AT_ACCESS) == AT_ACCESS)
        check_types(object->type, cast->type->base, cast->range.start);
}

void check_punned_cast(const Type *to, const Expr *pointer, Location location) {
    unsigned level = warning_level(WARNING_STRICT_ALIASING, AT_ACCESS);
    if (level == AT_ANY_CAST || (level == AT_CAST_OF_ADDRESS && addressed_object(pointer)))
        check_types(pointer->type->base, to->base, location);
}
