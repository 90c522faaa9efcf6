// Conditions are lowered to branches, not to values: each is given the two blocks that it may go
// to. So !, && and || cost no instruction of their own; they only decide who jumps where.
#include "cc1/lower/tree/tree.h"

// Whether the conversion gives zero only for zero.
static bool keeps_truth(const Expr *conversion) {
    const Type *from = conversion->operand->type, *to = conversion->type;
    if (to->kind == TYPE_BOOL)
        return true;
    return is_integer(from) && is_integer(to) && to->width >= from->width;
}

static bool is_expectation(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_EXPECT &&
           expr->arguments[1]->kind == EXPR_INTEGER;
}

static Likelihood opposite_likelihood(Likelihood likelihood) {
    if (likelihood == EVEN_ODDS)
        return EVEN_ODDS;
    return likelihood == LIKELY_TRUE ? LIKELY_FALSE : LIKELY_TRUE;
}

// Leaves the right operand of && or || for later, and makes the test one of the left operand.
static void defer_right_operand(Lowering *lower, PendingTest *test) {
    const Expr *logical = test->condition;
    bool is_and = logical->kind == EXPR_LOGICAL_AND;
    PendingTest right = *test;
    right.condition = logical->right;
    right.entry = new_block(lower);
    VECTOR_PUSH(lower->tests, right);
    test->condition = logical->left;
    *(is_and ? &test->if_true : &test->if_false) = right.entry;
    if (test->likelihood != (is_and ? LIKELY_TRUE : LIKELY_FALSE))
        test->likelihood = EVEN_ODDS;
}

// Takes one operator off the condition. False if what is left has to be computed.
static bool simplify_test(Lowering *lower, PendingTest *test) {
    const Expr *condition = test->condition;
    if (condition->kind == EXPR_LOGICAL_AND || condition->kind == EXPR_LOGICAL_OR) {
        defer_right_operand(lower, test);
    } else if (condition->kind == EXPR_NOT) {
        *test = (PendingTest){condition->operand, .if_true = test->if_false,
                              .if_false = test->if_true, opposite_likelihood(test->likelihood)};
    } else if (condition->kind == EXPR_CONVERT && keeps_truth(condition)) {
        test->condition = condition->operand;
    } else if (condition->kind == EXPR_COMMA) {
        lower_effects(lower, condition->left);
        test->condition = condition->right;
    } else if (is_expectation(condition)) {
        test->condition = condition->arguments[0];
        test->likelihood = condition->arguments[1]->value.low ? LIKELY_TRUE : LIKELY_FALSE;
    } else {
        return false;
    }
    return true;
}

static void branch_on(Lowering *lower, PendingTest test) {
    while (simplify_test(lower, &test))
        continue;
    Rvalue value = lower_rvalue(lower, test.condition);
    bool is_plain = form_of(value.type) == FORM_SCALAR && !is_floating(value.type);
    Value truth = is_plain ? value.value : truth_of(lower, value);
    build_branch(&lower->ir, truth, test.if_true, test.if_false, test.likelihood);
}

void lower_condition(Lowering *lower, const Expr *condition, BlockId if_true, BlockId if_false) {
    size_t depth = lower->tests.count;
    uint32_t position = lower->ir.position;
    branch_on(lower, (PendingTest){condition, .if_true = if_true, .if_false = if_false});
    while (lower->tests.count > depth) {
        PendingTest test = VECTOR_POP(lower->tests);
        build_join(&lower->ir, test.entry);
        locate(lower, test.condition->location);
        branch_on(lower, test);
    }
    lower->ir.position = position;
}

// ---- Choosing between two values

// One side of a choice: an expression, or else a truth value.
typedef struct Arm {
    const Expr *expr;
    bool truth;
    BlockId block;
} Arm;

static Rvalue lower_arm(Lowering *lower, Arm arm, Type *type) {
    build_join(&lower->ir, arm.block);
    if (is_void(type)) {
        if (arm.expr)
            lower_effects(lower, arm.expr);
        return no_value();
    }
    if (arm.expr)
        return lower_rvalue(lower, arm.expr);
    return constant_rvalue(lower, type, (Bits){.low = arm.truth});
}

// The arms meet through a temporary, which the optimiser turns into a phi.
static Rvalue lower_choice(Lowering *lower, const Expr *condition, Arm then, Arm otherwise,
                           Type *type) {
    IrBuilder *ir = &lower->ir;
    BlockId end = new_block(lower);
    then.block = new_block(lower);
    otherwise.block = new_block(lower);
    lower_condition(lower, condition, then.block, otherwise.block);
    if (!ir_block(&lower->function, otherwise.block)->is_targeted)
        return lower_arm(lower, then, type);
    if (!ir_block(&lower->function, then.block)->is_targeted)
        return lower_arm(lower, otherwise, type);

    // There is no copying what has no fixed size: the temporary holds its address instead.
    Type *kept_type = type->has_variable_size ? ADDRESS_TYPE : type;
    Lvalue result = is_void(type) ? object_at(type, 0) : new_temporary(lower, kept_type);
    store_rvalue(lower, result, lower_arm(lower, then, type));
    build_jump(ir, end);
    store_rvalue(lower, result, lower_arm(lower, otherwise, type));
    build_join(ir, end);
    Rvalue value = load_rvalue(lower, result);
    value.type = type;
    return value;
}

Rvalue lower_logical(Lowering *lower, const Expr *expr) {
    return lower_choice(lower, expr, (Arm){.truth = true}, (Arm){.truth = false}, expr->type);
}

void lower_logical_effects(Lowering *lower, const Expr *expr) {
    BlockId right = new_block(lower), end = new_block(lower);
    bool is_and = expr->kind == EXPR_LOGICAL_AND;
    lower_condition(lower, expr->left, is_and ? right : end, is_and ? end : right);
    build_join(&lower->ir, right);
    lower_effects(lower, expr->right);
    build_join(&lower->ir, end);
}

Rvalue lower_conditional(Lowering *lower, const Expr *expr, Type *type) {
    return lower_choice(lower, expr->condition, (Arm){.expr = expr->then},
                        (Arm){.expr = expr->otherwise}, type);
}
