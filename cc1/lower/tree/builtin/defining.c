// A C library may be written with the builtins themselves: its memcpy moves words with
// __builtin_memcpy, and its sqrt is __builtin_sqrt. A call there would never end, so these are
// made in place at every level, and those that cannot be are refused.
#include "cc1/ir/fold.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/builtin/builtin.h"
#include "cc1/lower/value/frame.h"

enum { LONGEST_BLOCK = 256 };

static void fill_bytes(Lowering *lower, Value to, Value filler, uint64_t size) {
    IrBuilder *ir = &lower->ir;
    int64_t constant;
    if (ir_is_constant(ir->function, filler, &constant) && !constant) {
        build_zero_memory(ir, to, size, 1, 0);
        return;
    }
    Value word = build_resize(ir, build_immediate(ir, IR_AND, filler, UINT8_MAX), IR_I64, false);
    word = build_immediate(ir, IR_MULTIPLY, word, UINT64_MAX / UINT8_MAX);
    for (uint64_t at = 0; at < size; at += sizeof(uint64_t))
        store_bytes(lower, build_offset(ir, to, at), word, MIN(size - at, sizeof(uint64_t)), 1, 0);
}

// memcpy, memmove, mempcpy or memset of a few bytes.
static Rvalue lower_block_function(Lowering *lower, const Expr *call, BuiltinId builtin) {
    IrBuilder *ir = &lower->ir;
    uint64_t size = call->arguments[2]->value.low;
    Value source = lower_argument(lower, call, 1).value, to = lower_argument(lower, call, 0).value;
    if (builtin == BUILTIN_MEMMOVE) { // the two may overlap
        Value copy = new_temporary(lower, array_of(CHAR_TYPE, size)).address;
        build_copy_memory(ir, copy, source, size, 1, 0);
        source = copy;
    }
    if (builtin == BUILTIN_MEMSET)
        fill_bytes(lower, to, source, size);
    else
        build_copy_memory(ir, to, source, size, 1, 0);
    return scalar(call->type, build_offset(ir, to, builtin == BUILTIN_MEMPCPY ? size : 0));
}

static Rvalue lower_character_function(Lowering *lower, const Expr *call, BuiltinId builtin) {
    enum { LAST_ASCII = 0x7f };
    IrBuilder *ir = &lower->ir;
    Value character = lower_argument(lower, call, 0).value;
    if (builtin == BUILTIN_TOASCII)
        return scalar(call->type, build_immediate(ir, IR_AND, character, LAST_ASCII));
    if (builtin == BUILTIN_ISDIGIT)
        character = build_immediate(ir, IR_SUBTRACT, character, '0');
    uint64_t last = builtin == BUILTIN_ISDIGIT ? '9' - '0' : LAST_ASCII;
    return scalar(call->type, build_compare_immediate(ir, IF_BELOW_EQUAL, character, last));
}

// The power of two from which on a type has no bits left for a fraction.
static Rvalue least_without_fraction(Lowering *lower, Type *type) {
    IrType held = ir_type_for(type);
    int digits = held == IR_F32 ? 24 : held == IR_F64 ? 53 : 64;
    Bits negated = ir_floating_number(held, (int64_t)(UINT64_MAX << (digits - 1)));
    return scalar(type, ir_floating_constant(&lower->function, held,
                                             floating_negate(ir_format(held), negated)));
}

// 1.0 if the comparison holds, or else 0.0.
static Value one_if(Lowering *lower, Condition condition, Rvalue left, Rvalue right) {
    Value holds = compare_floating(lower, condition, left, right, true);
    return convert_rvalue(lower, scalar(INT_TYPE, holds), left.type).value;
}

// Adding the limit and taking it away again drops the fraction, up or down as the rounding mode
// says. That is rint; the others step back if it went the wrong way.
static Rvalue round_below(Lowering *lower, BuiltinId builtin, Rvalue value, Rvalue limit) {
    IrBuilder *ir = &lower->ir;
    bool truncates = builtin >= BUILTIN_TRUNC && builtin <= BUILTIN_TRUNCL;
    Rvalue exact = truncates ? floating_absolute(lower, value) : value;
    Value shift = floating_copy_sign(lower, limit, exact).value;
    // -ffast-math would cancel the two, also in a caller that this is forced into.
    bool is_at_risk = is_allowed(ir->function, MAY_REASSOCIATE) || ir->function->always_inline;
    unsigned flags = is_at_risk ? IR_VOLATILE : 0;
    Value sum = build_flagged(ir, IR_ADD, exact.value, shift, flags);
    Rvalue whole = scalar(value.type, build_flagged(ir, IR_SUBTRACT, sum, shift, flags));
    if (truncates || (builtin >= BUILTIN_FLOOR && builtin <= BUILTIN_FLOORL))
        whole.value =
            build_binary(ir, IR_SUBTRACT, whole.value, one_if(lower, IF_GREATER, whole, exact));
    else if (builtin >= BUILTIN_CEIL && builtin <= BUILTIN_CEILL)
        whole.value = build_binary(ir, IR_ADD, whole.value, one_if(lower, IF_LESS, whole, exact));
    return floating_copy_sign(lower, whole, value); // a zero keeps the argument's sign
}

// floor, ceil, trunc or rint. A large number, an infinity or a NaN is its own answer.
Rvalue lower_rounding(Lowering *lower, const Expr *call, BuiltinId builtin) {
    Rvalue value = lower_argument(lower, call, 0);
    Value at_once = lower->machine->round ? lower->machine->round(lower, builtin, value.value) : 0;
    if (at_once)
        return scalar(value.type, at_once);
    Rvalue limit = least_without_fraction(lower, value.type);
    Lvalue answer = copy_to_temporary(lower, value);
    BlockId small = new_block(lower), done = new_block(lower);
    Value is_small = compare_floating(lower, IF_LESS, floating_absolute(lower, value), limit, true);
    build_branch(&lower->ir, is_small, small, done, EVEN_ODDS);
    build_join(&lower->ir, small);
    store_rvalue(lower, answer, round_below(lower, builtin, value, limit));
    build_join(&lower->ir, done);
    return load_rvalue(lower, answer);
}

// Whether gcc may make it without calling the function of that name.
static bool may_be_no_call(BuiltinId builtin) {
    return builtin_family(builtin) == FAMILY_MATHEMATICS || builtin == BUILTIN_BCMP ||
           builtin == BUILTIN_BCOPY || builtin == BUILTIN_BZERO;
}

bool lower_without_library(Lowering *lower, const Expr *call, Symbol *function, Rvalue *result) {
    const char *name = prefixed_library_name(function);
    if (!name)
        return false;
    BuiltinId builtin = function->builtin;
    const IrSymbol *callee = lower_symbol(lower, function);
    bool is_own = callee == lower->function.symbol && !lower->function.is_inline_only;
    switch (builtin) {
    case BUILTIN_MEMCPY:
    case BUILTIN_MEMMOVE:
    case BUILTIN_MEMPCPY:
    case BUILTIN_MEMSET:
        // Elsewhere the optimiser does better, since it knows the level's limits.
        if (call->arguments[2]->kind != EXPR_INTEGER ||
            call->arguments[2]->value.low > LONGEST_BLOCK ||
            (level_of(&lower->function) && !callee->is_defined))
            break;
        *result = lower_block_function(lower, call, builtin);
        return true;
    case BUILTIN_ISASCII:
    case BUILTIN_ISDIGIT:
    case BUILTIN_TOASCII: *result = lower_character_function(lower, call, builtin); return true;
    case BUILTIN_SQRT:
    case BUILTIN_SQRTF:
    case BUILTIN_SQRTL:
        if (!is_own)
            break;
        *result = lower_argument(lower, call, 0);
        result->value = build_unary(&lower->ir, IR_SQUARE_ROOT, result->value);
        return true;
    case BUILTIN_CEIL ... BUILTIN_CEILL:
    case BUILTIN_FLOOR ... BUILTIN_FLOORL:
    case BUILTIN_RINT ... BUILTIN_RINTL:
    case BUILTIN_TRUNC ... BUILTIN_TRUNCL:
        if (!is_own)
            break;
        *result = lower_rounding(lower, call, builtin);
        return true;
    default: break;
    }
    if (is_own && (may_be_no_call(builtin) || callee->linkage == LINK_LOCAL))
        error_in(call->range, "'%s' is a call to '%s', so it cannot be used to define that",
                 name_text(function->name), callee->name);
    return false;
}
