// Conditions are lowered to branches, not to values: each is given the two blocks that it may go
// to. So !, && and || cost no instruction of their own; they only decide who jumps where.
#include "cc1/lower/tree/profile.h"
#include "cc1/sema/expressions/kinds.h"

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
    test->is_operand = true;
    PendingTest right = *test;
    right.condition = logical->right;
    right.location = logical->location;
    right.entry = new_source_block(lower);
    VECTOR_PUSH(lower->tests, right);
    test->condition = logical->left;
    *(is_and ? &test->if_true : &test->if_false) = right.entry;
    if (test->likelihood != (is_and ? LIKELY_TRUE : LIKELY_FALSE))
        test->likelihood = EVEN_ODDS;
}

// For coverage, in (a ? b : c) && d each arm is a test of its own, as gcc has it.
static void defer_arms(Lowering *lower, PendingTest *test) {
    const Expr *choice = test->condition;
    PendingTest then = *test, otherwise = *test;
    then.condition = choice->then;
    otherwise.condition = choice->otherwise;
    then.location = otherwise.location = marked_location(lower, choice);
    test->condition = choice->condition;
    test->if_true = then.entry = new_source_block(lower);
    test->if_false = otherwise.entry = new_source_block(lower);
    test->likelihood = EVEN_ODDS;
    VECTOR_PUSH(lower->tests, otherwise);
    VECTOR_PUSH(lower->tests, then);
}

// Takes one operator off the condition. False if what is left has to be computed.
static bool simplify_test(Lowering *lower, PendingTest *test) {
    const Expr *condition = test->condition;
    if (condition->kind == EXPR_LOGICAL_AND || condition->kind == EXPR_LOGICAL_OR) {
        defer_right_operand(lower, test);
    } else if (condition->kind == EXPR_NOT) {
        *test =
            (PendingTest){condition->operand, .if_true = test->if_false, .if_false = test->if_true,
                          opposite_likelihood(test->likelihood), .location = test->location};
    } else if (condition->kind == EXPR_CONVERT && keeps_truth(condition)) {
        test->condition = condition->operand;
    } else if (condition->kind == EXPR_COMMA) {
        lower_effects(lower, condition->left);
        test->condition = condition->right;
    } else if (is_covered(lower) && test->is_operand && condition->kind == EXPR_CONDITIONAL &&
               !is_choice_without_branch(condition)) {
        defer_arms(lower, test);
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
    if (is_covered(lower) && test.condition->kind != EXPR_INTEGER) {
        if (expr_kind_is(test.condition->kind, COMPARES))
            mark_use_of(lower, test.condition, test.location);
        add_mark(lower, MARK_LINE, test.location);
    }
    build_branch(&lower->ir, truth, test.if_true, test.if_false, test.likelihood);
}

// A chain of && and || has the place of its last operator, which may be lines further down.
Location first_test_location(const Expr *condition) {
    Location location = condition->location;
    for (;;) {
        if (condition->kind == EXPR_LOGICAL_AND || condition->kind == EXPR_LOGICAL_OR) {
            condition = condition->left;
            location = condition->location;
        } else if (condition->kind == EXPR_NOT || condition->kind == EXPR_CONVERT) {
            condition = condition->operand;
        } else if (is_expectation(condition)) {
            condition = condition->arguments[0];
        } else {
            return location;
        }
    }
}

void lower_condition(Lowering *lower, const Expr *condition, Location tester, BlockId if_true,
                     BlockId if_false) {
    size_t depth = lower->tests.count;
    uint32_t position = lower->ir.position;
    branch_on(lower, (PendingTest){condition, .if_true = if_true, .if_false = if_false,
                                   .location = tester});
    while (lower->tests.count > depth) {
        PendingTest test = VECTOR_POP(lower->tests);
        build_join(&lower->ir, test.entry);
        locate(lower, first_test_location(test.condition));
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
    Location location; // of the choice
} Arm;

static Rvalue lower_arm(Lowering *lower, Arm arm, Type *type) {
    build_join(&lower->ir, arm.block);
    if (is_void(type)) {
        if (arm.expr)
            lower_effects(lower, arm.expr);
        return no_value();
    }
    Rvalue value = arm.expr ? lower_rvalue(lower, arm.expr)
                            : constant_rvalue(lower, type, (Bits){.low = arm.truth});
    if (is_covered(lower) && arm.expr)
        mark_use_of(lower, arm.expr, arm.location);
    if (!arm.expr || arm.expr->kind != EXPR_CALL)
        mark_line(lower, arm.location);
    return value;
}

// `choice` is a ?:, && or ||. The arms meet through a temporary, which the optimiser turns into a
// phi.
static Rvalue lower_choice(Lowering *lower, const Expr *choice, Arm then, Arm otherwise,
                           Type *type) {
    IrBuilder *ir = &lower->ir;
    bool is_logical = choice->kind != EXPR_CONDITIONAL;
    bool is_hidden = is_covered(lower) && !is_logical && is_choice_without_branch(choice);
    BlockId (*make_block)(Lowering *) = is_hidden ? new_block : new_source_block;
    BlockId end = make_block(lower);
    then.block = make_block(lower);
    otherwise.block = make_block(lower);
    if (is_covered(lower))
        then.location = otherwise.location = marked_location(lower, choice);
    lower_condition(lower, is_logical ? choice : choice->condition, then.location, then.block,
                    otherwise.block);
    if (is_covered(lower) && !is_logical && has_arms_exchanged(choice)) {
        Arm first = then;
        then = otherwise;
        otherwise = first;
    }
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
    if (is_covered(lower)) { // gcc lists a branch on the right operand too
        lower_logical(lower, expr);
        return;
    }
    BlockId right = new_source_block(lower), end = new_source_block(lower);
    bool is_and = expr->kind == EXPR_LOGICAL_AND;
    lower_condition(lower, expr->left, expr->location, is_and ? right : end, is_and ? end : right);
    build_join(&lower->ir, right);
    lower_effects(lower, expr->right);
    build_join(&lower->ir, end);
}

Rvalue lower_conditional(Lowering *lower, const Expr *expr, Type *type) {
    return lower_choice(lower, expr, (Arm){.expr = expr->then}, (Arm){.expr = expr->otherwise},
                        type);
}
