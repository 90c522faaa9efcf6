// What the files of instruction selection share.
//
// Selection goes backwards, meeting every use of a value before its definition. A user either asks
// for an operand's register or folds the operand's instruction into its own, as an address, a
// memory operand or a comparison. A value whose register nobody asked for is never computed.
#pragma once

#include "cc1/x86/machine.h"

typedef struct ValueState {
    uint32_t home;  // its virtual register, or its slot if it is an F80; 0 until it is asked for
    uint32_t uses;  // in the IR
    uint32_t epoch; // counts the writes to memory before it: a load may move while this holds
} ValueState;

// How many registers and bytes of stack the arguments so far have taken. Microsoft's convention
// gives every argument eight bytes of stack, even one that is in a register, so there `stack` says
// all.
typedef struct ArgumentSpace {
    Convention convention;
    unsigned integer_registers, sse_registers;
    uint64_t stack;
} ArgumentSpace;

typedef struct Selector {
    IrFunction *ir;
    MachineFunction *machine;
    ValueState *values;
    uint32_t *edge_indexes; // by block: its place among its successor's predecessors, plus 1
    bool optimizing;

    Value root; // the instruction being selected
    BlockId ir_block;
    MachineBlock *block;
    MachineInstruction *cursor; // new instructions go before this one
    uint32_t position;

    MachineBlock *exit;       // made by the first return
    ArgumentSpace parameters; // all the named ones, for va_start
    Operand *arrivals;        // where each of them is on entry
    SlotId register_save_area;
    bool needs_shadow_space; // stands in for that area in Microsoft's convention
} Selector;

static inline bool may_use_sse(const Selector *selector) {
    return settings_have(selector->ir->settings, FEATURE_SSE);
}

// The outcome of a comparison, in the flags. Equality of floating values needs the parity flag too.
typedef struct Outcome {
    ConditionCode code;
    enum { PARITY_IGNORED, AND_NO_PARITY, OR_PARITY } parity;
} Outcome;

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

static inline MachineBlock *successor(const Selector *selector, uint32_t index) {
    BlockId target = ir_block(selector->ir, selector->ir_block)->successors[index];
    return selector->machine->blocks_by_ir[target];
}

static inline bool is_sse(IrType type) {
    return type == IR_F32 || type == IR_F64 || type == IR_F128 || type == IR_V128;
}

// Narrow integers are moved about in 32 bits, whose upper part means nothing.
static inline unsigned register_size(IrType type) {
    return MAX(ir_size(type), 4);
}

// emit.c
MachineInstruction *emit_instruction(Selector *selector, MachineInstruction *instruction);
MachineInstruction *emit0(Selector *selector, X86Opcode opcode);
MachineInstruction *emit1(Selector *selector, X86Opcode opcode, Operand operand);
MachineInstruction *emit2(Selector *selector, X86Opcode opcode, Operand first, Operand second);
MachineInstruction *emit3(Selector *selector, X86Opcode opcode, Operand first, Operand second,
                          Operand third);
// Between a register and a register, memory or an immediate, in either direction.
void emit_move(Selector *selector, Operand to, Operand from);
void emit_jump_if(Selector *selector, ConditionCode code, MachineBlock *target);
void continue_in(Selector *selector, MachineBlock *block);
Operand new_register(Selector *selector, IrType type);

// operands.c: each gives a value in one of the forms that its name allows.
Operand result_register(Selector *selector, Value value);
Operand use_register(Selector *selector, Value value);
Operand use_register_or_immediate(Selector *selector, Value value);
Operand use_register_or_memory(Selector *selector, Value value);
Operand use_any(Selector *selector, Value value);
// The value in whose register this one lives: itself, unless it is a conversion that changes no
// bit.
Value holder_of(const Selector *selector, Value value);
bool is_immediate(const Selector *selector, Value value);
bool is_foldable_load(const Selector *selector, Value value);
void move_value(Selector *selector, Operand to, Value value);
// The result's register, holding `first`, for an instruction that overwrites its first operand.
Operand start_from(Selector *selector, Value result, Value first);
// Puts first the operand of a commutative instruction that is best overwritten.
void order_operands(const Selector *selector, Value *first, Value *second);
// The IR_RESULT that follows an instruction and has this index, if it is needed; otherwise 0.
Value needed_result(const Selector *selector, Value value, uint32_t index);

// addresses.c
Operand use_address(Selector *selector, Value value, unsigned size);
void load_symbol_address(Selector *selector, Operand to, IrSymbol *symbol);
bool select_as_address(Selector *selector, Value sum);

// The rest select one kind of instruction each.
void select_integer(Selector *selector, Value value);
void select_integer_conversion(Selector *selector, Value value);
void select_sse(Selector *selector, Value value);
void select_x87(Selector *selector, Value value);
void x87_push(Selector *selector, Value value);
void x87_pop(Selector *selector, Value result); // 0 discards it
void select_compare(Selector *selector, Value value);
void select_choice(Selector *selector, Value value);
void select_branch(Selector *selector, Value value);
void select_switch(Selector *selector, Value value);
void select_indirect_jump(Selector *selector, Value value);
void select_phi_copies(Selector *selector);
void select_load(Selector *selector, Value value);
void select_store(Selector *selector, const Instruction *store);
void select_prefetch(Selector *selector, Value value);
void select_copy_memory(Selector *selector, Value value);
void select_atomic(Selector *selector, Value value);
void select_zero_memory(Selector *selector, Value value);
void copy_memory(Selector *selector, Operand to, Operand from, uint64_t size);
void select_stack_operation(Selector *selector, Value value);
void select_asm(Selector *selector, Value value);
void select_call(Selector *selector, Value value);
bool is_tail_call(const Selector *selector, Value value);
void select_return(Selector *selector, Value value);
void select_va_start(Selector *selector, Value value);
void place_parameters(Selector *selector);
void select_entry(Selector *selector);

// The register that the next argument takes; if none, its offset in the stack area goes to *offset.
Register place_argument(ArgumentSpace *space, IrType type, IrBlockArgument block, uint64_t *offset);

// Reports arguments that take too much of the stack.
void check_argument_space(const Selector *selector, const ArgumentSpace *space);

// The register of a result, given the type of the one before it or IR_VOID.
Register returned_in(IrType type, IrType earlier);
