// The __atomic builtins. The front end has rewritten the __sync and generic forms as these.
#include "cc1/lower/value/atomic.h"
#include "cc1/lower/tree/builtin/builtin.h"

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
    Rvalue right = convert_rvalue(lower, lower_argument(lower, call, 1), target.type);
    MemoryOrder order = lower_order(lower, call->arguments[2]);
    Change change = {NULL, operations[index], index == COUNT_OF(operations) - 1, right, order};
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
    ir_at(&lower->function, fence)->order = order;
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
        lower_effects(lower, arguments[3]); // whether it is weak: a strong one always serves
        MemoryOrder order = lower_order(lower, arguments[4]);
        MemoryOrder failure_order = lower_order(lower, arguments[5]);
        Value succeeded =
            compare_and_exchange(lower, target, value.address, desired, order, failure_order);
        return convert_rvalue(lower, scalar(BOOL_TYPE, succeeded), call->type);
    }
    MemoryOrder order = lower_order(lower, arguments[2]);
    if (call->builtin == BUILTIN_ATOMIC_EXCHANGE_N)
        return exchange_atomically(lower, target, value, order);
    store_atomically(lower, target, value, order);
    return no_value();
}
