// A function as the processor's instructions, between selection and printing.
//
// Selection writes instructions on virtual registers, with as many as it likes. Where the machine
// insists on a register, as a division, a call or an asm statement may, the instruction names the
// real one and copies carry values in and out. A real register is never live between blocks,
// except for the result on its way to the function's one return. Allocation leaves the names
// alone and fills in `real` beside each, so that its work can be checked afterwards.
#pragma once

#include "cc1/machine/backend.h"

typedef enum OperandKind {
    OPERAND_REGISTER,
    OPERAND_SPILLED,   // a virtual register, at its home in `slot`
    OPERAND_IMMEDIATE, // `integer`, plus `symbol` if the anchor says so
    OPERAND_MEMORY,    // anchor + base + index * scale + `integer`
    OPERAND_BLOCK,
    OPERAND_FUNCTION, // `symbol`, as the target of a call
} OperandKind;

// The part of an address that is not known until the frame is laid out or the program is linked.
typedef enum Anchor {
    ANCHOR_NONE,
    ANCHOR_SLOT,
    ANCHOR_INCOMING,       // the arguments that the caller put on the stack
    ANCHOR_ABOVE_OUTGOING, // the end of the room at the top of the stack for passing arguments
    ANCHOR_SYMBOL,         // reached from the code if there is no base or index
    ANCHOR_GOT,            // the entry that holds the symbol's address
    ANCHOR_GOT_TLS,        // the entry that holds its offset from the thread pointer
    ANCHOR_TLS,            // its offset from the thread pointer
    ANCHOR_THREAD,         // the thread pointer
    ANCHOR_FROM_GOT,       // the symbol's distance from the global offset table
} Anchor;

enum {
    FRAME_ANCHORS = 1 << ANCHOR_SLOT | 1 << ANCHOR_INCOMING | 1 << ANCHOR_ABOVE_OUTGOING,
    SYMBOL_ANCHORS = 1 << ANCHOR_SYMBOL | 1 << ANCHOR_GOT | 1 << ANCHOR_GOT_TLS | 1 << ANCHOR_TLS |
                     1 << ANCHOR_FROM_GOT,
};

enum { BASE, INDEX };

// The bytes of an F80 that are not padding.
enum { F80_SIZE = 10 };

typedef struct MachineBlock MachineBlock;

typedef struct Operand {
    uint8_t kind;   // an OperandKind
    uint8_t size;   // in bytes
    uint8_t role;   // READ for memory, whose registers are only read
    uint8_t anchor; // an Anchor
    uint8_t scale;
    uint8_t real[2];
    bool is_unchanging : 1; // an argument on the stack that nothing overwrites
    uint8_t space : 2;      // of memory: an AddressSpace
    Register name[2];       // a register operand has only the first
    int64_t integer;
    union {
        IrSymbol *symbol;
        SlotId slot;
        MachineBlock *block;
    };
} Operand;

// The blocks that an indirect jump may reach. With a label, it is also a table in the program.
typedef struct JumpTable {
    IrSymbol *label;
    MachineBlock **targets;
    uint32_t count;
    bool holds_addresses;    // and not distances from the table
    bool has_long_distances; // as wide as an address, and not of 32 bits
} JumpTable;

// Of a call: whether an exception may land after it, and what the code there must then put right.
typedef struct Landing {
    bool lands;
    bool displaces_result;   // one comes back in the register that the exception arrives in
    uint8_t stacked_results; // how many come back on the stack of registers
} Landing;

// Of a run-time check: what the runtime is to be told, besides where its two values are.
typedef struct CheckNote {
    uint32_t site;       // a SiteId; for the test of an access, the offset of that site's record
    uint8_t sizes[2];    // of the values; or of the access
    uint8_t overwritten; // an Overwritten
    bool is_in_line;     // its rare path, since its branch may not reach the end of the function
} CheckNote;

struct MachineInstruction {
    MachineInstruction *previous, *next;
    MachineOpcode opcode;
    uint8_t condition; // in the back end's own code
    uint8_t operand_count;
    uint32_t position;
    Value origin;              // the IR instruction that it was selected for, or 0
    uint32_t moment;           // an index into the function's moments, or 0
    RegisterSet reads, writes; // real registers that no operand names
    union {
        const IrAsm *assembly;
        const struct Spelling *spelling; // the back end's own, for an intrinsic
        JumpTable *table;
        Landing landing;
        CheckNote check;
    };
    Operand operands[];
};

// Conditional jumps may stand anywhere in a block, but nothing that another block needs is
// written after the first. Until jumps are tidied, every block ends in an instruction that ENDS.
struct MachineBlock {
    MachineInstruction *first, *last;
    MachineBlock *next;
    IrSymbol *label; // if its address is taken
    uint32_t index;  // in order of creation
    uint32_t number; // in its .L label; 0 if nothing jumps to it
    uint32_t loop;
    float frequency;
    bool lacks_frame;  // it runs before a late prologue, if that runs at all
    uint8_t alignment; // as a power of two; 0 for none
};

typedef struct VirtualRegister {
    RegisterSet allowed;
    uint8_t size;
    uint8_t hint; // a real register that it is copied from
    bool spans_blocks;
    bool is_rematerialized; // a constant that is made again where it is needed, and not stored
    Register merged_with;   // the one that it shares a place with after coalescing, or 0
} VirtualRegister;

// Where a slot lies, once the frame is laid out.
typedef struct FramePlace {
    Register base;
    int64_t offset;
    int64_t from_frame_address;
} FramePlace;

struct MachineFunction {
    IrFunction *ir;
    Arena *arena;
    MachineBlock *first_block;
    MachineBlock **blocks_by_ir; // the first machine block of each IR block
    uint32_t block_count;
    VECTOR(VirtualRegister) registers; // by number, so the first few are unused
    VECTOR(FramePlace) places;         // by SlotId; selection fills in those of parameters
    const struct ValueState *selected; // by Value: what selection made of it
    const Operand *arrivals;           // where each parameter is on entry
    MachineBlock *exit;                // that every return jumps to, if there is any
    struct Moment *moments;            // for a debugger: see cc1/debug/tracking/tracking.h
    RegisterSet allocatable;
    RegisterSet preserved; // that its convention says it must give back unchanged
    RegisterSet written;   // real registers that the body changes
    RegisterSet results;   // those that it returns something in, if the back end needs to know

    uint64_t outgoing_size;
    uint32_t argument_room; // below the arguments on the stack, for saving those in registers
    uint64_t locals_size, stack_size; // of the finished frame: its slots, and all of it
    uint32_t frame_alignment;
    uint32_t code_alignment; // the least that its instructions need, or 0
    uint32_t widest_vector;  // in bytes; a slot that it is spilled to is aligned to as much
    SlotId guard_slot;
    MachineBlock *late_prologue; // starts with MACHINE_PROLOGUE; the framed blocks follow it
    bool makes_calls, has_landings, moves_stack_pointer, has_frame_pointer;
};

// A function's slots, and its arguments on the stack, must each take less than this. Every offset
// then fits in 32 bits.
enum { LARGEST_FRAME = 1 << 30 };

// The kernel leaves at least this much unmapped below a stack.
enum { STACK_GUARD_SIZE = 4096 };

static inline bool machine_has(const MachineInstruction *instruction, unsigned traits) {
    return backend.instructions[instruction->opcode].traits & traits;
}

// Whether it calls a function by jumping to it.
static inline bool is_tail_jump(const MachineInstruction *instruction) {
    return machine_has(instruction, RETURNS) && instruction->opcode != MACHINE_RETURN;
}

static inline bool are_flags_live_before(const MachineInstruction *instruction,
                                         bool are_live_after) {
    return machine_has(instruction, USES_FLAGS) ||
           (are_live_after && !machine_has(instruction, SETS_FLAGS));
}

// Whether a spill slot may stand for the register that is this operand.
static inline bool accepts_slot(const MachineInstruction *instruction, unsigned operand) {
    return operand < MOST_ROLES &&
           backend.instructions[instruction->opcode].roles[operand] & OR_SLOT;
}

// Makes the branch be taken just when it was not.
static inline void reverse_branch(MachineInstruction *branch) {
    branch->condition = backend.opposite_conditions[branch->condition];
}

// Whether its slots need more alignment than the stack has on entry.
static inline bool is_realigned(const MachineFunction *function) {
    return function->frame_alignment > backend.stack_alignment;
}

static inline const char *whole_register_name(Register reg) {
    return register_name(reg, word_size());
}

// After allocation: the real registers that the instruction changes.
static inline RegisterSet written_registers(const MachineInstruction *instruction) {
    RegisterSet written = instruction->writes;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->kind == OPERAND_REGISTER && operand->role & WRITE)
            written |= REGISTER_BIT(operand->real[0]);
    }
    return written;
}

static inline Operand in_register(Register reg, unsigned size) {
    return (Operand){.size = size, .name = {reg}, .real = {is_virtual(reg) ? 0 : reg}};
}

static inline Operand immediate(int64_t integer) {
    return (Operand){.kind = OPERAND_IMMEDIATE, .integer = integer};
}

static inline Operand at_register(Register base, int64_t offset, unsigned size) {
    Operand operand = in_register(base, size);
    operand.kind = OPERAND_MEMORY;
    operand.integer = offset;
    return operand;
}

static inline Operand at_slot(SlotId slot, unsigned size) {
    return (Operand){.kind = OPERAND_MEMORY, .size = size, .anchor = ANCHOR_SLOT, .slot = slot};
}

static inline Operand at_symbol(Anchor anchor, IrSymbol *symbol, unsigned size) {
    return (Operand){.kind = OPERAND_MEMORY, .size = size, .anchor = anchor, .symbol = symbol};
}

static inline Operand to_block(MachineBlock *block) {
    return (Operand){.kind = OPERAND_BLOCK, .block = block};
}

static inline Operand resized(Operand operand, unsigned size) {
    operand.size = size;
    return operand;
}

// A part of what a memory operand stands for.
static inline Operand displaced(Operand memory, int64_t offset, unsigned size) {
    memory.integer += offset;
    memory.size = size;
    return memory;
}

static inline bool has_symbol(const Operand *operand) {
    return operand->kind == OPERAND_FUNCTION || 1U << operand->anchor & SYMBOL_ANCHORS;
}

static inline bool is_in_frame(const Operand *operand) {
    return operand->kind == OPERAND_SPILLED || 1U << operand->anchor & FRAME_ANCHORS;
}

// After allocation: whether they would be printed alike.
static inline bool same_operand(const Operand *a, const Operand *b) {
    if (a->kind != b->kind || a->size != b->size || a->anchor != b->anchor ||
        a->real[BASE] != b->real[BASE] || a->real[INDEX] != b->real[INDEX] ||
        a->scale != b->scale || a->space != b->space || a->integer != b->integer)
        return false;
    if (a->kind == OPERAND_BLOCK)
        return a->block == b->block;
    if (a->kind == OPERAND_SPILLED || a->anchor == ANCHOR_SLOT)
        return a->slot == b->slot;
    return !has_symbol(a) || a->symbol == b->symbol;
}

// The registers of an operand, as an allocator left them or as only an allocator may choose them.
static inline Operand allocated(Register name, Register real, unsigned size) {
    return (Operand){.size = size, .name = {name}, .real = {real}};
}

static inline Operand spilled(Register name, SlotId slot, unsigned size) {
    return (Operand){.kind = OPERAND_SPILLED, .size = size, .name = {name}, .slot = slot};
}

// Makes `machine` empty, and ready for this function. It keeps its memory.
void machine_reset(MachineFunction *machine, IrFunction *function);

// A new virtual register of `size` bytes, which is to become one of `allowed`.
Register machine_new_register(MachineFunction *function, RegisterSet allowed, unsigned size);

// A new instruction with room for `count` operands, whose roles the caller sets.
MachineInstruction *machine_allocate(MachineFunction *function, MachineOpcode opcode,
                                     unsigned count);

// A new instruction whose operands, at most MOST_ROLES of them, take their roles from its row.
MachineInstruction *machine_instruction(MachineFunction *function, MachineOpcode opcode,
                                        unsigned count, const Operand *operands);
MachineInstruction *machine_clone(MachineFunction *function, const MachineInstruction *original);

// Puts an instruction before another or, if that is NULL, at the end of the block.
void machine_insert(MachineBlock *block, MachineInstruction *instruction,
                    MachineInstruction *before);

// The instruction keeps its own links, so that a loop over the block can go on from it.
void machine_remove(MachineBlock *block, MachineInstruction *instruction);

// Puts a copy before an instruction, at that instruction's position.
void machine_insert_copy(MachineFunction *function, MachineBlock *block, MachineInstruction *before,
                         Operand to, Operand from);

// A new block that follows another and runs as often, or the first block if that is NULL.
MachineBlock *machine_new_block(MachineFunction *function, MachineBlock *after);

// Calls `visit` with each place in the block that names another, which it may change.
typedef void TargetVisitor(MachineBlock **target, void *context);
void machine_visit_targets(MachineBlock *block, TargetVisitor *visit, void *context);
// The same for one instruction, which need not be a jump.
void machine_visit_jump(MachineInstruction *jump, TargetVisitor *visit, void *context);

// The real registers that an instruction names or implies, before allocation.
typedef struct FixedRegisters {
    RegisterSet reads, writes;
    RegisterSet barred; // written so early that no other operand may be in them
} FixedRegisters;
FixedRegisters machine_fixed_registers(const MachineInstruction *instruction);

// Whether it would give its first operand the same value anywhere in the function.
bool machine_makes_constant(const MachineInstruction *instruction);

// Reports that an instruction needs more registers than exist, as only an asm statement can.
void report_register_shortage(const MachineFunction *function, const MachineInstruction *at);
