// x86 often has several encodings that do the same work. Each rule here rewrites one instruction as
// a shorter one. Most differ in the flags that they leave, so they first ask which are read.
//
// Some are a little slower on some processors, and are kept for code that is not in a loop, or for
// -Os.
#include "cc1/x86/peephole.h"

// A bit for each ConditionCode.
typedef uint32_t ConditionSet;

static const ConditionSet ANY_CONDITION = UINT32_MAX;
static const ConditionSet ZERO_TESTS = 1 << CC_E | 1 << CC_NE;
static const ConditionSet SIGN_TESTS = 1 << CC_S | 1 << CC_NS;
static const ConditionSet CARRY_TESTS = 1 << CC_B | 1 << CC_AE | 1 << CC_BE | 1 << CC_A;

static ConditionSet conditions_tested_after(const MachineInstruction *instruction) {
    ConditionSet tested = 0;
    for (const MachineInstruction *at = instruction->next; at; at = at->next) {
        if (machine_has(at, USES_FLAGS))
            tested |= tests_condition(at) ? 1U << at->condition : ANY_CONDITION;
        if (machine_has(at, SETS_FLAGS))
            break;
    }
    return tested;
}

bool only_zero_or_sign_is_read(const MachineInstruction *setter) {
    return !(conditions_tested_after(setter) & ~(ZERO_TESTS | SIGN_TESTS));
}

// The users of the instruction's flags must all test `from` or its opposite.
static void change_tests(MachineInstruction *instruction, ConditionCode from, ConditionCode to) {
    for (MachineInstruction *at = instruction->next; at && !machine_has(at, SETS_FLAGS);
         at = at->next)
        if (machine_has(at, USES_FLAGS))
            at->condition = at->condition == from ? to : backend.opposite_conditions[to];
}

static bool tests_only(ConditionSet tested, ConditionCode code) {
    return !(tested & ~(1U << code | 1U << backend.opposite_conditions[code]));
}

// addl $1, %eax  ->  incl %eax, which leaves the carry alone.
// addl $128, %eax  ->  subl $-128, %eax, whose number fits a byte.
static void shorten_sum(MachineInstruction *sum, ConditionSet tested, bool may_be_slower) {
    int64_t *number = &sum->operands[1].integer;
    bool is_add = sum->opcode == X86_ADD;
    if (tested & CARRY_TESTS)
        return;
    if (may_be_slower && (*number == 1 || *number == -1)) {
        sum->opcode = is_add == (*number == 1) ? X86_INC : X86_DEC;
        sum->operand_count = 1;
    } else if (*number == -INT8_MIN && sum->operands[0].size > 1) {
        sum->opcode = is_add ? X86_SUB : X86_ADD;
        *number = INT8_MIN;
    }
}

// x < 128 is x <= 127, and x < 1 is x <= 0, for which a register is tested against itself.
static void shorten_comparison(MachineInstruction *compare, ConditionSet tested) {
    Operand *left = &compare->operands[0], *right = &compare->operands[1];
    if (right->integer == 1 || (right->integer == -INT8_MIN && left->size > 1)) {
        bool is_signed = tests_only(tested, CC_L);
        if (!is_signed && !tests_only(tested, CC_B))
            return;
        change_tests(compare, is_signed ? CC_L : CC_B, is_signed ? CC_LE : CC_BE);
        right->integer--;
    }
    if (!right->integer && is_register(left)) {
        compare->opcode = X86_TEST;
        *right = *left;
    }
}

// testl $0x400, (%rdi)  ->  testb $4, 1(%rdi)
// testl $0x400, %edx  ->  btl $10, %edx
static void shorten_test(MachineInstruction *test, ConditionSet tested, bool is_for_size) {
    Operand *bits = &test->operands[0], *mask = &test->operands[1];
    if (tested & ~ZERO_TESTS || mask->integer <= 0 || bits->size == 1)
        return;
    int lowest = __builtin_ctzll(mask->integer), byte = lowest / 8;
    if (mask->integer >> 8 * byte <= UINT8_MAX && byte < bits->size &&
        (!is_register(bits) || (!byte && has_low_byte(bits->real[0]))) &&
        bits->anchor != ANCHOR_GOT) {
        *bits = displaced(*bits, byte, 1);
        mask->integer >>= 8 * byte;
        return;
    }
    bits->size = MIN(bits->size, 4);
    if (is_for_size && is_register(bits) && is_power_of_two(mask->integer)) {
        test->opcode = X86_BT;
        mask->integer = lowest;
        change_tests(test, CC_NE, CC_B);
    }
}

// A write to 32 bits of a register clears the rest, and needs no prefix.
// andq $7, %rax  ->  andl $7, %eax
// andl $255, %eax  ->  movzbl %al, %eax
static void shorten_mask(MachineInstruction *and, ConditionSet tested) {
    Operand *bits = &and->operands[0], *mask = &and->operands[1];
    if (!is_register(bits) || bits->size < 4 || mask->integer < 0)
        return;
    bits->size = 4;
    if (!tested && ((mask->integer == UINT8_MAX && has_low_byte(bits->real[0])) ||
                    mask->integer == UINT16_MAX)) {
        and->opcode = X86_MOVZX;
        *mask = resized(*bits, mask->integer == UINT8_MAX ? 1 : 2);
        mask->role = READ;
        bits->role = WRITE;
    }
}

// movl $0, %eax  ->  xorl %eax, %eax
// movl $-1, %eax  ->  orl $-1, %eax, which waits for the old value.
static void shorten_move(MachineInstruction *move, bool is_for_size) {
    Operand *to = &move->operands[0], *from = &move->operands[1];
    if (is_register(to) && !from->integer) {
        move->opcode = X86_XOR;
        to->size = 4;
        *from = *to;
    } else if (is_register(to) && from->integer == -1 && to->size >= 4 && is_for_size) {
        move->opcode = X86_OR;
    }
}

void shorten_instruction(const MachineFunction *function, const MachineBlock *block,
                         MachineInstruction *at, bool flags_are_live) {
    bool is_for_size = level_of(function->ir) == OPTIMIZE_SIZE;
    if (at->operand_count != 2 || !is_number(&at->operands[1]))
        return;
    if (at->opcode == X86_MOV) {
        if (!flags_are_live)
            shorten_move(at, is_for_size);
        return;
    }
    ConditionSet tested = flags_are_live ? conditions_tested_after(at) : 0;
    switch (at->opcode) {
    case X86_ADD:
    case X86_SUB: shorten_sum(at, tested, is_for_size || !block->loop); break;
    case X86_CMP: shorten_comparison(at, tested); break;
    case X86_TEST: shorten_test(at, tested, is_for_size); break;
    case X86_AND: shorten_mask(at, tested); break;
    default: break;
    }
}
