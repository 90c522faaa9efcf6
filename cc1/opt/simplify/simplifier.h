// What the files of the simplifier share.
//
// A rule is given an instruction whose operands are already as simple as they can be. It returns a
// better value, or 0. It makes new instructions with the make_ functions, which simplify and number
// them at once; so a rule takes one step, and may count on the other rules to take the next.
//
// Rules work on copies of instructions, since making a new one may move the others.
#pragma once

#include "cc1/ir/dominators.h"
#include "cc1/ir/fold.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/conditions.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/intervals.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/costs.h"

// All zeros means that nothing is known.
typedef struct Knowledge {
    uint64_t zeros;    // the bits that are sure to be 0
    uint32_t uses;     // roughly: only to judge what pays
    uint32_t facts;    // the latest that concerns the value
    uint32_t epoch;    // equal for two instructions if they are in one block, with no write between
    uint32_t accessed; // as a base: see loads.c
    uint8_t sign_copies; // how many bits below the sign are sure to equal it
    bool is_visited;
    bool is_sign_extended; // by some user
} Knowledge;

// A test that holds in a block, and in all that it dominates.
typedef struct Fact {
    Test test;
    BlockId block;
    uint32_t earlier; // another about the same value, or 0
} Fact;

typedef struct Simplifier {
    IrFunction *function;
    Arena *scratch;
    Dominators dominators;
    Aliases aliases;
    IrBuilder builder; // stands before the instruction that is being simplified
    Knowledge *knowledge;
    size_t knowledge_room;
    Value *table; // the values that have been computed, by a hash of how
    uint32_t table_size, table_count;
    Fact *facts;
    uint32_t fact_count;
    uint32_t epoch, depth;
    bool has_changed;
} Simplifier;

// ---- simplify.c

void grow_knowledge(Simplifier *simplifier);

static inline Knowledge *knowledge_of(Simplifier *simplifier, Value value) {
    if (UNLIKELY(value >= simplifier->knowledge_room))
        grow_knowledge(simplifier);
    return &simplifier->knowledge[value];
}

static inline Instruction peek(const Simplifier *simplifier, Value value) {
    return *ir_at(simplifier->function, value);
}

static inline Opcode opcode_of(const Simplifier *simplifier, Value value) {
    return ir_opcode(simplifier->function, value);
}

static inline IrType type_of(const Simplifier *simplifier, Value value) {
    return ir_type_of(simplifier->function, value);
}

static inline unsigned width_of(IrType type) {
    return 8 * ir_size(type);
}

static inline bool has_one_use(Simplifier *simplifier, Value value) {
    return knowledge_of(simplifier, value)->uses <= 1;
}

static inline bool is_constant(const Simplifier *simplifier, Value value, int64_t *integer) {
    return ir_is_constant(simplifier->function, value, integer);
}

static inline bool is_number(const Simplifier *simplifier, Value value, int64_t wanted) {
    int64_t integer;
    return is_constant(simplifier, value, &integer) && integer == wanted;
}

// Whether the value is this operation on something and an integer constant.
static inline bool match_immediate(const Simplifier *simplifier, Value value, Opcode opcode,
                                   Value *left, int64_t *right) {
    const Instruction *instruction = ir_at(simplifier->function, value);
    if (instruction->opcode != opcode || !is_constant(simplifier, right_of(instruction), right))
        return false;
    *left = left_of(instruction);
    return true;
}

// Makes an instruction like the model, whose operands are inline.
Value make(Simplifier *simplifier, Instruction model);

Value make_constant(Simplifier *simplifier, IrType type, uint64_t bits);
Value make_unary(Simplifier *simplifier, Opcode opcode, IrType type, Value operand);
Value make_flagged(Simplifier *simplifier, Opcode opcode, Value left, Value right, unsigned flags);
Value make_binary(Simplifier *simplifier, Opcode opcode, Value left, Value right);
Value make_immediate(Simplifier *simplifier, Opcode opcode, Value left, uint64_t right);
Value make_compare(Simplifier *simplifier, Condition condition, Value left, Value right);
Value make_compare_immediate(Simplifier *simplifier, Condition condition, Value left,
                             uint64_t right);
Value make_select(Simplifier *simplifier, Value condition, Value if_true, Value if_false);
Value make_resize(Simplifier *simplifier, Value integer, IrType type, bool is_signed);
Value make_load(Simplifier *simplifier, IrType type, Value address, int64_t offset);
Value make_store(Simplifier *simplifier, Value address, int64_t offset, Value value);

// ---- numbering.c

void begin_numbering(Simplifier *simplifier, size_t instruction_count);

// Whether the value has been computed on every path to here.
bool is_available(const Simplifier *simplifier, Value value);

// The same computation, if it has been made on every path to here; otherwise 0.
Value find_equivalent(Simplifier *simplifier, const Instruction *model);

// As find_equivalent, but notes the value for later if there is none.
Value number_value(Simplifier *simplifier, Value value);

// ---- known_bits.c

// The bits of an integer that may be 1.
uint64_t possible_bits(Simplifier *simplifier, Value value);
unsigned sign_copies(Simplifier *simplifier, Value value);
void learn_bits(Simplifier *simplifier, Value value);

// A value that is no harder to compute, and equal to this one in the wanted bits.
Value for_wanted_bits(Simplifier *simplifier, Value value, uint64_t wanted);

// ---- facts.c

void learn_from_edge(Simplifier *simplifier, BlockId block);
Verdict decide(Simplifier *simplifier, const Test *test);
bool is_never_negative(Simplifier *simplifier, Value value);

Interval known_interval(Simplifier *simplifier, Value value);

// ---- The rules, by file

Value simplify_arithmetic(Simplifier *simplifier, Instruction sum);
Value simplify_division(Simplifier *simplifier, Instruction division);
Value simplify_floating(Simplifier *simplifier, Instruction operation);
Value simplify_bitwise(Simplifier *simplifier, Instruction operation);
Value simplify_shift(Simplifier *simplifier, Instruction shift);
Value simplify_conversion(Simplifier *simplifier, Instruction conversion);
Value simplify_comparison(Simplifier *simplifier, Instruction comparison);
Value simplify_select(Simplifier *simplifier, Instruction choice);
Value simplify_load(Simplifier *simplifier, Value load);
void simplify_store(Simplifier *simplifier, Value value);
Value simplify_copy(Simplifier *simplifier, Instruction copy);
Value simplify_call(Simplifier *simplifier, Value value);
Value simplify_check(Simplifier *simplifier, Value value);
Value simplify_query(Simplifier *simplifier, Instruction query);

// vectors.c, for whatever takes or gives a vector; and lanes.c, for what only moves data.
Value simplify_vector(Simplifier *simplifier, Instruction operation);
Value simplify_movement(Simplifier *simplifier, Instruction operation);
Value make_shuffle(Simplifier *simplifier, IrType lane, Value first, Value second,
                   const uint8_t *order);

Value simplify_floating_comparison(Simplifier *simplifier, Instruction comparison);

// fast_math.c. The second needs MAY_ASSUME_FINITE, and the third a call that library_callee names.
Value simplify_inexactly(Simplifier *simplifier, Instruction operation);
Value compare_finite(Simplifier *simplifier, Instruction comparison);
Value simplify_mathematical_call(Simplifier *simplifier, Instruction call);

// For an OR, XOR or ADD: a rotation, a byte swap or one wide load that does the same.
Value combine_pieces(Simplifier *simplifier, Instruction operation);

// The same, where only the result's low bytes are wanted: as many as the type has.
Value combine_low_bytes(Simplifier *simplifier, Instruction operation, IrType type);

// `x != 0` is x, if that is 1 or 0 already. Branches and choices want the comparison all the same.
Value as_number(Simplifier *simplifier, Value value);

// For an operation on two values that are made alike.
Value factor_operands(Simplifier *simplifier, Instruction operation);

// For the comparison of some arithmetic with a constant.
Value undo_arithmetic(Simplifier *simplifier, Condition condition, Value left, int64_t constant);

// For the AND or OR of two comparisons.
Value merge_comparisons(Simplifier *simplifier, Instruction operation);

// For a call whose result is only tested for zero: a value that is zero in the same cases.
Value cheaper_zero_test(Simplifier *simplifier, Value value);

// ---- constant_data.c

Value load_constant_data(Simplifier *simplifier, IrType type, Value address);

// The text of a constant string, without its terminator. False if it is not known.
bool read_constant_string(Simplifier *simplifier, Value address, Text *string);
