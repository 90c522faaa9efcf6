// Numbers that are out of their range: indices and offsets, and the operands of shifts and
// divisions. One is reported if every value that it can have is wrong, or if a loop is sure to
// bring it to a wrong one.
#include "cc1/sema/trace/trace.h"

typedef struct Overrun {
    Term offset;
    bool is_open_ended; // it may be still further out
    const Sweep *sweep; // if a loop takes it there
    bool is_in_first_round;
} Overrun;

static bool is_outside(Term offset, int64_t size, Term limit) {
    if (!offset.symbol && offset.constant < 0)
        return true;
    if (offset.symbol != limit.symbol || offset.scale < limit.scale || limit.scale < 0)
        return false;
    // With a larger scale, as when malloc(n) is to hold n ints, it is enough to be level at 0.
    return add_saturating(offset.constant, size + (offset.scale > limit.scale)) > limit.constant;
}

// The least that a term can be, if that says anything; or else the term.
static Term least(Term term) {
    enum { SMALL = 1 << 24 };
    if (!term.symbol || term.scale <= 0 || term.scale > SMALL || term.symbol->low < 0 ||
        term.symbol->low > SMALL)
        return term;
    int64_t constant = add_saturating(term.symbol->low * term.scale, term.constant);
    return constant < 0 ? term : (Term){.constant = constant};
}

static bool try_offset(Term offset, int64_t size, Term limit, Overrun *overrun) {
    if (is_limit(offset.constant) || is_limit(offset.scale)) // it has wrapped around
        return false;
    overrun->is_open_ended = offset.symbol && !limit.symbol;
    overrun->offset = limit.symbol ? offset : least(offset);
    return is_outside(overrun->offset, size, limit);
}

// Whether `size` bytes at the offset are sure to go outside the first `limit`.
static bool find_overrun(const Value *offset, int64_t size, Term limit, Overrun *overrun) {
    *overrun = (Overrun){.offset.constant = offset->high < 0 ? offset->high : offset->low,
                         .is_open_ended = !is_exact(offset)};
    if ((offset->high < 0 || offset->low >= 0) && is_outside(overrun->offset, size, limit))
        return true;
    if (offset->exact.symbol && limit.symbol && try_offset(offset->exact, size, limit, overrun))
        return true;
    const Sweep *sweep = overrun->sweep = offset->sweep;
    if (!sweep || !is_sure(sweep->since))
        return false;
    overrun->is_in_first_round = try_offset(sweep->first, size, limit, overrun);
    return overrun->is_in_first_round || try_offset(sweep->last, size, limit, overrun);
}

static void note_loop(const Overrun *overrun, int64_t unit_size, Term limit) {
    if (!overrun->sweep)
        return;
    const Expr *condition = overrun->sweep->condition;
    bool is_one_too_many = !overrun->is_in_first_round && condition->kind == EXPR_LESS_EQUAL &&
                           overrun->offset.scale == limit.scale &&
                           overrun->offset.constant / unit_size == limit.constant / unit_size;
    note_in(condition->range, "that happens in the %s round of this loop%s",
            overrun->is_in_first_round ? "first" : "last",
            is_one_too_many && !overrun->is_open_ended ? "; did you mean '<'?" : "");
}

// gcc has a name for some of these loops, which is used if it has been asked for.
static Warning warning_for(const Overrun *overrun) {
    if (!overrun->sweep)
        return WARNING_ARRAY_BOUNDS;
    return warning_is_enabled(WARNING_AGGRESSIVE_LOOP_OPTIMIZATIONS)
               ? WARNING_AGGRESSIVE_LOOP_OPTIMIZATIONS
               : WARNING_LOOP_BOUNDS;
}

static bool report_index(const Overrun *overrun, Standing standing, const Expr *element,
                         const char *name, Term limit) {
    int64_t unit_size = (int64_t)element->type->size;
    if (!complain(warning_for(overrun), standing, element,
                  "index %s%s is outside the bounds of %s, which has %s element%s",
                  term_text(overrun->offset, unit_size),
                  !overrun->is_open_ended        ? ""
                  : overrun->offset.constant < 0 ? " or less"
                                                 : " or more",
                  name, term_text(limit, unit_size),
                  !limit.symbol && limit.constant / unit_size == 1 ? "" : "s"))
        return false;
    note_loop(overrun, unit_size, limit);
    return true;
}

static bool is_inner_member(const Expr *array) {
    return array->kind == EXPR_MEMBER && array->operand->type->kind == TYPE_STRUCT &&
           array->member->next && array->member->next->type->size;
}

// The last member of a struct is often allocated longer than it is declared. Level 2 allows that
// only for a length of 1.
bool has_true_length(const Expr *array) {
    if (!array->type->size || array->type->has_variable_size)
        return false;
    if (array->kind == EXPR_MEMBER)
        return is_inner_member(array) ||
               (warning_level(WARNING_ARRAY_BOUNDS, 1) == 2 && array->type->length > 1);
    return array->kind == EXPR_DEREFERENCE ||
           (array->kind == EXPR_SYMBOL &&
            (array->type->length > 1 || array->symbol->linkage != LINKAGE_EXTERNAL ||
             array->symbol->is_defined));
}

// An address may be taken one past the end. False if the index is wrong.
bool check_subscript(const Expr *array, const Value *offset, const Expr *element,
                     bool is_accessed) {
    Term limit = {.constant = (int64_t)array->type->size};
    Overrun overrun;
    if (!array->type->size && !array->type->has_variable_size && is_inner_member(array) &&
        is_accessed && offset->low >= 0)
        complain(WARNING_ZERO_LENGTH_BOUNDS, BEYOND_GCC, element,
                 "%s has no elements, so this overlaps the members after it", quoted(array));
    if (!has_true_length(array) || !element->type->size ||
        !find_overrun(offset, is_accessed ? (int64_t)element->type->size : 0, limit, &overrun))
        return true;
    const Expr *index = element->operand->right;
    bool is_evident =
        index->kind == EXPR_INTEGER && is_accessed && unit.settings->optimization == OPTIMIZE_SPEED;
    // Stepping back before an array, or on into the next row, is an old trick with addresses.
    if ((!is_accessed && (overrun.sweep || array->kind != EXPR_SYMBOL)) ||
        !report_index(&overrun, standing_if(is_evident), element, quoted(array), limit))
        return false;
    if (array->kind != EXPR_DEREFERENCE)
        note_at(array->kind == EXPR_SYMBOL ? array->symbol->location : array->member->location,
                "the indices of this array go from 0 to %lu", array->type->length - 1);
    return false;
}

void check_extent(const Value *address, const Expr *lvalue) {
    Object *object = address->object;
    int64_t size = (int64_t)lvalue->type->size;
    Overrun overrun;
    if (object->kind == OBJECT_UNKNOWN)
        note_access(address, size, lvalue);
    if (!object->has_size || object->was_reported || !size || lvalue->kind == EXPR_SYMBOL ||
        !find_overrun(address, size, object->size, &overrun))
        return;
    bool is_element = lvalue->kind == EXPR_DEREFERENCE && overrun.offset.constant % size == 0 &&
                      object->size.constant % size == 0 && object->size.scale % size == 0;
    if (is_element) {
        object->was_reported =
            report_index(&overrun, BEYOND_GCC, lvalue, name_of_object(object), object->size);
    } else if (complain(warning_for(&overrun), BEYOND_GCC, lvalue,
                        "%s takes %s at offset %s, but %s has only %s", quoted(lvalue),
                        counted(size, "byte"), term_text(overrun.offset, 1), name_of_object(object),
                        term_text(object->size, 1))) {
        object->was_reported = true;
        note_loop(&overrun, size, object->size);
    }
    if (object->was_reported)
        note_object(object);
}

// Constant operands have been checked already, as the tree was built.

void check_shift_range(const Expr *shift, const Value *count) {
    Overrun overrun;
    unsigned width = shift->type->width;
    if (shift->right->kind != EXPR_INTEGER && is_integer(shift->type) &&
        find_overrun(count, 1, (Term){.constant = width}, &overrun) &&
        overrun.offset.constant > 0 &&
        complain(WARNING_SHIFT_COUNT_OVERFLOW, BEYOND_GCC, shift,
                 "this shifts by %ld%s, but %s has only %u bits", overrun.offset.constant,
                 overrun.is_open_ended ? " or more" : "", quote_type(shift->type), width))
        note_loop(&overrun, 1, (Term){.constant = width});
}

void check_divisor(const Expr *division, const Value *divisor) {
    if (division->right->kind == EXPR_INTEGER || !is_integer(division->type))
        return;
    const Sweep *sweep = divisor->sweep;
    bool starts_at_zero =
        sweep && is_sure(sweep->since) && !sweep->first.symbol && !sweep->first.constant;
    if ((starts_at_zero || (is_exact(divisor) && !divisor->low)) &&
        complain(WARNING_DIV_BY_ZERO, BEYOND_GCC, division, "this divides by %s, which is 0 here",
                 quoted(division->right)) &&
        starts_at_zero)
        note_in(sweep->condition->range, "that happens in the first round of this loop");
}
