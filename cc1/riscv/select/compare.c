// Comparisons. RISC-V has no flags: a branch compares two registers itself, and `slt` puts the
// answer to "less than" in a register. Every other question is one of those with its operands
// swapped or its answer inverted. Floating comparisons always answer in an integer register.
#include "cc1/ir/fold.h"
#include "cc1/riscv/select/selector.h"

static Test swapped_test(Test test) {
    return (Test){swapped_condition(test.condition), test.right, test.left};
}

static bool is_immediate(Operand operand) {
    return operand.kind == OPERAND_IMMEDIATE;
}

// ---- Floating values

// Puts in `to` the answer, or if the result is true its opposite.
static bool compare_floating(Selector *selector, Operand to, const Instruction *comparison) {
    Test test = {comparison->condition, .left = use_low_bits(selector, left_of(comparison))};
    bool is_alone = left_of(comparison) == right_of(comparison);
    test.right = is_alone ? test.left : use_low_bits(selector, right_of(comparison));
    if (test.condition == IF_GREATER || test.condition == IF_GREATER_EQUAL)
        test = swapped_test(test);
    if (is_signed_order(test.condition)) {
        emit3(selector, test.condition == IF_LESS ? RV_FLT : RV_FLE, to, test.left, test.right)
            ->condition = comparison->integer ? QUIETLY : 0;
    } else if (is_equality(test.condition) || is_alone) { // only a NaN differs from itself
        emit3(selector, RV_FEQ, to, test.left, test.right);
    } else {
        Operand first = emit_binary(selector, RV_FEQ, test.left, test.left);
        emit3(selector, RISC_AND, to, first, emit_binary(selector, RV_FEQ, test.right, test.right));
    }
    return test.condition == IF_NOT_EQUAL || test.condition == IF_UNORDERED;
}

// ---- Integers

// Extending both signs keeps every order. Zeros keep the unsigned one, and are cheaper for a byte.
static Extension extension_for(const Selector *selector, Condition condition, Value left) {
    if (is_signed_order(condition))
        return WITH_SIGN;
    Extension earlier = wanted_extension(selector, left);
    return type_of(selector, left) == IR_I32 ? WITH_SIGN : earlier ? earlier : WITH_ZEROS;
}

// The right operand may be any immediate.
static Test compare_integers(Selector *selector, Condition condition, Value left, Value right) {
    int64_t number;
    if (ir_is_constant(selector->ir, left, &number) &&
        !ir_is_constant(selector->ir, right, &number))
        return compare_integers(selector, swapped_condition(condition), right, left);
    Extension extension = extension_for(selector, condition, left);
    Test test = {condition, .left = use_extended(selector, left, extension)};
    if (!ir_is_constant(selector->ir, right, &number))
        test.right = use_extended(selector, right, extension);
    else
        test.right = immediate(extension == WITH_ZEROS
                                   ? (int64_t)ir_unsigned(type_of(selector, right), number)
                                   : number);
    return test;
}

// A wide mask of one bit, or of all those at one end, needs no constant: a shift can move that bit
// to the sign, or the others out of the way.
static bool test_by_shifting(Selector *selector, Value value, Condition condition, Test *test) {
    int64_t number;
    const Instruction *at = definition(selector, value);
    if (!is_private(selector, value, IR_AND) ||
        !ir_is_constant(selector->ir, right_of(at), &number) || fits_field(number))
        return false;
    uint64_t mask = ir_unsigned(at->type, number);
    Operand count = immediate(__builtin_clzll(mask));
    MachineOpcode shift = RV_SLL;
    if (is_power_of_two(mask)) {
        condition = condition == IF_EQUAL ? IF_GREATER_EQUAL : IF_LESS;
    } else if (is_power_of_two(-(uint64_t)number)) {
        shift = at->type == IR_I32 ? RV_SRLW : RV_SRL;
        count = immediate(__builtin_ctzll(mask));
    } else if (!is_power_of_two(mask + 1)) {
        return false;
    }
    *test =
        (Test){condition, emit_binary(selector, shift, use_low_bits(selector, left_of(at)), count),
               immediate(0)};
    return true;
}

static Test compare_with_zero(Selector *selector, Value value, Condition condition) {
    Test test = {condition, .right = immediate(0)};
    Extension earlier = wanted_extension(selector, value);
    if (!test_by_shifting(selector, value, condition, &test))
        test.left = use_extended(selector, value,
                                 earlier ? earlier : extension_for(selector, condition, value));
    return test;
}

static Test test_of_comparison(Selector *selector, const Instruction *comparison) {
    int64_t number;
    if (ir_is_floating(type_of(selector, left_of(comparison)))) {
        Operand answer = new_word(selector);
        return (Test){compare_floating(selector, answer, comparison) ? IF_EQUAL : IF_NOT_EQUAL,
                      answer, immediate(0)};
    }
    if (is_equality(comparison->condition) &&
        ir_is_constant(selector->ir, right_of(comparison), &number) && !number)
        return compare_with_zero(selector, left_of(comparison), comparison->condition);
    return compare_integers(selector, comparison->condition, left_of(comparison),
                            right_of(comparison));
}

// Whether the value is not zero. A floating comparison is worth doing only once.
static Test test_of(Selector *selector, Value value) {
    const Instruction *at = definition(selector, value);
    if (at->opcode == IR_COMPARE && at->block == selector->ir_block &&
        (selector->values[value].uses == 1 || ir_is_integer(type_of(selector, left_of(at)))))
        return test_of_comparison(selector, at);
    return compare_with_zero(selector, value, IF_NOT_EQUAL);
}

static bool find_neighbour(Test test, Test *neighbour) {
    *neighbour = test;
    return is_immediate(test.right) &&
           take_neighbour(&neighbour->condition, &neighbour->right.integer);
}

static unsigned work_to_make(int64_t number) {
    return number ? plan_number(number).length : 0;
}

// A branch takes no immediate, but there is a register for zero.
static Test in_registers(Selector *selector, Test test) {
    Test neighbour;
    if (!is_immediate(test.right))
        return test;
    if (selector->optimizing && find_neighbour(test, &neighbour) &&
        work_to_make(neighbour.right.integer) < work_to_make(test.right.integer))
        test = neighbour;
    if (test.right.integer)
        test.right = use_number(selector, test.right.integer);
    else if (test.condition == IF_ABOVE || test.condition == IF_BELOW_EQUAL)
        test.condition = test.condition == IF_ABOVE ? IF_NOT_EQUAL : IF_EQUAL;
    return test;
}

// ---- The answer as a number

static void set_by_equality(Selector *selector, Operand to, Test test) {
    Operand difference = test.left;
    if (is_immediate(test.right) && !fits_field(test.right.integer))
        test.right = use_number(selector, test.right.integer);
    if (!is_immediate(test.right) || test.right.integer)
        difference = emit_binary(selector, RV_XOR, test.left, test.right);
    emit2(selector, test.condition == IF_EQUAL ? RV_SEQZ : RV_SNEZ, to, difference);
}

static bool asks_for_less(Condition condition) {
    return without_sign(condition) == IF_BELOW || without_sign(condition) == IF_ABOVE_EQUAL;
}

static void set_by_order(Selector *selector, Operand to, Test test) {
    Test neighbour;
    if (!asks_for_less(test.condition) && find_neighbour(test, &neighbour) &&
        fits_field(neighbour.right.integer) && (test.right.integer || test.condition != IF_GREATER))
        test = neighbour;
    if (is_immediate(test.right) && test.right.integer &&
        !(asks_for_less(test.condition) && fits_field(test.right.integer)))
        test.right = use_number(selector, test.right.integer);
    if (!asks_for_less(test.condition))
        test = swapped_test(test);
    MachineOpcode opcode = is_signed_order(test.condition) ? RV_SLT : RV_SLTU;
    if (without_sign(test.condition) == IF_BELOW)
        emit3(selector, opcode, to, test.left, test.right);
    else
        emit3(selector, RV_XOR, to, emit_binary(selector, opcode, test.left, test.right),
              immediate(1));
}

void rv_select_compare(Selector *selector, Value value) {
    const Instruction *comparison = definition(selector, value);
    Operand to = result_register(selector, value);
    if (ir_is_floating(type_of(selector, left_of(comparison))) &&
        comparison->condition != IF_NOT_EQUAL && comparison->condition != IF_UNORDERED) {
        compare_floating(selector, to, comparison);
        return;
    }
    Test test = test_of_comparison(selector, comparison);
    if (is_equality(test.condition))
        set_by_equality(selector, to, test);
    else
        set_by_order(selector, to, test);
}

// ---- Branches and choices

void rv_branch_if(Selector *selector, Condition condition, Operand left, Operand right,
                  MachineBlock *target) {
    Test test = in_registers(selector, (Test){condition, left, right});
    emit3(selector, MACHINE_BRANCH, to_block(target), test.left, test.right)->condition =
        test.condition;
}

void rv_branch_on(Selector *selector, Value value, MachineBlock *target) {
    Test test = test_of(selector, value);
    rv_branch_if(selector, test.condition, test.left, test.right, target);
}

static bool is_small_constant(const Selector *selector, Value value) {
    int64_t number;
    return ir_is_constant(selector->ir, value, &number) && fits_field(number);
}

static Operand use_alternative(Selector *selector, Value value) {
    return is_small_constant(selector, value)
               ? immediate(definition(selector, value)->integer)
               : use_extended(selector, value, wanted_extension(selector, selector->root));
}

// There is no conditional move, so a branch skips an ordinary one.
void rv_select_choice(Selector *selector, Value value) {
    const Instruction *choice = definition(selector, value);
    Test test =
        choice->opcode == IR_SELECT
            ? test_of(selector, condition_of(choice))
            : test_of_comparison(
                  selector, &(Instruction){IR_COMPARE, .condition = choice->condition,
                                           .inline_operands = {left_of(choice), right_of(choice)}});
    test = in_registers(selector, test);
    Value usual = if_false_of(choice), other = if_true_of(choice);
    if (is_small_constant(selector, usual)) { // its register would have to be a new one
        usual = if_true_of(choice);
        other = if_false_of(choice);
        test.condition = opposite_condition(test.condition);
    }
    Operand result = result_register(selector, value), instead = use_alternative(selector, other);
    risc_emit_move(selector, result, use_alternative(selector, usual));
    emit4(selector, RV_MOVE_IF, result, instead, test.left, test.right)->condition = test.condition;
}

// Each entry is its target's distance from the table, so the table needs no relocation.
void rv_jump_through_table(Selector *selector, Operand value, int64_t low, JumpTable *table,
                           MachineBlock *otherwise) {
    enum { ENTRY_SIZE = 4, ENTRY_SHIFT = 2 };
    Operand start = new_word(selector), distance = new_word(selector);
    Operand index = risc_table_index(selector, value, low, table, otherwise);
    Operand offset = emit_binary(selector, RV_SLL, index, immediate(ENTRY_SHIFT));
    emit2(selector, RISC_ADDRESS, start, at_symbol(ANCHOR_SYMBOL, table->label, 0));
    Operand entry = emit_binary(selector, RISC_ADD, offset, start);
    emit2(selector, RISC_LOAD_SIGNED, distance, at_register(entry.name[0], 0, ENTRY_SIZE));
    emit1(selector, MACHINE_INDIRECT_JUMP, emit_binary(selector, RISC_ADD, distance, start))
        ->table = table;
}
