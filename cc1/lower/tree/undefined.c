// The checks of pointers, indexes, and the promises that a program makes to the compiler.
#include "cc1/lower/tree/undefined.h"

#include "cc1/sema/warnings/warnings.h"

// What a sentence can call the object, or NULL.
static const char *name_for(const Expr *expr) {
    expr = without_conversions(expr);
    const Name *name = expr->kind == EXPR_SYMBOL   ? expr->symbol->name
                       : expr->kind == EXPR_MEMBER ? expr->member->name
                                                   : NULL;
    return name ? name_text(name) : NULL;
}

// ---- Pointers

static void test_pointer(Lowering *lower, Value pointer, unsigned test, Site site) {
    if (!lower->ir.block || !test)
        return;
    Instruction *check =
        ir_at(&lower->function, BUILD(&lower->ir, IR_CHECK_POINTER, IR_VOID, pointer));
    check->pointer_test = test;
    check->site = new_site(site);
}

static SlotId slot_used_by(const IrFunction *function, const Instruction *access) {
    const Instruction *address = ir_at(function, address_of(access));
    return address->opcode == IR_SLOT ? address->slot : 0;
}

static SlotId slot_read_by(const IrFunction *function, Value value) {
    const Instruction *load = ir_at(function, value);
    return load->opcode == IR_LOAD ? slot_used_by(function, load) : 0;
}

// Whether a local variable has just had this test, and has not been stored to since. In code such
// as p->a = p->b + p->c, that spares most tests without any optimiser.
static bool was_just_tested(const Lowering *lower, const Expr *pointer, Value value,
                            unsigned test) {
    enum { FURTHEST_BACK = 48 };
    const IrFunction *function = &lower->function;
    SlotId slot = lower->ir.block ? slot_read_by(function, value) : 0;
    if (!slot || pointer->kind != EXPR_SYMBOL || pointer->symbol->is_address_taken ||
        pointer->symbol->is_register)
        return false;
    Value at = ir_block(function, lower->ir.block)->last;
    for (int count = 0; at && count < FURTHEST_BACK; count++, at = ir_at(function, at)->previous) {
        const Instruction *earlier = ir_at(function, at);
        if (earlier->opcode == IR_CHECK_POINTER && operand_of(earlier) == earlier->previous &&
            slot_read_by(function, earlier->previous) == slot && !(test & ~earlier->pointer_test))
            return true;
        if (earlier->opcode == IR_ASM ||
            (earlier->opcode == IR_STORE && slot_used_by(function, earlier) == slot))
            return false;
    }
    return false;
}

// A constant is let by, for the sake of &((struct s *)0)->member. So is the address of an object:
// it may be a member of a packed struct, which the compiler knows how to reach.
static void check_pointer(Lowering *lower, const Expr *pointer, Value value, const Type *target) {
    if (pointer->kind == EXPR_ADDRESS || pointer->kind == EXPR_INTEGER || is_void(target) ||
        is_function(target))
        return;
    Site site = {CHECK_NULL_POINTER, UNDEFINED_POINTER, .range = pointer->range, name_for(pointer),
                 .detail = target->alignment};
    unsigned not_null = has_check(lower, CHECK_NULL_POINTER) ? POINTER_NOT_NULL : 0;
    unsigned low_bits = has_check(lower, CHECK_ALIGNMENT) && target->alignment
                            ? (target->alignment - 1) & POINTER_LOW_BITS
                            : 0;
    if (was_just_tested(lower, pointer, value, not_null | low_bits))
        return;
    if (not_null && checks_recover(&options.checks, CHECK_NULL_POINTER) ==
                        checks_recover(&options.checks, CHECK_ALIGNMENT)) {
        test_pointer(lower, value, not_null | low_bits, site);
        return;
    }
    test_pointer(lower, value, not_null, site);
    site.check = CHECK_ALIGNMENT;
    test_pointer(lower, value, low_bits, site);
}

// Only the optimiser can tell the size, and -fsanitize=address knows it better. Of a struct, the
// program may have allocated only the members that it uses.
static void check_room(Lowering *lower, const Expr *expr, Value address) {
    uint64_t size = is_scalar(expr->type) ? expr->type->size : expr->type->size > 0;
    if (!has_check(lower, CHECK_OBJECT_SIZE) || has_check(lower, CHECK_ADDRESS) ||
        is_for_debugging(&lower->function) || !lower->ir.block || !expr->is_lvalue ||
        is_void(expr->type))
        return;
    Value room = BUILD(&lower->ir, IR_OBJECT_SIZE, lower->function.pointer_type, address);
    ir_at(&lower->function, room)->question = SIZE_AT_RUN_TIME;
    fail_if(lower, build_compare_immediate(&lower->ir, IF_BELOW, room, size),
            (Site){CHECK_OBJECT_SIZE, UNDEFINED_OBJECT_SIZE, .range = expr->range, .detail = size},
            room, 0);
}

// ---- Indexes

// Programs allocate more room for the last member of a struct than they declare.
static bool may_be_longer(const Expr *array) {
    const Expr *part = array;
    for (; part->kind == EXPR_MEMBER; part = part->operand)
        if (part->member->next && part->operand->type->kind == TYPE_STRUCT)
            return false;
    return part != array && part->kind == EXPR_DEREFERENCE;
}

// The array that `pointer[index]` indexes, if its length is to be held to; otherwise NULL.
static const Expr *bounded_array(const Lowering *lower, const Expr *element) {
    const Expr *sum = element->operand, *pointer = sum->left;
    bool is_strict = has_check(lower, CHECK_BOUNDS_STRICT);
    if (!(is_strict || has_check(lower, CHECK_BOUNDS)) || sum->location != element->location ||
        pointer->kind != EXPR_ADDRESS || !pointer->is_implicit)
        return NULL;
    const Expr *array = pointer->operand;
    const Type *type = array->type;
    bool has_length = is_array(type) && (type->size || type->has_variable_size);
    return has_length && (is_strict || !may_be_longer(array)) ? array : NULL;
}

// An int is compared as it is, which spares extending it and tells the optimiser more.
static void check_index(Lowering *lower, const Expr *element, const Expr *array, Value index,
                        bool is_unsigned, bool may_be_at_end) {
    const Type *type = array->type;
    const Instruction *extension = ir_at(&lower->function, index);
    if (!type->has_variable_length && type->length < INT32_MAX && is_extension(extension->opcode) &&
        is_unsigned == (extension->opcode == IR_ZERO_EXTEND) &&
        ir_type_of(&lower->function, operand_of(extension)) == IR_I32)
        index = operand_of(extension);
    Value length = type->has_variable_length
                       ? load_rvalue(lower, local_object(lower, type->length_variable)).value
                       : integer_constant(lower, ir_type_of(&lower->function, index), type->length);
    Site site = {has_check(lower, CHECK_BOUNDS) ? CHECK_BOUNDS : CHECK_BOUNDS_STRICT,
                 UNDEFINED_INDEX | (is_unsigned ? UNDEFINED_IS_UNSIGNED : 0),
                 .range = element->range, name_for(array)};
    fail_if(lower,
            build_compare(&lower->ir, may_be_at_end ? IF_ABOVE : IF_ABOVE_EQUAL, index, length),
            site, index, length);
}

// The tree has the offset in bytes: a constant, the index times a stride, or the index alone.
static Value lower_checked_offset(Lowering *lower, const Expr *element, const Expr *array,
                                  bool may_be_at_end) {
    const Expr *bytes = element->operand->right, *index = bytes;
    bool is_scaled = bytes->is_scaling && bytes->kind == EXPR_MULTIPLY;
    if (is_scaled)
        index = bytes->left;
    int64_t stride = (int64_t)element->type->size;
    Rvalue value = lower_rvalue(lower, index);
    Value count = bytes->kind == EXPR_INTEGER && stride
                      ? integer_constant(lower, lower->function.pointer_type,
                                         (int64_t)bytes->value.low / stride)
                      : value.value;
    const Expr *written = index->kind == EXPR_CONVERT ? index->operand : index;
    check_index(lower, element, array, count, written->type->is_unsigned, may_be_at_end);
    if (is_scaled)
        value = apply_binary(lower, EXPR_MULTIPLY, value, lower_rvalue(lower, bytes->right));
    return value.value;
}

// For p[i] it is p that is tested, which is often the same on every turn of a loop. A sum that has
// wrapped is no address at all, so it needs no test before it is used.
Value lower_checked_dereference(Lowering *lower, const Expr *expr) {
    const Expr *pointer = expr->operand, *outer = lower->addressed;
    bool is_only_named = outer == expr; // &p[i], and not &p[i].member
    while (outer && outer->kind == EXPR_MEMBER)
        outer = outer->operand;
    bool is_addressed = outer == expr, is_sum = pointer->kind == EXPR_ADD;
    const Expr *array = is_sum ? bounded_array(lower, expr) : NULL;
    if (is_only_named && !array)
        return lower_rvalue(lower, pointer).value;

    const Expr *base = is_sum ? pointer->left : pointer;
    lower->indexed = base->is_implicit && !is_only_named ? base : NULL;
    Rvalue address = lower_rvalue(lower, base);
    lower->indexed = NULL;
    check_pointer(lower, base, address.value, expr->type);
    if (is_sum) {
        Value offset = array ? lower_checked_offset(lower, expr, array, is_addressed)
                             : lower_rvalue(lower, pointer->right).value;
        address = apply_binary(lower, EXPR_ADD, address, scalar(PTRDIFF_TYPE, offset));
    }
    if (!is_addressed && !array)
        check_room(lower, expr, address.value);
    return address.value;
}

// ---- Values

void check_loaded_value(Lowering *lower, const Expr *object, Rvalue value) {
    if (value.type->kind == TYPE_BOOL && has_check(lower, CHECK_BOOL))
        fail_if(lower, build_compare_immediate(&lower->ir, IF_ABOVE, value.value, 1),
                (Site){CHECK_BOOL, UNDEFINED_BOOL | UNDEFINED_IS_UNSIGNED, .range = object->range,
                       name_for(object)},
                value.value, 0);
}

void check_assigned_value(Lowering *lower, const Expr *assignment, Rvalue value) {
    const Expr *target = assignment->left;
    if (target->kind == EXPR_SYMBOL && target->symbol->is_array_length &&
        has_check(lower, CHECK_VLA_BOUND))
        fail_if(lower, build_compare_immediate(&lower->ir, IF_LESS_EQUAL, value.value, 0),
                (Site){CHECK_VLA_BOUND, UNDEFINED_ARRAY_LENGTH, .range = assignment->right->range},
                value.value, 0);
}

// ---- Promises

void check_arguments(Lowering *lower, const Expr *call, const Symbol *function,
                     const Rvalue *arguments, uint32_t count) {
    for (uint32_t i = 0; function && has_check(lower, CHECK_NONNULL_ARGUMENT) && i < count; i++) {
        const Expr *argument = call->arguments[i];
        if (is_pointer(argument->type) && must_not_be_null(function, i) &&
            without_conversions(argument)->kind != EXPR_ADDRESS)
            test_pointer(lower, arguments[i].value, POINTER_NOT_NULL,
                         (Site){CHECK_NONNULL_ARGUMENT, UNDEFINED_NULL_ARGUMENT,
                                .range = argument->range, name_text(function->name),
                                .detail = i + 1});
    }
}

void check_result(Lowering *lower, const Expr *expr, Rvalue value) {
    const Symbol *function = lower->state.symbol;
    if (function->details->returns_nonnull && is_pointer(value.type) &&
        has_check(lower, CHECK_NONNULL_RESULT))
        test_pointer(lower, value.value, POINTER_NOT_NULL,
                     (Site){CHECK_NONNULL_RESULT, UNDEFINED_NULL_RESULT, .range = expr->range,
                            name_text(function->name)});
}

void check_has_bits(Lowering *lower, const Expr *call, Rvalue argument) {
    if (has_check(lower, CHECK_BUILTIN))
        fail_if(lower, build_compare_immediate(&lower->ir, IF_EQUAL, argument.value, 0),
                (Site){CHECK_BUILTIN, UNDEFINED_ZERO_BITS, .range = call->range}, 0, 0);
}

// The trap keeps the optimiser from taking this path to be one that never runs.
void check_unreachable(Lowering *lower, const Expr *call) {
    if (!has_check(lower, CHECK_UNREACHABLE))
        return;
    fail_if(lower, integer_constant(lower, IR_I32, 1),
            (Site){CHECK_UNREACHABLE, UNDEFINED_UNREACHABLE, .range = call->range}, 0, 0);
    build_dead_end(&lower->ir, IR_TRAP);
}
