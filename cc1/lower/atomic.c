// Atomic objects, and the __atomic builtins.
//
// An object of 1, 2, 4 or 8 bytes is handled by the processor, as an integer of that size whatever
// its type. Others go to the runtime library. The processor can only exchange and add in one step;
// every other change is a loop that computes the new value and retries until no one has got in
// between.
#include "cc1/lower/internal.h"

static bool is_lock_free(const Type *type) {
    return type->size <= 8 && is_power_of_two(type->size);
}

static Value bits_of(Lowering *lower, Rvalue value) {
    return reinterpret_rvalue(lower, value, integer_of_size(value.type->size, true)).value;
}

static Rvalue from_bits(Lowering *lower, Value bits, Type *type) {
    Rvalue integer = scalar(integer_of_size(type->size, true), bits);
    return wrap_to_type(lower, reinterpret_rvalue(lower, integer, type->canonical));
}

// The library's functions take the object's size and address, the addresses of one or two values,
// and one or two orders.
static Value call_library(Lowering *lower, const char *name, Lvalue object, Value first,
                          Value second) {
    Rvalue order = scalar(INT_TYPE, integer_constant(lower, IR_I32, ORDER_SEQUENTIAL));
    Rvalue arguments[] = {scalar(SIZE_TYPE, size_in_bytes(lower, object.type)),
                          scalar(ADDRESS_TYPE, object.address),
                          scalar(ADDRESS_TYPE, first),
                          second ? scalar(ADDRESS_TYPE, second) : order,
                          order,
                          order};
    return call_runtime(lower, name, BOOL_TYPE, arguments, COUNT_OF(arguments)).value;
}

Rvalue load_atomically(Lowering *lower, Lvalue source, MemoryOrder order) {
    Type *type = source.type;
    if (!is_lock_free(type)) {
        Lvalue copy = new_temporary(lower, type);
        call_library(lower, "__atomic_load", source, copy.address, 0);
        return load_rvalue(lower, copy);
    }
    Value bits = build_load(&lower->ir, ir_integer_of_size(type->size), source.address,
                            IR_ATOMIC | access_flags(type));
    ir_at(&lower->function, bits)->detail = order;
    return from_bits(lower, bits, type);
}

void store_atomically(Lowering *lower, Lvalue target, Rvalue value, MemoryOrder order) {
    if (!is_lock_free(target.type)) {
        call_library(lower, "__atomic_store", target, rvalue_address(lower, value), 0);
        return;
    }
    Value store = build_store(&lower->ir, target.address, bits_of(lower, value),
                              IR_ATOMIC | access_flags(target.type));
    ir_at(&lower->function, store)->detail = order;
}

static Rvalue exchange(Lowering *lower, Lvalue target, Rvalue value) {
    Type *type = target.type;
    if (!is_lock_free(type)) {
        Lvalue old = new_temporary(lower, type);
        call_library(lower, "__atomic_exchange", target, rvalue_address(lower, value), old.address);
        return load_rvalue(lower, old);
    }
    Value old = BUILD(&lower->ir, IR_EXCHANGE, ir_integer_of_size(type->size), target.address,
                      bits_of(lower, value));
    return from_bits(lower, old, type);
}

// Gives a _Bool for success. On failure, and only then, what the object held is left at `expected`.
static Value compare_exchange(Lowering *lower, Lvalue target, Value expected, Rvalue desired) {
    IrBuilder *ir = &lower->ir;
    if (!is_lock_free(target.type))
        return call_library(lower, "__atomic_compare_exchange", target, expected,
                            rvalue_address(lower, desired));
    IrType type = ir_integer_of_size(target.type->size);
    Value wanted = build_load(ir, type, expected, 0);
    Value found =
        BUILD(ir, IR_COMPARE_EXCHANGE, type, target.address, wanted, bits_of(lower, desired));
    Value succeeded = build_compare(ir, IF_EQUAL, found, wanted);
    BlockId failed = new_block(lower), end = new_block(lower);
    build_branch(ir, succeeded, end, failed, EVEN_ODDS);
    build_join(ir, failed);
    build_store(ir, expected, found, 0);
    build_join(ir, end);
    return build_resize(ir, succeeded, IR_I8, false);
}

// ---- Reading, changing and writing in one step

// Either an operator of C, or the operation of a builtin.
typedef struct Change {
    const Expr *modification;
    ExprKind operation;
    bool is_inverted; // for nand
    Rvalue right;
} Change;

static Rvalue changed_value(Lowering *lower, const Change *change, Rvalue old) {
    if (change->modification)
        return modified_value(lower, change->modification, old, change->right);
    Rvalue result = apply_binary(lower, change->operation, old, change->right);
    return change->is_inverted ? apply_unary(lower, EXPR_COMPLEMENT, result) : result;
}

static bool is_plain_addition(const Type *type, const Change *change) {
    bool wraps_at_its_size =
        is_pointer(type) || (is_integer(type) && type->width == 8 * type->size);
    return is_lock_free(type) && wraps_at_its_size && is_integer(change->right.type) &&
           (change->operation == EXPR_ADD || change->operation == EXPR_SUBTRACT);
}

// Gives the old value.
static Rvalue fetch_and_change(Lowering *lower, Lvalue target, const Change *change) {
    IrBuilder *ir = &lower->ir;
    Type *type = target.type->canonical;
    if (is_plain_addition(type, change)) {
        Rvalue amount = convert_rvalue(lower, change->right, integer_of_size(type->size, true));
        if (change->operation == EXPR_SUBTRACT)
            amount = apply_unary(lower, EXPR_NEGATE, amount);
        return scalar(type,
                      BUILD(ir, IR_FETCH_ADD, ir_type_for(type), target.address, amount.value));
    }
    Lvalue expected = copy_to_temporary(lower, load_atomically(lower, target, ORDER_RELAXED));
    BlockId again = new_block(lower), done = new_block(lower);
    build_enter(ir, again);
    Rvalue old = load_rvalue(lower, expected);
    Rvalue desired = changed_value(lower, change, old);
    build_branch(ir, compare_exchange(lower, target, expected.address, desired), done, again,
                 LIKELY_TRUE);
    build_join(ir, done);
    return old;
}

Rvalue modify_atomically(Lowering *lower, const Expr *modification, Lvalue target, Rvalue right) {
    Change change = {modification, modification->operation, .right = right};
    Rvalue old = fetch_and_change(lower, target, &change);
    return modification->is_postfix ? old : changed_value(lower, &change, old);
}

// ---- The builtins

// An order that is not known while compiling is taken to be the strongest.
static MemoryOrder lower_order(Lowering *lower, const Expr *order) {
    if (order->kind == EXPR_INTEGER)
        return MIN(order->value.low, ORDER_SEQUENTIAL);
    lower_effects(lower, order);
    return ORDER_SEQUENTIAL;
}

// The operation is done on an unsigned integer, since it must wrap.
static Rvalue lower_fetch_builtin(Lowering *lower, const Expr *call, Lvalue target) {
    static const ExprKind operations[] = {EXPR_ADD, EXPR_SUBTRACT, EXPR_AND,
                                          EXPR_OR,  EXPR_XOR,      EXPR_AND};
    unsigned index = (call->builtin - BUILTIN_ATOMIC_FETCH_ADD) % COUNT_OF(operations);
    target.type = integer_of_size(target.type->size, true);
    Rvalue right = convert_rvalue(lower, lower_rvalue(lower, call->arguments[1]), target.type);
    lower_order(lower, call->arguments[2]);
    Change change = {NULL, operations[index], index == COUNT_OF(operations) - 1, right};
    Rvalue result = fetch_and_change(lower, target, &change);
    if (call->builtin >= BUILTIN_ATOMIC_ADD_FETCH)
        result = changed_value(lower, &change, result);
    return convert_rvalue(lower, result, call->type);
}

// The processor keeps loads and stores in order, except a store and a later load. So any fence but
// a sequential one holds back only the compiler, which is all that a signal fence asks.
static Rvalue lower_fence(Lowering *lower, const Expr *call) {
    MemoryOrder order = lower_order(lower, call->arguments[0]);
    if (call->builtin == BUILTIN_ATOMIC_SIGNAL_FENCE)
        order = MIN(order, ORDER_ACQUIRE_RELEASE);
    Value fence = build_operation(&lower->ir, IR_FENCE, IR_VOID, NULL, 0);
    ir_at(&lower->function, fence)->detail = order;
    return no_value();
}

Rvalue lower_atomic_builtin(Lowering *lower, const Expr *call) {
    if (call->builtin >= BUILTIN_ATOMIC_THREAD_FENCE)
        return lower_fence(lower, call);
    Expr *const *arguments = call->arguments;
    Lvalue target = object_at(arguments[0]->type->base, lower_rvalue(lower, arguments[0]).value);
    if (call->builtin >= BUILTIN_ATOMIC_FETCH_ADD)
        return lower_fetch_builtin(lower, call, target);
    if (call->builtin == BUILTIN_ATOMIC_LOAD_N)
        return load_atomically(lower, target, lower_order(lower, arguments[1]));

    Rvalue value = lower_rvalue(lower, arguments[1]);
    if (call->builtin == BUILTIN_ATOMIC_COMPARE_EXCHANGE_N) {
        Rvalue desired = lower_rvalue(lower, arguments[2]);
        for (uint32_t i = 3; i < call->argument_count; i++)
            lower_effects(lower, arguments[i]);
        Value succeeded = compare_exchange(lower, target, value.address, desired);
        return convert_rvalue(lower, scalar(BOOL_TYPE, succeeded), call->type);
    }
    MemoryOrder order = lower_order(lower, arguments[2]);
    if (call->builtin == BUILTIN_ATOMIC_EXCHANGE_N)
        return exchange(lower, target, value);
    store_atomically(lower, target, value, order);
    return no_value();
}
