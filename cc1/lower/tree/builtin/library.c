// Functions of the C library that are never called. As with gcc, they need no -lm.
#include "cc1/lower/tree/builtin/builtin.h"
#include "cc1/lower/tree/undefined.h"

static Rvalue integer_absolute(Lowering *lower, const Expr *call) {
    IrBuilder *ir = &lower->ir;
    Rvalue value = lower_argument(lower, call, 0);
    check_negation(lower, call, UNDEFINED_ABSOLUTE, value);
    Value negated = build_unary(ir, IR_NEGATE, value.value);
    Value is_negative = build_compare_immediate(ir, IF_LESS, value.value, 0);
    return scalar(value.type, build_select(ir, is_negative, negated, value.value));
}

// A function that was declared without a prototype may have been given anything.
static bool takes(const Expr *call, uint32_t count, TypeKind kind) {
    for (uint32_t i = 0; i < call->argument_count; i++)
        if (call->arguments[i]->type->kind != kind)
            return false;
    return call->argument_count == count;
}

static bool lower_complex_function(Lowering *lower, const Expr *call, ExprKind operation,
                                   Rvalue *result) {
    if (!takes(call, 1, TYPE_COMPLEX))
        return false;
    Rvalue value = lower_argument(lower, call, 0);
    if (operation == EXPR_COMPLEMENT)
        value = complex_unary(lower, EXPR_COMPLEMENT, value);
    else if (operation == EXPR_IMAGINARY_PART)
        value = complex_part(lower, value, true);
    *result = convert_rvalue(lower, value, call->type);
    return true;
}

bool lower_library_call(Lowering *lower, const Expr *call, BuiltinId builtin, Rvalue *result) {
    TypeKind kind = call->type->kind;
    switch (builtin) {
    case BUILTIN_ALLOCA:
        if (call->argument_count != 1 || !is_integer(call->arguments[0]->type))
            return false;
        *result = lower_alloca(lower, call);
        return true;
    case BUILTIN_ABS:
    case BUILTIN_LABS:
    case BUILTIN_LLABS:
    case BUILTIN_IMAXABS:
        if (!takes(call, 1, kind))
            return false;
        *result = integer_absolute(lower, call);
        return true;
    case BUILTIN_FFS:
    case BUILTIN_FFSL:
    case BUILTIN_FFSLL:
        if (!call->callee->type->base->has_prototype)
            return false;
        *result = lower_bit_builtin(lower, call, builtin);
        return true;
    case BUILTIN_FABS:
    case BUILTIN_FABSF:
    case BUILTIN_FABSL:
    case BUILTIN_FABSF128:
    case BUILTIN_FABSD32:
    case BUILTIN_FABSD64:
    case BUILTIN_FABSD128:
        if (!takes(call, 1, kind))
            return false;
        *result = floating_absolute(lower, lower_argument(lower, call, 0));
        return true;
    case BUILTIN_COPYSIGN:
    case BUILTIN_COPYSIGNF:
    case BUILTIN_COPYSIGNL:
    case BUILTIN_COPYSIGNF128:
        if (!takes(call, 2, kind))
            return false;
        *result = lower_copy_sign(lower, call);
        return true;
    case BUILTIN_CEIL:
    case BUILTIN_CEILF:
    case BUILTIN_FLOOR:
    case BUILTIN_FLOORF:
    case BUILTIN_RINT:
    case BUILTIN_RINTF:
    case BUILTIN_TRUNC:
    case BUILTIN_TRUNCF:
        if (level_of(&lower->function) != OPTIMIZE_SPEED || !is_floating(call->type) ||
            !takes(call, 1, kind))
            return false;
        *result = lower_rounding(lower, call, builtin);
        return true;
    case BUILTIN_FMA:
    case BUILTIN_FMAF:
        if (!is_floating(call->type) || !takes(call, 3, kind))
            return false;
        *result = scalar(call->type, lower->machine->multiply_add(lower, call));
        return result->value;
    case BUILTIN_CIMAG:
    case BUILTIN_CIMAGF:
    case BUILTIN_CIMAGL: return lower_complex_function(lower, call, EXPR_IMAGINARY_PART, result);
    case BUILTIN_CONJ:
    case BUILTIN_CONJF:
    case BUILTIN_CONJL: return lower_complex_function(lower, call, EXPR_COMPLEMENT, result);
    case BUILTIN_CREAL:
    case BUILTIN_CREALF:
    case BUILTIN_CREALL: return lower_complex_function(lower, call, EXPR_REAL_PART, result);
    default: return false;
    }
}
