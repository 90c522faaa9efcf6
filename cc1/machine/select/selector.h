// The parts of instruction selection that every back end shares. walk.c explains the method.
#pragma once

#include "cc1/machine/machine.h"

typedef struct ValueState {
    uint32_t home;  // its virtual register, or its slot if no register can hold it; 0 until it is
                    // asked for
    uint32_t uses;  // in the IR
    uint32_t epoch; // counts the writes to memory before it: a load may move while this holds
    uint32_t second_home; // a register of another class, which the back end may give it; or 0
    bool is_in_slot;
    bool is_zero_extended;      // by some user
    uint8_t sign_extended_size; // the most bytes that a user extends it to, or 0
    uint8_t extension; // what its users want above it in the register, in the back end's own code
} ValueState;

typedef struct Selector Selector;

// The small steps from which phis, switches and asm statements are built. Only those go through
// this record: a back end's own files call one another directly.
typedef struct SelectionSteps {
    // The value in whose register this one lives: itself, unless it is a conversion that changes no
    // bit.
    Value (*holder_of)(const Selector *selector, Value value);
    Operand (*use_register)(Selector *selector, Value value);
    Operand (*use_address)(Selector *selector, Value value, unsigned size); // the memory there
    void (*move_value)(Selector *selector, Operand to, Value value);
    void (*emit_move)(Selector *selector, Operand to, Operand from);

    // These compare signed numbers, and both ends are within the range.
    void (*branch_if_within)(Selector *selector, Operand value, int64_t low, int64_t high,
                             MachineBlock *target);
    void (*branch_if_at_least)(Selector *selector, Operand value, int64_t low,
                               MachineBlock *target);
    // The first entry is for `low`. `otherwise` is NULL if the value is sure to be in the table.
    void (*jump_through_table)(Selector *selector, Operand value, int64_t low, JumpTable *table,
                               MachineBlock *otherwise);
} SelectionSteps;

struct Selector {
    IrFunction *ir;
    MachineFunction *machine;
    const SelectionSteps *steps;
    ValueState *values;
    uint32_t *edge_indexes; // by block: its place among its successor's predecessors, plus 1
    bool optimizing;

    BlockId *order; // the reachable blocks, each after all that it dominates
    uint32_t block_count, blocks_begun;

    Value root; // the instruction being selected
    BlockId ir_block;
    MachineBlock *block;
    MachineInstruction *cursor; // new instructions go before this one
    uint32_t position;

    struct Entry *entry; // see calls.h
};

static inline const Instruction *definition(const Selector *selector, Value value) {
    return ir_at(selector->ir, value);
}

static inline IrType type_of(const Selector *selector, Value value) {
    return definition(selector, value)->type;
}

static inline bool is_needed(const Selector *selector, Value value) {
    return selector->values[value].home;
}

// Whether the value is computed in this block, by that opcode, for one user only.
static inline bool is_private(const Selector *selector, Value value, Opcode opcode) {
    const Instruction *instruction = definition(selector, value);
    return instruction->opcode == opcode && instruction->block == selector->ir_block &&
           selector->values[value].uses == 1;
}

// Whether it is the result of this block that says if a sum, difference or product overflowed.
static inline bool is_nearby_overflow(const Selector *selector, const Instruction *result) {
    if (result->opcode != IR_RESULT || result->block != selector->ir_block)
        return false;
    Opcode opcode = definition(selector, producer_of(result))->opcode;
    return opcode == IR_ADD_OVERFLOW || opcode == IR_SUBTRACT_OVERFLOW ||
           opcode == IR_MULTIPLY_OVERFLOW;
}

static inline MachineBlock *successor(const Selector *selector, uint32_t index) {
    BlockId target = ir_block(selector->ir, selector->ir_block)->successors[index];
    return selector->machine->blocks_by_ir[target];
}

// Narrow integers are moved about in 32 bits, whose upper part means nothing.
static inline unsigned register_size(IrType type) {
    return MAX(ir_size(type), 4);
}

// Those that it is or may become; none if it is not a register.
static inline RegisterSet registers_of(const Selector *selector, Operand operand) {
    Register name = operand.name[0];
    if (operand.kind != OPERAND_REGISTER)
        return 0;
    return is_virtual(name) ? selector->machine->registers.items[name].allowed : REGISTER_BIT(name);
}

// ---- walk.c

// Makes the blocks, and chooses the shape of the frame. Unless this is -O0, the function's blocks
// have their predecessors, loops and frequencies, and no edge is critical.
Selector begin_selection(MachineFunction *machine, const SelectionSteps *steps);

// The next instruction that the back end must select, with the cursor ready for it; 0 at the end.
Value next_to_select(Selector *selector);

// The IR_RESULT that follows an instruction and has this index, if it is needed; otherwise 0.
Value needed_result(const Selector *selector, Value value, uint32_t index);

// ---- emit.c

MachineInstruction *emit_instruction(Selector *selector, MachineInstruction *instruction);
MachineInstruction *emit0(Selector *selector, MachineOpcode opcode);
MachineInstruction *emit1(Selector *selector, MachineOpcode opcode, Operand operand);
MachineInstruction *emit2(Selector *selector, MachineOpcode opcode, Operand first, Operand second);
MachineInstruction *emit3(Selector *selector, MachineOpcode opcode, Operand first, Operand second,
                          Operand third);
MachineInstruction *emit4(Selector *selector, MachineOpcode opcode, Operand first, Operand second,
                          Operand third, Operand fourth);
MachineInstruction *emit_jump(Selector *selector, MachineBlock *target);
void continue_in(Selector *selector, MachineBlock *block);
Operand new_register(Selector *selector, IrType type);
// Asks for the value's register, and so makes the value needed.
Operand result_register(Selector *selector, Value value);
// Between registers of one class.
void emit_copy(Selector *selector, Operand to, Operand from);
Operand pooled(const Instruction *constant); // where it lies in memory
bool is_zero_constant(const Instruction *constant);

static inline Operand new_word(Selector *selector) {
    return new_register(selector, target_costs->word_type);
}

// ---- folding.c

// Whether computing it again here costs no more than it did where it stands.
bool is_nearby(const Selector *selector, const Instruction *instruction);
bool is_worth_folding(const Selector *selector, Value value); // of a sum, into an address
Value without_count_mask(const Selector *selector, Value count, int64_t mask); // of a shift
// Whether the register of an I32 is zero in its upper half, on a processor that clears that half
// whenever it writes the lower.
bool is_zero_extended(const Selector *selector, Value value);

// ---- bans.c

// The name of the registers that the type needs, if the function must leave them alone; or NULL.
typedef const char *RegisterBan(const IrFunction *function, IrType type);
// Reports the first value that needs them. `reason` names the options that can forbid them.
void check_register_kinds(const Selector *selector, RegisterBan *forbidden_registers,
                          const char *reason);

// ---- For the walk

void select_phi_copies(Selector *selector);
void select_switch(Selector *selector, Value value);
void select_indirect_jump(Selector *selector, Value value);
