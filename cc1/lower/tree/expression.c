// Walking an expression, for its value, for its address, or only for what it does.
//
// Where C leaves the order open, an assignment evaluates its right side first, and other operators
// their left.
#include "cc1/instrument/sites.h"
#include "cc1/lower/data.h"
#include "cc1/lower/describe.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/profile.h"
#include "cc1/lower/tree/undefined.h"
#include "cc1/lower/tree/unset.h"
#include "cc1/lower/value/atomic.h"
#include "cc1/lower/value/passing.h"
#include "cc1/registers.h"
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/expressions/kinds.h"
#include "cc1/sema/nested/nested.h"

// ---- Lvalues

// register void *sp asm("rsp"), which can be read, or be an operand of an asm.
static bool is_stack_pointer(const Expr *expr) {
    if (expr->kind != EXPR_SYMBOL || !expr->symbol->is_register)
        return false;
    const char *name = expr->symbol->details->assembler_name;
    return name && register_named(name) == target_registers.stack_pointer;
}

static Lvalue copy_stack_pointer(Lowering *lower, const Expr *expr) {
    if (!is_integer(expr->type) && !is_pointer(expr->type)) {
        error_in(expr->range, "a variable in the stack pointer must be an integer or a pointer");
        return new_temporary(lower, expr->type);
    }
    Value address =
        build_operation(&lower->ir, IR_SAVE_STACK, lower->function.pointer_type, NULL, 0);
    return copy_to_temporary(lower,
                             convert_rvalue(lower, scalar(ADDRESS_TYPE, address), expr->type));
}

static Lvalue global_register(Lowering *lower, const Expr *expr) {
    Lvalue object = new_temporary(lower, expr->type);
    if ((is_integer(expr->type) || is_pointer(expr->type)) &&
        expr->type->size <= target_pointer_size(options.target))
        object.reg = register_named(expr->symbol->details->assembler_name);
    else
        error_in(expr->range,
                 "a global register variable must be a pointer, or an integer no wider");
    return object;
}

// Whether no pointer and no call can reach it.
static bool is_private_variable(const Expr *expr) {
    return expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_LOCAL &&
           !expr->symbol->is_address_taken;
}

// Whether an access cannot trap, and whoever catches a trap cannot tell when it was made.
static bool is_safe_from_traps(const Expr *expr) {
    while (expr->kind == EXPR_MEMBER)
        expr = expr->operand;
    if (expr->kind == EXPR_SYMBOL)
        return expr->symbol->kind != SYMBOL_STATIC || expr->type->qualifiers & QUALIFIER_CONST;
    return expr->kind != EXPR_DEREFERENCE || is_function(expr->type) || is_void(expr->type);
}

// An object that is about to be read or written.
static NOINLINE Lvalue lower_annotated(Lowering *lower, const Expr *expr) {
    Lvalue object =
        is_guarded(lower) ? lower_guarded_lvalue(lower, expr) : lower_lvalue(lower, expr);
    if (is_allowed(&lower->function, MAY_TRUST_TYPES) && !is_private_variable(expr))
        object.tag = tag_of_lvalue(expr);
    if (UNLIKELY(lower->state.keeps_traps) && !is_safe_from_traps(expr))
        object.type = add_qualifiers(object.type, QUALIFIER_VOLATILE);
    return object;
}

// At -O0 there is seldom anything to add, and then the Lvalue is made where the caller wants it.
static Lvalue lower_accessed(Lowering *lower, const Expr *expr) {
    if (is_guarded(lower) || is_allowed(&lower->function, MAY_TRUST_TYPES) ||
        lower->state.keeps_traps)
        return lower_annotated(lower, expr);
    return lower_lvalue(lower, expr);
}

static Lvalue lower_target(Lowering *lower, const Expr *expr) {
    if (UNLIKELY(is_stack_pointer(expr)))
        error_in(expr->range, "setting the stack pointer is not supported");
    return lower_accessed(lower, expr);
}

static Lvalue lower_name(Lowering *lower, const Expr *expr) {
    Symbol *symbol = expr->symbol;
    if (UNLIKELY(symbol->is_register) && is_stack_pointer(expr))
        return copy_stack_pointer(lower, expr);
    if (UNLIKELY(symbol->is_register) && symbol->kind == SYMBOL_STATIC)
        return global_register(lower, expr);
    if (symbol->kind == SYMBOL_LOCAL)
        return object_at(expr->type, local_object(lower, symbol).address);
    if (needs_chain(symbol) && symbol->details->nested->trampoline)
        return object_at(expr->type,
                         local_slot_address(lower, symbol->details->nested->trampoline));
    IrSymbol *lowered = lower_address(lower, symbol, expr->range.start, lower->function.symbol);
    return object_at(expr->type, ir_symbol_address(&lower->function, lowered));
}

// A volatile bit-field may be part of a device's register, which answers only to accesses of its
// own width. So off x86 the field's whole unit is used, unless another member shares
// that.
static bool takes_whole_unit(const Expr *expr, Lvalue whole) {
    const Member *field = expr->member;
    uint64_t size = field->type->size, start = field->offset - field->offset % size;
    if (!(expr->type->qualifiers & QUALIFIER_VOLATILE) || target_is_x86(options.target) ||
        size > word_size() || alignment_of_lvalue(whole) < size || field->offset_variable ||
        8 * (field->offset - start) + field->bit_offset + field->bit_width > 8 * size ||
        start + size > whole.type->size)
        return false;
    for (const Member *other = whole.type->tag->members; other && whole.type->kind == TYPE_STRUCT;
         other = other->next)
        if (!other->is_bit_field && other->offset < start + size &&
            other->offset + other->type->size > start)
            return false;
    return true;
}

static Lvalue lower_member(Lowering *lower, const Expr *expr) {
    const Member *member = expr->member;
    Lvalue whole = lower_lvalue(lower, expr->operand);
    Value address = whole.address;
    uint32_t alignment = alignment_at(alignment_of_lvalue(whole), member->offset);
    if (UNLIKELY(member->offset_variable)) {
        alignment = MIN(alignment, member->alignment);
        Rvalue offset = load_rvalue(lower, local_object(lower, member->offset_variable));
        address = build_pointer_sum(&lower->ir, address, offset.value);
    }
    return (Lvalue){expr->type, build_offset(&lower->ir, address, member->offset),
                    .bit_field = member->is_bit_field ? member : NULL, .alignment = alignment,
                    .is_in_unit = member->is_bit_field && takes_whole_unit(expr, whole)};
}

// An element of an array in a packed struct is less aligned than its type says. Only so many steps
// are followed back to the object that it lies in.
static uint32_t alignment_behind(const Expr *expr, unsigned steps) {
    if (!steps--)
        return 1;
    if (expr->kind == EXPR_MEMBER)
        return alignment_at(
            MIN(alignment_behind(expr->operand, steps), MAX(expr->member->alignment, 1)),
            expr->member->offset);
    uint32_t own = MAX(expr->type->alignment, 1);
    if (expr->kind != EXPR_DEREFERENCE)
        return own;
    const Expr *pointer = expr->operand;
    while (pointer->kind == EXPR_ADD || pointer->kind == EXPR_SUBTRACT)
        pointer = is_pointer(pointer->left->type) ? pointer->left : pointer->right;
    uint32_t outer =
        pointer->kind == EXPR_ADDRESS ? alignment_behind(pointer->operand, steps) : own;
    return MIN(own, outer);
}

static Value lower_string_address(Lowering *lower, StringLiteral *string) {
    if (!lower->ir.block)
        return ir_new_instruction(&lower->function, IR_UNDEFINED, lower->function.pointer_type, 0);
    return ir_symbol_address(&lower->function, lower_string(lower, string));
}

Lvalue lower_lvalue(Lowering *lower, const Expr *expr) {
    enum { MOST_STEPS = 32 };
    Value address;
    switch (expr->kind) {
    case EXPR_SYMBOL: return lower_name(lower, expr);
    case EXPR_MEMBER: return lower_member(lower, expr);
    case EXPR_DEREFERENCE:
        address = UNLIKELY(expr == lower->member_index) ? lower_member_index(lower, expr)
                  : checks_undefined(lower)             ? lower_checked_dereference(lower, expr)
                                                        : lower_rvalue(lower, expr->operand).value;
        if (UNLIKELY(!target_costs->allows_unaligned_access))
            return (Lvalue){expr->type, address, .alignment = alignment_behind(expr, MOST_STEPS)};
        break;
    case EXPR_STRING: address = lower_string_address(lower, expr->string); break;
    case EXPR_COMPOUND_LITERAL:
        lower_initializer(lower, expr->symbol, expr->initializer);
        address = local_object(lower, expr->symbol).address;
        break;
    case EXPR_REAL_PART:
    case EXPR_IMAGINARY_PART: {
        Lvalue whole = lower_lvalue(lower, expr->operand);
        int64_t offset = expr->kind == EXPR_REAL_PART ? 0 : (int64_t)expr->type->size;
        return (Lvalue){expr->type, build_offset(&lower->ir, whole.address, offset),
                        .alignment = alignment_at(alignment_of_lvalue(whole), offset)};
    }
    default: address = rvalue_address(lower, lower_rvalue(lower, expr)); break;
    }
    return object_at(expr->type, address);
}

static Value lower_address_of(Lowering *lower, const Expr *expr) {
    bool is_marked = expr == lower->marked_member;
    const Expr *outer = lower->addressed;
    lower->addressed = expr == lower->indexed ? NULL : expr->operand;
    Value address = lower_lvalue(lower, expr->operand).address;
    lower->addressed = outer;
    if (is_covered(lower))
        mark_address(lower, expr);
    if (is_marked && lower->ir.block) {
        address = BUILD(&lower->ir, IR_MEMBER, lower->function.pointer_type, address);
        ir_at(&lower->function, address)->size = expr->operand->type->size;
    }
    return address;
}

Rvalue lower_measured(Lowering *lower, const Expr *expr) {
    const Expr *outer = lower->marked_member;
    lower->marked_member = level_of(&lower->function) ? indexed_member(expr) : NULL;
    Rvalue value = lower_rvalue(lower, expr);
    lower->marked_member = outer;
    return value;
}

// ---- Binary operators

static bool is_computation(const Expr *expr) {
    return expr_kind_is(expr->kind, CALCULATES | COMPARES);
}

static Rvalue apply_operator(Lowering *lower, const Expr *expr, Rvalue left, Rvalue right) {
    if (is_covered(lower))
        mark_operation(lower, expr);
    if (UNLIKELY(is_vector(expr->type)))
        return vector_binary(lower, expr->kind, expr->type, left, right);
    if (expr_kind_is(expr->kind, COMPARES))
        return scalar(expr->type, apply_comparison(lower, expr->kind, left, right));
    Rvalue result = checks_undefined(lower) ? checked_binary(lower, expr, left, right)
                                            : apply_binary(lower, expr->kind, left, right);
    if (expr->is_exact && ir_at(&lower->function, result.value)->opcode == IR_DIVIDE &&
        result.value != left.value)
        ir_at(&lower->function, result.value)->flags |= IR_EXACT;
    result.type = expr->type;
    return result;
}

// A debugger should know a struct that the program reaches only through a cast.
static Rvalue apply_conversion(Lowering *lower, const Expr *expr, Rvalue value) {
    if (is_covered(lower))
        mark_operation(lower, expr);
    if (UNLIKELY(options.debug_level) && !expr->is_implicit && is_pointer(expr->type))
        describe_type(expr->type);
    if (checks_undefined(lower))
        check_conversion(lower, expr, value, expr->type);
    return convert_rvalue(lower, value, expr->type);
}

// In `n * f(n - 1)` the call cannot change n, which can therefore be read afterwards and need not
// be kept across the call.
static bool reads_left_last(const Expr *expr) {
    const Expr *left = expr->left;
    return expr->right->kind == EXPR_CALL && is_private_variable(left) && !left->type->qualifiers;
}

// a + b + c + ... leans to the left without limit, so it is walked with a stack of our own.
static Rvalue lower_operators(Lowering *lower, const Expr *expr) {
    size_t depth = lower->operators.count;
    while (expr->kind == EXPR_CONVERT || (is_computation(expr) && !reads_left_last(expr))) {
        VECTOR_PUSH(lower->operators, expr);
        expr = expr->kind == EXPR_CONVERT ? expr->operand : expr->left;
    }
    Rvalue value;
    if (is_computation(expr)) {
        Rvalue right = lower_rvalue(lower, expr->right);
        Rvalue left = lower_rvalue(lower, expr->left);
        bool commutes = !checks_undefined(lower) && // a report shows them in their order
                        is_integer(expr->type) &&
                        (expr->kind == EXPR_ADD || expr->kind == EXPR_MULTIPLY);
        value = commutes ? apply_operator(lower, expr, right, left)
                         : apply_operator(lower, expr, left, right);
    } else {
        value = lower_rvalue(lower, expr);
    }
    while (lower->operators.count > depth) {
        expr = VECTOR_POP(lower->operators);
        if (expr->kind == EXPR_CONVERT)
            value = apply_conversion(lower, expr, value);
        else
            value = apply_operator(lower, expr, value, lower_rvalue(lower, expr->right));
    }
    return value;
}

// ---- Assignments

// A value that is only to be stored. The store itself reads a volatile object once, so that needs
// no copy.
static Rvalue lower_stored_value(Lowering *lower, const Expr *expr) {
    if (checks_unset(lower))
        mark_copied(expr);
    if (UNLIKELY(form_of(expr->type) == FORM_MEMORY) && expr->is_lvalue &&
        !is_number_in_memory(expr->type))
        return load_rvalue(lower, lower_accessed(lower, expr));
    return lower_rvalue(lower, expr);
}

// The result is not read back from a volatile target.
static Rvalue lower_assignment(Lowering *lower, const Expr *expr) {
    bool is_volatile = expr->left->type->qualifiers & QUALIFIER_VOLATILE;
    if (is_volatile && checks_unset(lower))
        mark_copied(expr->right);
    Rvalue value =
        is_volatile ? lower_rvalue(lower, expr->right) : lower_stored_value(lower, expr->right);
    if (checks_undefined(lower))
        check_assigned_value(lower, expr, value);
    if (is_covered(lower))
        mark_use_of(lower, expr->right, expr->location);
    Lvalue target = lower_target(lower, expr->left);
    if (!is_covered(lower) || expr->left->kind != EXPR_SYMBOL ||
        !is_call_into(expr->right, expr->left->symbol))
        mark_line(lower, expr->location);
    if (is_guarded(lower) && form_of(target.type) == FORM_MEMORY) // one copy does both sides
        attach_site(lower, new_site((Site){CHECK_ADDRESS, .range = expr->range}));
    Rvalue stored = store_rvalue(lower, target, value);
    return is_number_in_memory(target.type) && !target.bit_field ? value : stored;
}

static Rvalue lower_modification(Lowering *lower, const Expr *expr) {
    Rvalue right = lower_rvalue(lower, expr->right);
    Lvalue target = lower_target(lower, expr->left);
    mark_line(lower, expr->location);
    if (UNLIKELY(target.type->qualifiers & QUALIFIER_ATOMIC))
        return modify_atomically(lower, expr, target, right);
    Rvalue old = read_object(lower, target);
    if (expr->is_postfix && form_of(old.type) == FORM_MEMORY)
        old = load_rvalue(lower, copy_to_temporary(lower, old));
    if (checks_unset(lower))
        check_modified(lower, expr, target, old);
    Rvalue modified = modified_value(lower, expr, old, right);
    if (checks_unset(lower))
        modified = note_modified(lower, expr, target, old, modified);
    Rvalue stored = store_rvalue(lower, target, modified);
    if (is_number_in_memory(target.type) && !target.bit_field)
        stored = modified;
    return expr->is_postfix ? old : stored;
}

// ---- The rest

static Rvalue lower_complex_part(Lowering *lower, const Expr *expr) {
    if (expr->is_lvalue && !(expr->operand->type->qualifiers & QUALIFIER_ATOMIC))
        return load_rvalue(lower, lower_lvalue(lower, expr));
    Rvalue whole = lower_rvalue(lower, expr->operand);
    return complex_part(lower, whole, expr->kind == EXPR_IMAGINARY_PART);
}

static Rvalue lower_va_arg(Lowering *lower, const Expr *expr) {
    Value list = lower_rvalue(lower, expr->operand).value;
    const Abi *abi = abi_of(expr->operand->type->base->convention);
    return abi->take_variable_argument(lower, list, expr->type->canonical);
}

static Rvalue lower_read(Lowering *lower, const Expr *expr) {
    Lvalue object = lower_accessed(lower, expr);
    Rvalue value = read_object(lower, object);
    if (is_covered(lower))
        mark_operation(lower, expr);
    if (checks_unset(lower))
        check_read(lower, expr, object, value);
    if (checks_undefined(lower) && expr->fate == FATE_USED)
        check_loaded_value(lower, expr, value);
    return value;
}

static Rvalue lower_unary(Lowering *lower, const Expr *expr) {
    Rvalue operand = lower_rvalue(lower, expr->operand);
    if (is_covered(lower))
        mark_operation(lower, expr);
    if (checks_undefined(lower) && expr->kind == EXPR_NEGATE)
        check_negation(lower, expr, UNDEFINED_NEGATION, operand);
    return apply_unary(lower, expr->kind, operand);
}

static Rvalue lower_not(Lowering *lower, const Expr *expr) {
    Value truth = truth_of(lower, lower_rvalue(lower, expr->operand));
    if (is_covered(lower))
        mark_operation(lower, expr);
    return scalar(expr->type, build_compare_immediate(&lower->ir, IF_EQUAL, truth, 0));
}

static Rvalue lower_make_complex(Lowering *lower, const Expr *expr) {
    Rvalue real = lower_rvalue(lower, expr->left);
    return make_complex(lower, expr->type, real, lower_rvalue(lower, expr->right));
}

static Rvalue lower_by_kind(Lowering *lower, const Expr *expr) {
    Type *type = expr->type;
    switch (expr->kind) {
    case EXPR_INTEGER:
        if (UNLIKELY(expr->origin == OF_UNDEFINED_OPERATION) && checks_undefined(lower))
            lower_effects(lower, expr->undefined_part);
        return constant_rvalue(lower, type, expr->value);
    case EXPR_FLOATING: return constant_rvalue(lower, type, expr->value);
    case EXPR_LABEL:
        return scalar(type, ir_label_address(&lower->function, label_block(lower, expr->label)));
    case EXPR_COMPOUND_LITERAL:
        if (lists_lanes(type, expr->initializer))
            return lower_lanes(lower, type, expr->initializer);
        // fall through
    case EXPR_STRING:
    case EXPR_SYMBOL:
    case EXPR_DEREFERENCE:
    case EXPR_MEMBER: return lower_read(lower, expr);
    case EXPR_REAL_PART:
    case EXPR_IMAGINARY_PART: return lower_complex_part(lower, expr);
    case EXPR_ADDRESS: return scalar(type, lower_address_of(lower, expr));
    case EXPR_REINTERPRET:
        return reinterpret_rvalue(lower, lower_rvalue(lower, expr->operand), type);
    case EXPR_SPLAT: return vector_splat(lower, lower_rvalue(lower, expr->operand), type);
    case EXPR_NEGATE:
    case EXPR_COMPLEMENT: return lower_unary(lower, expr);
    case EXPR_NOT: return lower_not(lower, expr);
    case EXPR_VA_ARG: return lower_va_arg(lower, expr);
    case EXPR_LOGICAL_AND:
    case EXPR_LOGICAL_OR: return lower_logical(lower, expr);
    case EXPR_COMMA: lower_effects(lower, expr->left); return lower_rvalue(lower, expr->right);
    case EXPR_MAKE_COMPLEX: return lower_make_complex(lower, expr);
    case EXPR_ASSIGN: return lower_assignment(lower, expr);
    case EXPR_MODIFY: return lower_modification(lower, expr);
    case EXPR_CONDITIONAL: return lower_conditional(lower, expr, type);
    case EXPR_CALL: return lower_call(lower, expr, 0);
    case EXPR_BUILTIN: mark_line(lower, expr->location); return lower_builtin(lower, expr);
    case EXPR_STATEMENTS: return lower_statement_expression(lower, expr);
    default: assert(expr->kind != EXPR_ERROR); return lower_operators(lower, expr);
    }
}

Rvalue lower_rvalue(Lowering *lower, const Expr *expr) {
    if (!checks_unset(lower))
        return lower_by_kind(lower, expr);
    Rvalue value = lower_by_kind(lower, expr);
    check_value(lower, expr, value);
    return value;
}

void lower_into(Lowering *lower, const Expr *expr, Lvalue target) {
    bool is_made_there = expr->kind == EXPR_CALL && form_of(target.type) == FORM_MEMORY &&
                         !target.bit_field &&
                         !(target.type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_REVERSED)) &&
                         !is_misaligned(target);
    if (is_made_there)
        lower_call(lower, expr, target.address);
    else
        store_rvalue(lower, target, lower_stored_value(lower, expr));
}

void lower_effects(Lowering *lower, const Expr *expr) {
    size_t depth = lower->operators.count;
    while (expr->kind == EXPR_COMMA || expr->kind == EXPR_CONVERT) {
        if (expr->kind == EXPR_COMMA)
            VECTOR_PUSH(lower->operators, expr);
        expr = expr->kind == EXPR_COMMA ? expr->left : expr->operand;
    }
    if (checks_unset(lower))
        mark_ignored(expr);
    if (expr->kind == EXPR_LOGICAL_AND || expr->kind == EXPR_LOGICAL_OR)
        lower_logical_effects(lower, expr);
    else if (expr->kind == EXPR_CONDITIONAL)
        lower_conditional(lower, expr, VOID_TYPE);
    else if (expr->is_lvalue && !(expr->type->qualifiers & QUALIFIER_ATOMIC) &&
             !holds_volatile(expr->type))
        lower_lvalue(lower, expr);
    else
        lower_rvalue(lower, expr);
    while (lower->operators.count > depth)
        lower_effects(lower, VECTOR_POP(lower->operators)->right);
}
