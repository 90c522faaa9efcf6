// Carries and overflows, which the processor keeps in its flags.
//
// The flags last only until the next arithmetic, and the walk goes backwards: when it meets the
// user of a carry, it cannot know what will come between that and the addition. So the user assumes
// the worst, and fetches the carry from a register with `bt`. The addition is selected later, and
// can see the code that follows it. If that leaves the flags alone, the `bt` is deleted:
//
//     addq %rsi, %rdi                  addq %rsi, %rdi
//     setb %al; movzbl %al, %eax
//     btl $0, %eax               ->
//     adcq %rcx, %rdx                  adcq %rcx, %rdx
#include "cc1/x86/select/selector.h"

enum { LONGEST_SEARCH = 16 };

bool is_overflow(const Selector *selector, Value value) {
    return selector->optimizing && is_nearby_overflow(selector, definition(selector, value));
}

ConditionCode fetch_overflow(Selector *selector, Value overflow) {
    emit2(selector, X86_BT, use_register(selector, overflow), immediate(0));
    return CC_B;
}

// Lets the first user of `flag` test the flags as they are at the cursor, if they last so long.
static bool hand_over(Selector *selector, Operand flag, ConditionCode code) {
    MachineInstruction *at = selector->cursor;
    for (int i = 0; at && i < LONGEST_SEARCH && !machine_has(at, SETS_FLAGS); i++)
        at = at->next;
    if (!at || at->opcode != X86_BT || at->operands[0].name[0] != flag.name[0] ||
        at->operands[1].kind != OPERAND_IMMEDIATE || at->operands[1].integer)
        return false;
    if (selector->cursor == at)
        selector->cursor = at->next;
    machine_remove(selector->block, at);
    // What tested the carry that `bt` left must now test `code`.
    while ((at = at->next) && code != CC_B && !machine_has(at, SETS_FLAGS))
        if (machine_has(at, USES_FLAGS))
            at->condition = at->condition == CC_B ? code : backend.opposite_conditions[code];
    return true;
}

void deliver_overflow(Selector *selector, Value overflow, ConditionCode code) {
    Operand flag = result_register(selector, overflow);
    if (hand_over(selector, flag, code) && selector->values[overflow].uses == 1)
        return;
    emit1(selector, X86_SET, resized(flag, 1))->condition = code;
    emit2(selector, X86_MOVZX, flag, resized(flag, 1));
}

// ---- Sums that take a carry in

// `cmp a, b` carries if a is below b. For "above" the two change places, but a constant cannot come
// first. And x is 0 just if it is below 1.
static bool can_leave_carry(const Selector *selector, const Instruction *test) {
    int64_t constant;
    if (!ir_is_constant(selector->ir, right_of(test), &constant))
        return test->condition == IF_BELOW || test->condition == IF_ABOVE;
    return constant ? test->condition == IF_BELOW : is_equality(test->condition);
}

// The truth value that a term of a sum is, if the carry flag can stand for it; otherwise 0.
static Value carry_in(const Selector *selector, Value term) {
    if (is_private(selector, term, IR_ZERO_EXTEND))
        term = operand_of(definition(selector, term));
    const Instruction *test = definition(selector, term);
    if (is_overflow(selector, term))
        return definition(selector, producer_of(test))->is_unsigned ? term : 0;
    if (!is_private(selector, term, IR_COMPARE) || !ir_is_integer(type_of(selector, left_of(test))))
        return 0;
    return can_leave_carry(selector, test) ? term : 0;
}

// Whether the carry flag will hold the opposite of the truth value.
static bool is_inverted(const Selector *selector, Value carry) {
    const Instruction *test = definition(selector, carry);
    return test->opcode == IR_COMPARE && test->condition == IF_NOT_EQUAL;
}

// Puts the truth value in the carry flag.
static void raise_carry(Selector *selector, Value carry) {
    const Instruction *test = definition(selector, carry);
    if (test->opcode != IR_COMPARE) {
        fetch_overflow(selector, carry);
    } else if (is_equality(test->condition)) {
        emit2(selector, X86_CMP, use_register_or_memory(selector, left_of(test)), immediate(1));
    } else {
        bool is_below = test->condition == IF_BELOW;
        Operand lesser = use_register(selector, is_below ? left_of(test) : right_of(test));
        emit2(selector, X86_CMP, lesser,
              use_any(selector, is_below ? right_of(test) : left_of(test)));
    }
}

// Adds `second` and the carry to `first`, or subtracts both. There may be no second term, and only
// then may the carry be inverted: x + !c is x - -1 - c, and x - !c is x + -1 + c.
static void emit_with_carry(Selector *selector, Value value, Value first, Value second,
                            Value carry) {
    bool adds = definition(selector, value)->opcode == IR_ADD;
    bool inverts = is_inverted(selector, carry);
    if (adds && second)
        order_operands(selector, &first, &second);
    Operand source = second ? use_any(selector, second) : immediate(inverts ? -1 : 0);
    Operand result = start_from(selector, value, first);
    raise_carry(selector, carry);
    emit2(selector, adds != inverts ? X86_ADC : X86_SBB, result, source)->condition = CC_B;
}

// The carry may be the last of three terms, or the middle one.
static bool select_terms(Selector *selector, Value value, Value rest, Value last) {
    Opcode opcode = definition(selector, value)->opcode;
    const Instruction *inner = definition(selector, rest);
    bool has_three = is_private(selector, rest, opcode);
    Value carry = carry_in(selector, last);
    if (carry && has_three && !is_inverted(selector, carry) && !carry_in(selector, right_of(inner)))
        emit_with_carry(selector, value, left_of(inner), right_of(inner), carry);
    else if (carry)
        emit_with_carry(selector, value, rest, 0, carry);
    else if (has_three && (carry = carry_in(selector, right_of(inner))) &&
             !is_inverted(selector, carry) && inner->next == value)
        emit_with_carry(selector, value, left_of(inner), last, carry);
    else
        return false;
    return true;
}

bool select_with_carry(Selector *selector, Value value) {
    const Instruction *sum = definition(selector, value);
    return select_terms(selector, value, left_of(sum), right_of(sum)) ||
           (sum->opcode == IR_ADD && select_terms(selector, value, right_of(sum), left_of(sum)));
}

bool update_with_carry(Selector *selector, X86Opcode opcode, Value address, Value term) {
    Value carry = opcode == X86_ADD || opcode == X86_SUB ? carry_in(selector, term) : 0;
    if (!carry || is_inverted(selector, carry))
        return false;
    Operand memory = use_address(selector, address, ir_size(type_of(selector, term)));
    raise_carry(selector, carry);
    emit2(selector, opcode == X86_ADD ? X86_ADC : X86_SBB, memory, immediate(0))->condition = CC_B;
    return true;
}
