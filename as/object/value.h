// The value of an expression. An assembler seldom knows addresses, so a value is kept in the form
//
//     plus - minus + number
//
// where either symbol may be absent. That is as much as a relocation can express. Anything more
// involved, such as (end - start) / 4 before `end` is known, becomes an unnamed symbol that stands
// for the calculation and is worked out after layout.
#pragma once

#include "lib/base/common.h"

typedef struct Assembler Assembler;
typedef struct Symbol Symbol;

// A modifier, such as the PLT of printf@PLT, asks for a kind of relocation. It is kept as the
// number of the first type that has that word in the machine's table, and 0 is none.
typedef struct Value {
    Symbol *plus, *minus;
    int64_t number;
    uint8_t modifier;
    bool is_mask;      // made with ~, so its leading ones need not fit: `andb $~0x80, %al`
    bool is_huge;      // it comes of a number of 2^63 or more, so its sign is not to be trusted
    bool is_indirect;  // evaluation has met an indirect function: see value.c
    uint8_t registers; // under an OperandGrammar, a bit for each register that is part of it
} Value;

typedef enum Operator {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_OR_NOT,
    OPERATOR_XOR,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_OR_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_OR_EQUAL,
    OPERATOR_LOGICAL_AND,
    OPERATOR_LOGICAL_OR,
    OPERATOR_COUNT
} Operator;

// The meaning of a symbol that is defined by a calculation.
typedef struct Equation {
    Operator operation;
    Value left, right;
    const char *at;
    uint64_t evaluation; // the one that `result` belongs to
    Value result;
    bool is_busy; // being worked out, so meeting it again means a cycle
} Equation;

static inline bool value_is_constant(const Value *value) {
    return !value->plus && !value->minus;
}

// Whether the value can be written now, with no fixup.
static inline bool is_literal(const Value *value) {
    return value_is_constant(value) && !value->modifier;
}

// Whether a number can be stored in `size` bytes, read as either signed or unsigned.
static inline bool number_fits(int64_t number, unsigned size, bool is_mask) {
    if (size >= sizeof number)
        return true;
    int64_t limit = (int64_t)1 << 8 * size;
    return number < limit && number >= (is_mask ? -limit : -limit / 2);
}

// The low `size` bytes of a number, from 1 to 8, read as signed.
static inline int64_t sign_extended(uint64_t number, unsigned size) {
    unsigned unused_bits = 64 - 8 * size;
    return (int64_t)(number << unused_bits) >> unused_bits;
}

// LEB128 stores seven bits in a byte.
static inline unsigned uleb128_size(uint64_t number) {
    unsigned bits = 64 - __builtin_clzll(number | 1);
    return (bits + 6) / 7;
}

static inline unsigned sleb128_size(int64_t number) {
    uint64_t magnitude = number < 0 ? ~number : number;
    return uleb128_size(magnitude << 1); // with one more bit for the sign
}

// Applies an operator as far as is possible now. A mistake rejects the statement.
Value value_combine(Assembler *as, Operator operation, Value left, Value right, const char *at);

// Replaces symbols by what they are defined as, and differences of labels by their distance where
// that is known. Returns NULL, or a sentence that says why it cannot be done.
const char *value_evaluate(Assembler *as, Value *value);

// Gives a symbol its meaning: a number if that is known, and otherwise an equation.
void symbol_assign(Assembler *as, Symbol *symbol, Value value);

// Turns the value into a plain number if it can be known yet; otherwise leaves it alone.
bool value_try_constant(Assembler *as, Value *value);
