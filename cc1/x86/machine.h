// A function as x86-64 instructions, between selection and printing.
//
// Selection writes instructions on virtual registers, with as many as it likes. Where the machine
// insists on a register, as a division, a call or an asm statement may, the instruction names the
// real one and copies carry values in and out. A real register is never live between blocks,
// except for the result on its way to the function's one return. Allocation leaves the names
// alone and fills in `real` beside each, so that its work can be checked afterwards.
#pragma once

#include "cc1/ir/ir.h"
#include "cc1/x86/abi.h"

typedef enum X86Opcode {
#define X86(id, ...) X86_##id,
#include "cc1/x86/instructions.def"
#undef X86
    X86_OPCODE_COUNT
} X86Opcode;

// What an instruction does with a register. An EARLY write may come before the reads are over.
typedef enum Role { READ = 1, WRITE = 2, UPDATE = READ | WRITE, EARLY = 4 } Role;

// How a mnemonic is completed.
typedef enum Suffix {
    SUFFIX_NONE,
    SUFFIX_INTEGER,   // AT&T: b, w, l or q for the first operand
    SUFFIX_SOURCE,    // AT&T: the same for the second
    SUFFIX_EXTEND,    // AT&T: both, as in movzbl
    SUFFIX_X87_FLOAT, // AT&T: s, l or t
    SUFFIX_SCALAR,    // ss or sd
    SUFFIX_CONDITION,
    SUFFIX_TARGET,    // none, but AT&T puts * before a register or memory operand
    SUFFIX_DIRECTIVE, // none, and the operands are bare numbers in order
} Suffix;

typedef enum Trait {
    FIRST_IN_MEMORY = 1, // a spill slot may stand for that register
    SECOND_IN_MEMORY = 2,
    EITHER_IN_MEMORY = FIRST_IN_MEMORY | SECOND_IN_MEMORY,
    UPDATES_SECOND = 4,
    SETS_FLAGS = 8,
    USES_FLAGS = 16,
    CALLS = 32,  // destroys every caller-saved register
    LEAVES = 64, // control may leave the block here
    ENDS = 128,  // and never reaches the next instruction
} Trait;

typedef struct X86Description {
    uint8_t suffix, first_role, traits;
} X86Description;

extern const X86Description x86_descriptions[X86_OPCODE_COUNT];

// In the processor's order, where opposites differ in the lowest bit.
// clang-format off
typedef enum ConditionCode {
    CC_O, CC_NO, CC_B, CC_AE, CC_E, CC_NE, CC_BE, CC_A,
    CC_S, CC_NS, CC_P, CC_NP, CC_L, CC_GE, CC_LE, CC_G,
} ConditionCode;
// clang-format on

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
    ANCHOR_SYMBOL,         // relative to %rip if there is no base or index
    ANCHOR_GOT,            // the entry that holds the symbol's address
    ANCHOR_GOT_TLS,        // the entry that holds its offset from the thread pointer
    ANCHOR_TLS,            // its offset from the thread pointer
    ANCHOR_THREAD,         // the thread pointer: %fs
} Anchor;

enum { BASE, INDEX };

// The size of a long double operand, without its padding.
enum { X87_MEMORY_SIZE = 10 };

typedef struct MachineBlock MachineBlock;

typedef struct Operand {
    uint8_t kind;   // an OperandKind
    uint8_t size;   // in bytes
    uint8_t role;   // READ for memory, whose registers are only read
    uint8_t anchor; // an Anchor
    uint8_t scale;
    uint8_t real[2];
    Register name[2]; // a register operand has only the first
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
} JumpTable;

// Of an X86_CALL. One that lands leaves its exception in %rax, and in %rcx what was returned there.
typedef struct Landing {
    bool lands, returns_in_rax;
    uint8_t x87_results;
} Landing;

typedef struct MachineInstruction {
    struct MachineInstruction *previous, *next;
    uint8_t opcode;    // an X86Opcode
    uint8_t condition; // a ConditionCode
    uint16_t operand_count;
    uint32_t position;
    RegisterSet reads, writes; // real registers that no operand names
    union {
        const IrAsm *assembly;
        JumpTable *table;
        Landing landing;
    };
    Operand operands[];
} MachineInstruction;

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

typedef struct MachineFunction {
    IrFunction *ir;
    Arena *arena;
    MachineBlock *first_block;
    MachineBlock **blocks_by_ir; // the first machine block of each IR block
    uint32_t block_count;
    VECTOR(VirtualRegister) registers; // by number, so the first few are unused
    VECTOR(FramePlace) places;         // by SlotId; selection fills in those of parameters
    RegisterSet allocatable;
    RegisterSet written; // real registers that the body changes

    uint64_t outgoing_size;
    uint64_t locals_size, stack_size; // of the finished frame: its slots, and all of it
    uint32_t frame_alignment;
    SlotId guard_slot;
    MachineBlock *late_prologue; // starts with X86_PROLOGUE; the blocks before it have no frame
    bool makes_calls, has_landings, moves_stack_pointer, has_frame_pointer;
} MachineFunction;

// Holds the locals' address in a frame that is both over-aligned and of changing size.
enum { LOCALS_POINTER = R15 };

// A function's slots, and its arguments on the stack, must each take less than this. Every offset
// then fits in 32 bits.
enum { LARGEST_FRAME = 1 << 30 };

// The small code model promises this much room beyond any symbol.
enum { FARTHEST_FROM_SYMBOL = 1 << 24 };

// The kernel leaves at least this much unmapped below a stack.
enum { STACK_GUARD_SIZE = 4096 };

static inline bool x86_has(const MachineInstruction *instruction, unsigned traits) {
    return x86_descriptions[instruction->opcode].traits & traits;
}

static inline bool is_return(const MachineInstruction *instruction) {
    return instruction->opcode == X86_RET || instruction->opcode == X86_TAIL_CALL;
}

// One that has a `table`.
static inline bool is_indirect_jump(const MachineInstruction *instruction) {
    return instruction->opcode == X86_JMP_INDIRECT || instruction->opcode == X86_JMP_UNTRACKED;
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
    return operand->kind == OPERAND_FUNCTION ||
           (operand->anchor >= ANCHOR_SYMBOL && operand->anchor <= ANCHOR_TLS);
}

// The registers of an operand, as an allocator left them or as only an allocator may choose them.
static inline Operand allocated(Register name, Register real, unsigned size) {
    return (Operand){.size = size, .name = {name}, .real = {real}};
}

static inline Operand spilled(Register name, SlotId slot, unsigned size) {
    return (Operand){.kind = OPERAND_SPILLED, .size = size, .name = {name}, .slot = slot};
}

// A new instruction with room for `count` operands, whose roles the caller sets.
MachineInstruction *machine_allocate(MachineFunction *function, X86Opcode opcode, unsigned count);

// A new instruction whose operands take their roles from the table.
MachineInstruction *machine_instruction(MachineFunction *function, X86Opcode opcode, unsigned count,
                                        const Operand *operands);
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
