// A rule that is no simple offset is a DWARF expression: a program for a small stack machine.
// Signal frames, PLT entries and functions that realign the stack have them.
#include "lib/runtime/unwind/frame.h"
#include "lib/runtime/unwind/read.h"

enum { STACK_SIZE = 32, WORD = sizeof(uintptr_t), WORD_BITS = 8 * WORD };

typedef struct Evaluator {
    const Frame *frame;
    const uint8_t *cursor;
    uintptr_t stack[STACK_SIZE];
    size_t depth;
    bool has_failed;
} Evaluator;

static uintptr_t fail(Evaluator *evaluator) {
    evaluator->has_failed = true;
    return 0;
}

static void push(Evaluator *evaluator, uintptr_t value) {
    if (evaluator->depth < STACK_SIZE)
        evaluator->stack[evaluator->depth++] = value;
    else
        fail(evaluator);
}

static uintptr_t peek(Evaluator *evaluator, size_t below_top) {
    return below_top < evaluator->depth ? evaluator->stack[evaluator->depth - 1 - below_top]
                                        : fail(evaluator);
}

static uintptr_t pop(Evaluator *evaluator) {
    return evaluator->depth ? evaluator->stack[--evaluator->depth] : fail(evaluator);
}

// Moves the top value down, past `count` others.
static void bury(Evaluator *evaluator, size_t count) {
    if (count >= evaluator->depth) {
        fail(evaluator);
        return;
    }
    uintptr_t *slot = &evaluator->stack[evaluator->depth - 1], top = *slot;
    for (; count; count--, slot--)
        *slot = slot[-1];
    *slot = top;
}

static uintptr_t register_plus_offset(Evaluator *evaluator, uintptr_t number) {
    intptr_t offset = read_sleb128(&evaluator->cursor);
    return number < REGISTER_COUNT ? evaluator->frame->registers[number] + offset : fail(evaluator);
}

static uintptr_t dereference(Evaluator *evaluator, size_t size) {
    return evaluator->depth && size <= WORD ? load_from(pop(evaluator), size) : fail(evaluator);
}

static uintptr_t binary_result(Evaluator *evaluator, uint8_t opcode) {
    uintptr_t right = pop(evaluator), left = pop(evaluator);
    intptr_t signed_right = right, signed_left = left;
    switch (opcode) {
    case DW_OP_and: return left & right;
    case DW_OP_or: return left | right;
    case DW_OP_xor: return left ^ right;
    case DW_OP_plus: return left + right;
    case DW_OP_minus: return left - right;
    case DW_OP_mul: return left * right;
    case DW_OP_div: return right ? (uintptr_t)(signed_left / signed_right) : fail(evaluator);
    case DW_OP_mod: return right ? left % right : fail(evaluator);
    case DW_OP_shl: return right < WORD_BITS ? left << right : 0;
    case DW_OP_shr: return right < WORD_BITS ? left >> right : 0;
    case DW_OP_shra: return signed_left >> (right < WORD_BITS ? right : WORD_BITS - 1);
    case DW_OP_eq: return left == right;
    case DW_OP_ne: return left != right;
    case DW_OP_ge: return signed_left >= signed_right;
    case DW_OP_gt: return signed_left > signed_right;
    case DW_OP_le: return signed_left <= signed_right;
    case DW_OP_lt: return signed_left < signed_right;
    default: return fail(evaluator);
    }
}

// For the operations that end by pushing one value.
static uintptr_t result_of(Evaluator *evaluator, uint8_t opcode) {
    const uint8_t **cursor = &evaluator->cursor;
    if (opcode >= DW_OP_lit0 && opcode <= DW_OP_lit31)
        return opcode - DW_OP_lit0;
    if (opcode >= DW_OP_breg0 && opcode <= DW_OP_breg31)
        return register_plus_offset(evaluator, opcode - DW_OP_breg0);
    if (opcode >= DW_OP_const1u && opcode <= DW_OP_const8s) {
        // They go unsigned then signed, for 1, 2, 4 and 8 bytes.
        size_t size = 1U << (opcode - DW_OP_const1u) / 2;
        return opcode & 1 ? (uintptr_t)read_signed(cursor, size) : read_unsigned(cursor, size);
    }
    switch (opcode) {
    case DW_OP_addr: return read_unsigned(cursor, WORD);
    case DW_OP_constu: return read_uleb128(cursor);
    case DW_OP_consts: return read_sleb128(cursor);
    case DW_OP_bregx: return register_plus_offset(evaluator, read_uleb128(cursor));
    case DW_OP_dup: return peek(evaluator, 0);
    case DW_OP_over: return peek(evaluator, 1);
    case DW_OP_pick: return peek(evaluator, read_byte(cursor));
    case DW_OP_deref: return dereference(evaluator, WORD);
    case DW_OP_deref_size: return dereference(evaluator, read_byte(cursor));
    case DW_OP_abs: return magnitude_of((intptr_t)pop(evaluator));
    case DW_OP_neg: return -pop(evaluator);
    case DW_OP_not: return ~pop(evaluator);
    case DW_OP_plus_uconst: return pop(evaluator) + read_uleb128(cursor);
    default: return binary_result(evaluator, opcode);
    }
}

static void branch(Evaluator *evaluator, bool is_taken) {
    intptr_t distance = read_signed(&evaluator->cursor, 2);
    if (is_taken)
        evaluator->cursor += distance;
}

bool __mini_evaluate(const uint8_t *expression, const Frame *frame, const uintptr_t *initial,
                     uintptr_t *result) {
    size_t length = read_uleb128(&expression);
    Evaluator evaluator = {frame, .cursor = expression};
    if (initial)
        push(&evaluator, *initial);
    while (evaluator.cursor < expression + length && !evaluator.has_failed) {
        uint8_t opcode = read_byte(&evaluator.cursor);
        switch (opcode) {
        case DW_OP_nop: break;
        case DW_OP_drop: pop(&evaluator); break;
        case DW_OP_swap: bury(&evaluator, 1); break;
        case DW_OP_rot: bury(&evaluator, 2); break;
        case DW_OP_skip: branch(&evaluator, true); break;
        case DW_OP_bra: branch(&evaluator, pop(&evaluator)); break;
        default: push(&evaluator, result_of(&evaluator, opcode));
        }
    }
    *result = pop(&evaluator);
    return !evaluator.has_failed;
}
