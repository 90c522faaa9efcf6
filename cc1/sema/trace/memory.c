// Reading and writing memory, and the mistakes that are about its state: not yet set, already
// freed, out of scope, or not there at all.
#include "cc1/sema/trace/trace.h"

// Values that were never set.

static void explain_unset(const Symbol *symbol, const Value *value) {
    if (value->is_from_first_round)
        note_at(symbol->location, "it has no value in the loop's first round; give it one here");
    else if (value->since && value->origin)
        note_in(value->origin->range, "one of the paths from this test does not set it");
    if (!value->is_from_first_round)
        note_at(symbol->location, "'%s' is declared here, without a value",
                name_text(symbol->name));
}

void report_unset_variable(Variable *variable, const Expr *expr) {
    const Value *value = *value_of(variable);
    if (variable->was_reported || !is_sure(value->since))
        return;
    bool is_certain = !value->since || value->is_from_first_round;
    variable->was_reported =
        complain(is_certain ? WARNING_UNINITIALIZED : WARNING_MAYBE_UNINITIALIZED,
                 standing_if(!value->since), expr, "%s %s used uninitialized", quoted(expr),
                 is_certain ? "is" : "may be");
    if (variable->was_reported)
        explain_unset(variable->symbol, value);
}

void check_set(const Value *address, int64_t size, const Expr *expr) {
    Object *object = object_of(address);
    if (!object || object->was_reported || !trace.now.fact_count)
        return;
    int64_t end = add_saturating(address->high, size);
    const Fact *fact = find_fact(FACT_UNSET, object, MAX(address->low, 0), end);
    if (!fact && address->sweep && is_sure(address->sweep->since) &&
        !address->sweep->first.symbol) {
        int64_t first = address->sweep->first.constant;
        fact = find_fact(FACT_UNSET, object, first, add_saturating(first, size));
    }
    if (!fact || !complain(WARNING_UNINITIALIZED, BEYOND_GCC, expr,
                           is_pointer(expr->type) && !expr->is_lvalue
                               ? "the contents of %s are used uninitialized"
                               : "%s is used uninitialized",
                           quoted(expr)))
        return;
    object->was_reported = true;
    if (object->symbol)
        note_at(object->symbol->location, "%s is declared here, without a value%s",
                name_of_object(object),
                is_scalar(object->symbol->type) ? "" : "; '= {0}' clears it");
    else
        note_in(object->origin->range, "this gives memory that holds no values yet");
}

// Pointers.

// gcc sees a plain free(p) that is followed by a use of the same p.
Standing standing_of_use(const Fact *release, const Expr *pointer) {
    const Variable *variable = variable_of(without_widening(pointer));
    return standing_if(!release->since &&
                       called_function(release->origin)->builtin == BUILTIN_FREE && variable &&
                       variable == variable_of(without_widening(release->origin->arguments[0])) &&
                       unit.settings->optimization == OPTIMIZE_NONE);
}

// Level 1 of these warnings leaves out the guesses.
static bool is_wanted(Warning warning, uint32_t since) {
    return !since || warning_level(warning, 2) > 1;
}

static bool check_not_released(Object *object, const Expr *expr) {
    const Fact *fact = object->is_released ? find_fact(FACT_RELEASED, object, 0, 0) : NULL;
    if (!fact || object->was_reported || !is_wanted(WARNING_USE_AFTER_FREE, fact->since))
        return !fact;
    object->was_reported =
        complain(WARNING_USE_AFTER_FREE, standing_of_use(fact, expr), expr, "%s %s used after %s",
                 quoted(expr), fact->since || fact->value ? "may be" : "is",
                 fact->value ? "'realloc' has moved its block" : "it was freed");
    if (object->was_reported)
        note_in(fact->origin->range, fact->value   ? "moved here; use the pointer that this returns"
                                     : fact->since ? "freed here, on one of the paths"
                                                   : "freed here");
    return false;
}

bool check_lifetime(const Value *pointer, const Expr *expr) {
    Object *object = object_of(pointer);
    if (!object)
        return true;
    if (!object->has_ended)
        return check_not_released(object, expr);
    if (!object->was_reported && is_wanted(WARNING_DANGLING_POINTER, pointer->since) &&
        complain(WARNING_DANGLING_POINTER, BEYOND_GCC, expr, "%s %s to %s, which no longer exists",
                 quoted(expr), pointer->since ? "may point" : "points", name_of_object(object))) {
        object->was_reported = true;
        note_at(object->end, "its block ends here; declare it in an outer one");
    }
    return false;
}

bool check_pointer(const Value *pointer, const Expr *expr) {
    if (pointer && pointer->null_since && is_sure(pointer->null_since) &&
        !pointer->object->was_reported &&
        complain(WARNING_NULL_DEREFERENCE, BEYOND_GCC, expr, "%s may be a null pointer here",
                 quoted(expr))) {
        pointer->object->was_reported = true;
        note_in(pointer->origin->range,
                "when this test finds it null, the function goes on; return or exit there");
    }
    if (!pointer || !pointer->is_null)
        return check_lifetime(pointer, expr);
    // *(int *)0 = 0 is meant to crash.
    const Expr *origin = pointer->origin;
    if (without_widening(expr) == origin)
        return false;
    if (complain(WARNING_NULL_DEREFERENCE, BEYOND_GCC, expr,
                 "%s is a null pointer here, and points to nothing", quoted(expr)) &&
        origin)
        note_in(origin->range, origin->kind == EXPR_INTEGER ? "the null pointer comes from here"
                                                            : "this test has found it to be null");
    Variable *variable = variable_of(without_widening(expr));
    if (variable) // one message is enough
        *value_of(variable) = NULL;
    return false;
}

void check_writable(const Value *pointer, const Expr *expr) {
    Object *object = object_of(pointer);
    if (object && object->kind == OBJECT_LITERAL &&
        complain(WARNING_LITERAL_WRITE, BEYOND_GCC, expr,
                 "this writes to a string literal, which is read-only"))
        note_in(object->origin->range,
                "to get a copy that can be changed, declare an array: char name[] = \"...\"");
}

// Loads and stores.

static int64_t size_accessed(const Expr *lvalue) {
    const Member *field = bit_field_of(lvalue);
    if (field)
        return (field->bit_offset + field->bit_width + 7) / 8;
    return lvalue->type->has_variable_size ? INT64_MAX : (int64_t)lvalue->type->size;
}

void remember(const Value *address, const Expr *expr, const Value *value) {
    const Type *type = expr->type;
    if (object_of(address) && is_exact(address) && value && !value->since && !value->sweep &&
        !is_volatile_or_atomic(type) && is_scalar(type))
        add_fact((Fact){FACT_HOLDS, .object = address->object, .start = address->low,
                        .end = add_saturating(address->low, (int64_t)type->size), .value = value,
                        .origin = expr});
}

const Value *load(const Value *address, const Expr *lvalue) {
    Object *object = object_of(address);
    const Type *type = lvalue->type;
    trace.latest_load = lvalue;
    trace.latest_address = address;
    if (!object || is_volatile_or_atomic(type) || is_void(type))
        return NULL;
    if (!bit_field_of(lvalue))
        check_extent(address, lvalue);
    if (!is_scalar(type))
        return NULL;
    // Bit-fields are set one by one, with operators that read the others.
    if (!bit_field_of(lvalue))
        check_set(address, size_accessed(lvalue), lvalue);
    if (!is_exact(address) || bit_field_of(lvalue))
        return NULL;
    const Fact *fact = find_fact(FACT_HOLDS, object, address->low,
                                 add_saturating(address->low, (int64_t)type->size));
    if (fact)
        return fact->origin->type->canonical == type->canonical && fact->start == address->low
                   ? fact->value
                   : NULL;
    // What scanf has read into a variable, and what is about to be freed, will be asked for again.
    if ((lvalue->kind != EXPR_SYMBOL || object->kind != OBJECT_LOCAL) &&
        lvalue != trace.being_freed)
        return NULL;
    Value *value = new_unknown(type);
    if (value && value->kind == VALUE_NUMBER)
        value->origin = lvalue;
    remember(address, lvalue, value);
    return value;
}

// `size` bytes at the address get values that are not known.
void overwrite(const Value *address, int64_t size) {
    Object *object = object_of(address);
    if (object)
        forget_bytes(object, address->low, add_saturating(address->high, size));
    // Two pointers that are not known may be the same.
    if (!object || object->kind == OBJECT_UNKNOWN) {
        forget_exposed();
    } else if (object->is_exposed) {
        for (uint32_t i = trace.now.fact_count; i-- > 0;)
            if (trace.now.facts[i]->object->kind == OBJECT_UNKNOWN &&
                trace.now.facts[i]->kind != FACT_RELEASED)
                remove_fact(i);
    }
}

void store(const Value *address, const Expr *lvalue, const Value *value) {
    expose(value);
    if (object_of(address) && !bit_field_of(lvalue))
        check_extent(address, lvalue);
    check_writable(address, lvalue);
    overwrite(address, size_accessed(lvalue));
    if (!bit_field_of(lvalue))
        remember(address, lvalue, value);
}
