// A rule that is no simple offset is a DWARF expression: a program for a small stack machine.
// Signal frames, PLT entries and functions that realign the stack have them.
#include "lib/runtime/unwind/frame.h"
#include "lib/runtime/unwind/read.h"

enum {
    OP_ADDR = 0x03,
    OP_DEREF = 0x06,
    OP_CONST1U = 0x08, // then signed, and so on for 2, 4 and 8 bytes
    OP_CONST8S = 0x0f,
    OP_CONSTU,
    OP_CONSTS,
    OP_DUP,
    OP_DROP,
    OP_OVER,
    OP_PICK,
    OP_SWAP,
    OP_ROT,
    OP_ABS = 0x19,
    OP_AND,
    OP_DIV,
    OP_MINUS,
    OP_MOD,
    OP_MUL,
    OP_NEG,
    OP_NOT,
    OP_OR,
    OP_PLUS,
    OP_PLUS_UCONST,
    OP_SHL,
    OP_SHR,
    OP_SHRA,
    OP_XOR,
    OP_BRA,
    OP_EQ,
    OP_GE,
    OP_GT,
    OP_LE,
    OP_LT,
    OP_NE,
    OP_SKIP,
    OP_LIT0,
    OP_LIT31 = 0x4f,
    OP_BREG0 = 0x70,
    OP_BREG31 = 0x8f,
    OP_BREGX = 0x92,
    OP_DEREF_SIZE = 0x94,
    OP_NOP = 0x96,
};

enum { STACK_SIZE = 32 };

typedef struct Evaluator {
    const Frame *frame;
    const uint8_t *cursor;
    uint64_t stack[STACK_SIZE];
    size_t depth;
    bool has_failed;
} Evaluator;

static uint64_t fail(Evaluator *evaluator) {
    evaluator->has_failed = true;
    return 0;
}

static void push(Evaluator *evaluator, uint64_t value) {
    if (evaluator->depth < STACK_SIZE)
        evaluator->stack[evaluator->depth++] = value;
    else
        fail(evaluator);
}

static uint64_t peek(Evaluator *evaluator, size_t below_top) {
    return below_top < evaluator->depth ? evaluator->stack[evaluator->depth - 1 - below_top]
                                        : fail(evaluator);
}

static uint64_t pop(Evaluator *evaluator) {
    return evaluator->depth ? evaluator->stack[--evaluator->depth] : fail(evaluator);
}

// Moves the top value down, past `count` others.
static void bury(Evaluator *evaluator, size_t count) {
    if (count >= evaluator->depth) {
        fail(evaluator);
        return;
    }
    uint64_t *slot = &evaluator->stack[evaluator->depth - 1], top = *slot;
    for (; count; count--, slot--)
        *slot = slot[-1];
    *slot = top;
}

static uint64_t register_plus_offset(Evaluator *evaluator, uint64_t number) {
    int64_t offset = read_sleb128(&evaluator->cursor);
    return number < REGISTER_COUNT ? evaluator->frame->registers[number] + offset : fail(evaluator);
}

static uint64_t dereference(Evaluator *evaluator, size_t size) {
    return evaluator->depth && size <= 8 ? load_from(pop(evaluator), size) : fail(evaluator);
}

static uint64_t binary_result(Evaluator *evaluator, uint8_t opcode) {
    uint64_t right = pop(evaluator), left = pop(evaluator);
    int64_t signed_right = right, signed_left = left;
    switch (opcode) {
    case OP_AND: return left & right;
    case OP_OR: return left | right;
    case OP_XOR: return left ^ right;
    case OP_PLUS: return left + right;
    case OP_MINUS: return left - right;
    case OP_MUL: return left * right;
    case OP_DIV: return right ? (uint64_t)(signed_left / signed_right) : fail(evaluator);
    case OP_MOD: return right ? left % right : fail(evaluator);
    case OP_SHL: return right < 64 ? left << right : 0;
    case OP_SHR: return right < 64 ? left >> right : 0;
    case OP_SHRA: return signed_left >> (right < 64 ? right : 63);
    case OP_EQ: return left == right;
    case OP_NE: return left != right;
    case OP_GE: return signed_left >= signed_right;
    case OP_GT: return signed_left > signed_right;
    case OP_LE: return signed_left <= signed_right;
    case OP_LT: return signed_left < signed_right;
    default: return fail(evaluator);
    }
}

// For the operations that end by pushing one value.
static uint64_t result_of(Evaluator *evaluator, uint8_t opcode) {
    const uint8_t **cursor = &evaluator->cursor;
    if (opcode >= OP_LIT0 && opcode <= OP_LIT31)
        return opcode - OP_LIT0;
    if (opcode >= OP_BREG0 && opcode <= OP_BREG31)
        return register_plus_offset(evaluator, opcode - OP_BREG0);
    if (opcode >= OP_CONST1U && opcode <= OP_CONST8S) {
        size_t size = 1U << (opcode - OP_CONST1U) / 2;
        return opcode & 1 ? (uint64_t)read_signed(cursor, size) : read_unsigned(cursor, size);
    }
    switch (opcode) {
    case OP_ADDR: return read_unsigned(cursor, 8);
    case OP_CONSTU: return read_uleb128(cursor);
    case OP_CONSTS: return read_sleb128(cursor);
    case OP_BREGX: return register_plus_offset(evaluator, read_uleb128(cursor));
    case OP_DUP: return peek(evaluator, 0);
    case OP_OVER: return peek(evaluator, 1);
    case OP_PICK: return peek(evaluator, read_byte(cursor));
    case OP_DEREF: return dereference(evaluator, 8);
    case OP_DEREF_SIZE: return dereference(evaluator, read_byte(cursor));
    case OP_ABS: return magnitude_of((int64_t)pop(evaluator));
    case OP_NEG: return -pop(evaluator);
    case OP_NOT: return ~pop(evaluator);
    case OP_PLUS_UCONST: return pop(evaluator) + read_uleb128(cursor);
    default: return binary_result(evaluator, opcode);
    }
}

static void branch(Evaluator *evaluator, bool is_taken) {
    int64_t distance = read_signed(&evaluator->cursor, 2);
    if (is_taken)
        evaluator->cursor += distance;
}

bool __mini_evaluate(const uint8_t *expression, const Frame *frame, const uint64_t *initial,
                     uint64_t *result) {
    size_t length = read_uleb128(&expression);
    Evaluator evaluator = {frame, .cursor = expression};
    if (initial)
        push(&evaluator, *initial);
    while (evaluator.cursor < expression + length && !evaluator.has_failed) {
        uint8_t opcode = read_byte(&evaluator.cursor);
        switch (opcode) {
        case OP_NOP: break;
        case OP_DROP: pop(&evaluator); break;
        case OP_SWAP: bury(&evaluator, 1); break;
        case OP_ROT: bury(&evaluator, 2); break;
        case OP_SKIP: branch(&evaluator, true); break;
        case OP_BRA: branch(&evaluator, pop(&evaluator)); break;
        default: push(&evaluator, result_of(&evaluator, opcode));
        }
    }
    *result = pop(&evaluator);
    return !evaluator.has_failed;
}
