// Arithmetic on vectors. Advanced SIMD, or NEON, has 32 registers of 128 bits, and each instruction
// also works on just their lower 64. An operand says how it is divided: v1.8h is eight lanes of 16
// bits. The set is so regular that one form serves an operation in lanes of every type:
//
//     %~max\t%T0, %T1, %T2         smax v0.16b, v1.16b, v2.16b         umax v0.2s, v1.2s, v2.2s
//
// Many instructions do two things at once, such as widening and adding, or multiplying and adding,
// and those are looked for here. What is not admitted is rewritten by cc1/opt/legalize/.
#include "cc1/aarch64/select/vectors.h"

// With two registers, and with zero. A condition that has neither changes places.
static const char comparisons[IR_CONDITION_COUNT][2][LONGEST_FORM] = {
    [IF_EQUAL] = {BINARY("%+cmeq"), UNARY("%+cmeq") ", 0"},
    [IF_GREATER] = {BINARY("%+cmgt"), UNARY("%+cmgt") ", 0"},
    [IF_GREATER_EQUAL] = {BINARY("%+cmge"), UNARY("%+cmge") ", 0"},
    [IF_LESS] = {"", UNARY("%+cmlt") ", 0"},
    [IF_LESS_EQUAL] = {"", UNARY("%+cmle") ", 0"},
    [IF_ABOVE] = {BINARY("cmhi")},
    [IF_ABOVE_EQUAL] = {BINARY("cmhs")},
};

// ---- Two operations in one

// The conversion that makes these integer lanes out of those of half the size, or NULL.
static const Instruction *widening_of(const Selector *selector, Value value, IrType lane) {
    const Instruction *maker = definition(selector, value);
    return is_conversion(maker) && maker->lane == lane && ir_is_integer(lane) &&
                   ir_is_integer(maker->from_lane) && ir_is_smaller(maker->from_lane, lane) &&
                   is_nearby(selector, maker)
               ? maker
               : NULL;
}

static unsigned lanes_before(const Instruction *widening) {
    return lanes_of(widening->from_lane, widening->opcode == IR_CONVERT_LANES_UNSIGNED);
}

// The operation's operands, from before they were widened if both were alike; says whether so.
static bool take_operands(const Selector *selector, const Instruction *operation, Draft *draft,
                          unsigned at) {
    const Instruction *left = widening_of(selector, left_of(operation), operation->lane);
    const Instruction *right = widening_of(selector, right_of(operation), operation->lane);
    bool are_wide = left && right && left->opcode == right->opcode;
    draft->lanes = are_wide ? lanes_before(left) : lanes_of(operation->lane, false);
    Value first = are_wide ? operand_of(left) : left_of(operation);
    Value second = are_wide ? operand_of(right) : right_of(operation);
    bool swaps = operation->opcode == IR_MULTIPLY &&
                 a64_is_repeated_lane(selector, first, draft->lanes & LANE_SIZE_MASK);
    draft->values[at + swaps] = first;
    draft->values[at + !swaps] = second;
    return are_wide;
}

// Whether it is by a constant that the instructions can hold.
static bool has_constant_count(const Selector *selector, const Instruction *shift, int64_t *count) {
    return ir_is_constant(selector->ir, shift_count_of(shift), count) && *count > 0 &&
           *count < bits_in(shift->lane);
}

// A sum or a difference that does the work of its second term; one with no form if it cannot.
static Draft draft_accumulation(const Selector *selector, const Instruction *sum, Value total,
                                Value value) {
    const Instruction *term = definition(selector, value);
    bool adds = sum->opcode == IR_ADD, is_foldable = is_private(selector, value, term->opcode);
    Draft draft = {.values = {total}};
    if (term->lane != sum->lane)
        return draft;
    if (is_foldable && term->opcode == IR_MULTIPLY &&
        (ir_is_integer(sum->lane) ||
         (may_contract(selector->ir->settings) && lane_count(sum->type, sum->lane) > 1))) {
        if (take_operands(selector, term, &draft, 1))
            draft.form = adds ? WIDENING("=*%~mlal") : WIDENING("=*%~mlsl");
        else
            draft.form = adds ? BINARY("=*%+mla") : BINARY("=*%+mls");
    } else if (is_foldable && adds &&
               (term->opcode == IR_SHIFT_RIGHT || term->opcode == IR_SHIFT_RIGHT_UNSIGNED) &&
               has_constant_count(selector, term, &draft.number)) {
        draft.form = "=%~sra\t%T0, %T1, #%2";
        draft.lanes = lanes_of(sum->lane, a64_vector_rows[term->opcode].is_unsigned);
        draft.values[1] = left_of(term);
    } else if (widening_of(selector, value, sum->lane)) {
        draft.form = adds ? "%~addw%^\t%W0, %W1, %T2" : "%~subw%^\t%W0, %W1, %T2";
        draft.lanes = lanes_before(term);
        draft.values[1] = operand_of(term);
    }
    return draft;
}

static Draft draft_arithmetic(const Selector *selector, const Instruction *operation) {
    Opcode opcode = operation->opcode;
    Draft plain = {.form = a64_vector_rows[opcode].form}, joined = {0};
    if (take_operands(selector, operation, &plain, 0)) {
        plain.form = opcode == IR_ADD        ? WIDENING("%~addl")
                     : opcode == IR_SUBTRACT ? WIDENING("%~subl")
                                             : WIDENING("*%~mull");
        return plain;
    }
    if (opcode != IR_MULTIPLY)
        joined = draft_accumulation(selector, operation, left_of(operation), right_of(operation));
    if (opcode == IR_ADD && !joined.form)
        joined = draft_accumulation(selector, operation, right_of(operation), left_of(operation));
    return joined.form ? joined : plain;
}

// The value whose bits this one inverts, or 0.
static Value inverse_of(const Selector *selector, Value value) {
    const Instruction *maker = definition(selector, value);
    return maker->opcode == IR_XOR && ir_is_filled_with(selector->ir, right_of(maker), UINT8_MAX) &&
                   is_nearby(selector, maker)
               ? left_of(maker)
               : 0;
}

static Draft draft_logic(const Selector *selector, Value value) {
    const Instruction *operation = definition(selector, value);
    const Value *operands = ir_operands(operation);
    if (inverse_of(selector, value))
        return (Draft){"mvn\t%B0, %B1", .values = {operands[0]}};
    for (unsigned i = 0; i < 2 && operation->opcode != IR_XOR; i++)
        if (inverse_of(selector, operands[i]))
            return (Draft){operation->opcode == IR_AND ? BITWISE("bic") : BITWISE("orn"),
                           .values = {operands[!i], inverse_of(selector, operands[i])}};
    return (Draft){a64_vector_rows[operation->opcode].form, .values = {operands[0], operands[1]}};
}

// Three instructions choose bits, and differ in which operand they overwrite.
static Draft draft_choice(const Selector *selector, const Instruction *choice) {
    Value mask = condition_of(choice), if_true = if_true_of(choice), if_false = if_false_of(choice);
    if (selector->values[mask].uses == 1)
        return (Draft){BITWISE("=bsl"), .values = {mask, if_true, if_false}};
    if (selector->values[if_true].uses == 1)
        return (Draft){BITWISE("=bif"), .values = {if_true, if_false, mask}};
    return (Draft){BITWISE("=bit"), .values = {if_false, if_true, mask}};
}

// ---- Operations that take several instructions

static void select_comparison(Selector *selector, Operand result, const Instruction *comparison) {
    bool inverts = comparison->lane_condition == IF_NOT_EQUAL;
    Condition condition = inverts ? IF_EQUAL : comparison->lane_condition;
    Value left = left_of(comparison), right = right_of(comparison);
    Draft draft = {comparisons[condition][0], lanes_of(comparison->lane, false),
                   .values = {left, right}};
    if (*comparisons[condition][1] && ir_is_filled_with(selector->ir, right, 0))
        draft = (Draft){comparisons[condition][1], draft.lanes, .values = {left}};
    else if (!*draft.form)
        draft = (Draft){comparisons[swapped_condition(condition)][0], draft.lanes,
                        .values = {right, left}};
    Operand truth = inverts ? new_register(selector, comparison->type) : result;
    a64_emit_draft(selector, truth, draft);
    if (inverts)
        EMIT_FORM(selector, "mvn\t%B0, %B1", 0, result, truth);
}

// By a register, the only shift is to the left. It reads the lowest byte of each lane, and goes the
// other way if that is negative.
static void select_shift(Selector *selector, Operand result, const Instruction *shift) {
    unsigned lanes = lanes_of(shift->lane, a64_vector_rows[shift->opcode].is_unsigned);
    Draft draft = {a64_vector_rows[shift->opcode].form, lanes, .values = {left_of(shift)}};
    if (has_constant_count(selector, shift, &draft.number)) {
        const Instruction *widening = widening_of(selector, left_of(shift), shift->lane);
        if (widening && shift->opcode == IR_SHIFT_LEFT && draft.number < bits_in(shift->lane) / 2)
            draft = (Draft){"%~shll%^\t%W0, %T1, #%2",
                            lanes_before(widening),
                            {operand_of(widening)},
                            draft.number};
        a64_emit_draft(selector, result, draft);
        return;
    }
    Operand counts = a64_register(selector, shift_count_of(shift));
    if (!ir_is_vector(type_of(selector, shift_count_of(shift)))) {
        Operand count = counts;
        counts = new_register(selector, shift->type);
        EMIT_FORM(selector, "dup\t%B0, %w1", 0, counts, count);
    }
    if (shift->opcode != IR_SHIFT_LEFT) {
        Operand positive = counts;
        counts = new_register(selector, shift->type);
        EMIT_FORM(selector, "neg\t%B0, %B1", 0, counts, positive);
    }
    EMIT_FORM(selector, BINARY("%~shl"), lanes, result, a64_register(selector, left_of(shift)),
              counts);
}

// `sri` shifts right, and leaves alone the bits that it would fill.
static void select_rotation(Selector *selector, Operand result, const Instruction *rotation) {
    unsigned size = ir_size(rotation->lane), width = bits_in(rotation->lane);
    unsigned count = (uint64_t)definition(selector, shift_count_of(rotation))->integer % width;
    Operand source = a64_register(selector, left_of(rotation));
    if (2 * count == width && size > 1) {
        EMIT_FORM(selector, REVERSAL, size / 2, result, source, immediate(width));
        return;
    }
    EMIT_FORM(selector, a64_vector_rows[IR_SHIFT_LEFT].form, size, result, source,
              immediate(count));
    EMIT_FORM(selector, "=sri\t%T0, %T1, #%2", size, result, source, immediate(width - count));
}

// Makes the whole products of the lower halves and of the upper, and then takes from each two
// neighbouring lanes either the second or their sum.
static void select_products(Selector *selector, Operand result, const Instruction *operation) {
    unsigned lanes = lanes_of(operation->lane, a64_vector_rows[operation->opcode].is_unsigned);
    Operand left = a64_register(selector, left_of(operation));
    Operand right = a64_register(selector, right_of(operation));
    Operand low = new_register(selector, IR_V128), high = low;
    Operand whole = new_register(selector, IR_V128);
    EMIT_FORM(selector, WIDENING("%~mull"), lanes, low, resized(left, WORD_SIZE),
              resized(right, WORD_SIZE));
    if (operation->type == IR_V128) {
        high = new_register(selector, IR_V128);
        EMIT_FORM(selector, WIDENING("%~mull"), lanes, high, left, right);
    }
    EMIT_FORM(selector,
              operation->opcode == IR_SUM_PRODUCTS ? "addp\t%W0, %W1, %W2" : BINARY("uzp2"), lanes,
              whole, low, high);
    risc_emit_move(selector, result, whole);
}

static Operand use_low_halves(Selector *selector, Value vector) {
    const Instruction *widening = widening_of(selector, vector, IR_I64);
    if (widening || type_of(selector, vector) == IR_V64)
        return a64_register(selector, widening ? operand_of(widening) : vector);
    Operand halves = new_register(selector, IR_V64);
    EMIT_FORM(selector, "xtn\t%S0, %D1", 0, halves, a64_register(selector, vector));
    return halves;
}

static void multiply_halves(Selector *selector, Operand result, const Instruction *product) {
    Operand left = use_low_halves(selector, left_of(product));
    Operand right = use_low_halves(selector, right_of(product));
    EMIT_FORM(selector, "%~mull\t%v0.2d, %S1, %S2",
              lanes_of(IR_I32, a64_vector_rows[product->opcode].is_unsigned), result, left, right);
}

static void sum_distances(Selector *selector, Operand result, const Instruction *sum) {
    Operand terms = a64_register(selector, left_of(sum));
    if (!ir_is_filled_with(selector->ir, right_of(sum), 0)) {
        Operand left = terms;
        terms = new_register(selector, sum->type);
        EMIT_FORM(selector, BITWISE("uabd"), 0, terms, left, a64_register(selector, right_of(sum)));
    }
    for (unsigned size = 1; size < WORD_SIZE; size *= 2) {
        Operand pairs = 2 * size < WORD_SIZE ? new_register(selector, sum->type) : result;
        EMIT_FORM(selector, "uaddlp\t%W0, %T1", size, pairs, terms);
        terms = pairs;
    }
}

static void select_packing(Selector *selector, Operand result, const Instruction *packing) {
    Draft draft = {a64_vector_rows[packing->opcode].form, ir_size(packing->lane) / 2,
                   .values = {left_of(packing)}};
    assert(packing->type == IR_V128);
    a64_emit_draft(selector, resized(result, WORD_SIZE), draft);
    draft.values[0] = right_of(packing);
    a64_emit_draft(selector, result, draft);
}

static void select_reduction(Selector *selector, Operand result, const Instruction *reduction) {
    Value vector = operand_of(reduction);
    Operand total = new_register(selector, IR_V64);
    EMIT_FORM(selector,
              a64_reduction_form(reduction->combiner, type_of(selector, vector), reduction->type),
              result.size, total, a64_register(selector, vector));
    EMIT_FORM(selector, "umov\t%0, %T1", result.size, result, element_of(total, 0));
}

// ---- The choice

static Draft draft_operation(const Selector *selector, Value value) {
    const Instruction *operation = definition(selector, value);
    Opcode opcode = operation->opcode;
    if (ir_has(operation, OP_BITWISE))
        return draft_logic(selector, value);
    if (opcode == IR_SELECT_LANES)
        return draft_choice(selector, operation);
    if (opcode == IR_ADD || opcode == IR_SUBTRACT || opcode == IR_MULTIPLY)
        return draft_arithmetic(selector, operation);
    assert(*a64_vector_rows[opcode].form);
    return (Draft){
        a64_vector_rows[opcode].form, lanes_of(operation->lane, false),
        .values = {left_of(operation), operation->operand_count > 1 ? right_of(operation) : 0}};
}

void a64_select_vector(Selector *selector, Value value) {
    const Instruction *operation = definition(selector, value);
    if (operation->type == IR_F128 && ir_has(operation, OP_BITWISE)) {
        a64_select_floating(selector, value);
        return;
    }
    if (a64_select_movement(selector, value))
        return;
    Operand result = result_register(selector, value);
    switch (operation->opcode) {
    case IR_COMPARE_LANES: select_comparison(selector, result, operation); break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: select_shift(selector, result, operation); break;
    case IR_ROTATE_LEFT: select_rotation(selector, result, operation); break;
    case IR_MULTIPLY_HIGH:
    case IR_MULTIPLY_HIGH_UNSIGNED:
    case IR_SUM_PRODUCTS: select_products(selector, result, operation); break;
    case IR_MULTIPLY_HALVES:
    case IR_MULTIPLY_SIGNED_HALVES: multiply_halves(selector, result, operation); break;
    case IR_SUM_DISTANCES: sum_distances(selector, result, operation); break;
    case IR_PACK:
    case IR_PACK_UNSIGNED: select_packing(selector, result, operation); break;
    case IR_REDUCE: select_reduction(selector, result, operation); break;
    default: a64_emit_draft(selector, result, draft_operation(selector, value)); break;
    }
}

// Only the vector unit counts ones, and only in each byte.
void a64_select_count(Selector *selector, Value value) {
    Operand bits = a64_register(selector, operand_of(definition(selector, value)));
    Operand bytes = new_register(selector, IR_V64);
    risc_emit_move(selector, bytes, bits);
    EMIT_FORM(selector, "cnt\t%B0, %B1", 0, bytes, bytes);
    EMIT_FORM(selector, "addv\t%b0, %B1", 0, bytes, bytes);
    risc_emit_move(selector, result_register(selector, value), bytes);
}
