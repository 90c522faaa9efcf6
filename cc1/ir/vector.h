// Vectors: several numbers in one value, which an instruction works on all at once.
//
// A vector's type says only how many bits it has. Each operation says which lanes it divides them
// into, so a cast from one vector of C to another is no instruction at all:
//
//     v4si f(v4si a, v4si b) {              %3 = v128 compare_lanes i32 less %1, %2
//         v4si less = a < b;                %4 = v128 and i32 %1, %3
//         return (v4si)((v8hi)(a & less)    %5 = v128 shift_left i16 %4, i32:2
//                       << 2);
//     }
//
// Any function may use any of the types and operations. cc1/opt/legalize rewrites those that its
// processor lacks.
#pragma once

#include "cc1/ir/build.h"

// In the order of an IR_SHUFFLE: the lane may hold anything.
enum { ANY_LANE = UINT8_MAX };

static inline bool ir_is_lane(IrType type) {
    return ir_is_integer(type) || type == IR_F32 || type == IR_F64;
}

static inline unsigned lane_count(IrType vector, IrType lane) {
    return ir_size(vector) / ir_size(lane);
}

static inline IrType half_of_vector(IrType vector) {
    return ir_vector_of_size(ir_size(vector) / 2);
}

// The integer type of a lane's size.
static inline IrType integer_lane(IrType lane) {
    return ir_integer_of_size(ir_size(lane));
}

static inline uint64_t lane_sign_bit(IrType lane) {
    return (uint64_t)1 << (8 * ir_size(lane) - 1);
}

// The size of the largest vector that the function has, or once had; 0 if there is none.
unsigned ir_largest_vector(const IrFunction *function);

// ---- Constants

// A copy that lasts for ever. Equal bytes get the same one, so they can be compared by address.
const uint8_t *ir_lasting_bytes(const uint8_t *bytes, unsigned size);

Value ir_vector_constant(IrFunction *function, IrType type, const uint8_t *bytes);
Value ir_uniform_constant(IrFunction *function, IrType type, IrType lane, uint64_t bits);

// Of a vector, an integer, F32 or F64.
static inline Value ir_zero(IrFunction *function, IrType type) {
    return ir_is_vector(type) ? ir_uniform_constant(function, type, IR_I8, 0)
                              : ir_constant(function, type, 0);
}

// The bytes of a vector constant, or of an IR_COPY of one. NULL for any other value.
const uint8_t *ir_known_bytes(const IrFunction *function, Value value);

// Whether the value is a vector constant whose lanes are all equal, and if so to what.
bool ir_is_uniform_constant(const IrFunction *function, Value value, IrType lane, uint64_t *bits);

// Whether it is a vector constant that holds no other byte than this.
bool ir_is_filled_with(const IrFunction *function, Value value, uint8_t byte);

uint64_t read_lane(const uint8_t *bytes, IrType lane, unsigned index);
void write_lane(uint8_t *bytes, IrType lane, unsigned index, uint64_t bits);

// ---- Building, with folding. opcodes.def says what each operation takes.

// An instruction like the model, or the value that it is known to give.
Value build_vector_operation(IrBuilder *builder, Instruction model);

// Arithmetic or a shift. `right` is 0 for an operation that has one operand.
Value build_lanes(IrBuilder *builder, Opcode opcode, IrType lane, Value left, Value right);
// The same, with one number as every lane's right operand.
Value build_lanes_immediate(IrBuilder *builder, Opcode opcode, IrType lane, Value left,
                            uint64_t right);

Value build_lane_comparison(IrBuilder *builder, Condition condition, IrType lane, Value left,
                            Value right);
Value build_lane_choice(IrBuilder *builder, IrType lane, Value mask, Value if_true, Value if_false);
Value build_lane_conversion(IrBuilder *builder, IrType to, IrType from, bool is_unsigned,
                            Value vector);
Value build_lane_shuffle(IrBuilder *builder, IrType lane, Value first, Value second,
                         const uint8_t *order);
// As IR_PERMUTE, from two vectors laid end to end.
Value build_double_permutation(IrBuilder *builder, IrType lane, Value first, Value second,
                               Value indexes);
Value build_reduction(IrBuilder *builder, Opcode combiner, IrType lane, Value vector);

Value build_broadcast(IrBuilder *builder, IrType type, Value scalar);
Value build_extract(IrBuilder *builder, Value vector, unsigned offset, IrType part_type);
Value build_insert(IrBuilder *builder, Value vector, unsigned offset, Value part);
Value build_concatenation(IrBuilder *builder, Value low, Value high);

// The I32 that can stand for a vector of shift counts because they are all equal, or 0.
Value build_common_count(IrBuilder *builder, IrType lane, Value counts);

// Half number 0 or 1.
Value build_half(IrBuilder *builder, Value vector, unsigned which);

// The start of the vector, or a larger one that starts with it and goes on with anything.
Value build_vector_resize(IrBuilder *builder, Value vector, IrType type);

// ---- lanes.c

// What the operation gives in one lane, computed by scalar instructions.
Value build_one_lane(IrBuilder *builder, const Instruction *operation, unsigned index);

// What an instruction on vectors gives, if that is a constant or a value that exists; otherwise 0.
Value ir_fold_vector(IrFunction *function, const Instruction *operation);
