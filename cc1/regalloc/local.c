// The local allocator reads each block once, backwards. So it meets a value's last use first and
// gives it a register there, and frees the register at the definition. Going backwards also shows
// where a value is wanted before it is made: an argument is computed right in its register.
//
// A value that loses its register is loaded again just after the instruction that needed the room,
// and stored when its definition is reached. A value that another block uses is always stored.
#include "cc1/regalloc/regalloc.h"

typedef struct Virtual {
    uint8_t real; // where the instructions after this point expect it
    bool must_be_stored;
    SlotId slot;
    const MachineBlock *stored_in;
} Virtual;

typedef struct Allocator {
    MachineFunction *function;
    Virtual *virtuals;
    Register holders[FIRST_VIRTUAL];
    RegisterSet occupied; // by virtual registers
    RegisterSet reserved; // real registers that are live in their own right

    MachineBlock *block;
    MachineInstruction *instruction;
    RegisterSet pinned; // the instruction's operands are in these
    bool has_run_short; // and one of them got no register
} Allocator;

static const VirtualRegister *described(const Allocator *allocator, Register name) {
    return &allocator->function->registers.items[name];
}

static Operand home_of(Allocator *allocator, Register name) {
    unsigned size = described(allocator, name)->size;
    Virtual *virtual = &allocator->virtuals[name];
    if (!virtual->slot)
        virtual->slot = ir_new_slot(allocator->function->ir, size, size);
    return spilled(name, virtual->slot, size);
}

static Operand register_of(const Allocator *allocator, Register name) {
    return allocated(name, allocator->virtuals[name].real, described(allocator, name)->size);
}

// Each copy runs before those that were added earlier.
static void copy_after(Allocator *allocator, Operand to, Operand from) {
    MachineInstruction *instruction = allocator->instruction;
    machine_insert_copy(allocator->function, allocator->block, instruction->next, to, from);
    instruction->next->position = instruction->position;
}

static void occupy(Allocator *allocator, Register name, Register real) {
    allocator->virtuals[name].real = real;
    allocator->holders[real] = name;
    allocator->occupied |= REGISTER_BIT(real);
}

static void vacate(Allocator *allocator, Register real) {
    allocator->virtuals[allocator->holders[real]].real = NO_REGISTER;
    allocator->occupied &= ~REGISTER_BIT(real);
}

// Takes a register from its holder, which until now lives in one of `refuges` or else in memory.
static void evict(Allocator *allocator, Register real, RegisterSet refuges) {
    Register name = allocator->holders[real];
    Operand wanted = register_of(allocator, name);
    refuges &= described(allocator, name)->allowed & target_registers.caller_saved &
               ~(allocator->occupied | allocator->reserved | allocator->pinned);
    vacate(allocator, real);
    if (refuges) {
        occupy(allocator, name, plain_register(refuges));
        copy_after(allocator, wanted, register_of(allocator, name));
    } else {
        allocator->virtuals[name].must_be_stored = true;
        copy_after(allocator, wanted, home_of(allocator, name));
    }
}

static void assign(Allocator *allocator, Register name, RegisterSet barred, Register hint) {
    const VirtualRegister *description = described(allocator, name);
    RegisterSet candidates = description->allowed & ~barred & ~allocator->reserved;
    RegisterSet free = candidates & ~allocator->occupied;
    Register real = free & REGISTER_BIT(hint)                ? hint
                    : free & REGISTER_BIT(description->hint) ? description->hint
                                                             : plain_register(free);
    // A register that the prologue must save is a last resort.
    RegisterSet evictable = candidates & allocator->occupied & ~allocator->pinned;
    if ((!real || REGISTER_BIT(real) & target_registers.callee_saved) && evictable) {
        real = first_register(evictable);
        evict(allocator, real, 0);
    }
    if (real)
        occupy(allocator, name, real);
    else
        allocator->has_run_short = true;
}

// Values that are live after the instruction leave the registers that it needs. Its own result
// may stay in one that it only reads.
static void clear_fixed_registers(Allocator *allocator, FixedRegisters fixed) {
    const MachineInstruction *instruction = allocator->instruction;
    RegisterSet needed = fixed.reads | fixed.writes, in_the_way = needed & allocator->occupied;
    for (unsigned i = 0; in_the_way && i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->role == WRITE && is_virtual(operand->name[0]))
            in_the_way &= ~REGISTER_BIT(allocator->virtuals[operand->name[0]].real) | fixed.writes;
    }
    for (; in_the_way; in_the_way &= in_the_way - 1)
        evict(allocator, first_register(in_the_way), ~needed);
}

// Keeps every operand that has a register in it, while the others are given theirs.
static void pin_operands(Allocator *allocator) {
    const MachineInstruction *instruction = allocator->instruction;
    RegisterSet pinned = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Register *names = instruction->operands[i].name;
        pinned |= REGISTER_BIT(allocator->virtuals[names[BASE]].real) |
                  REGISTER_BIT(allocator->virtuals[names[INDEX]].real);
    }
    allocator->pinned = pinned;
}

static void define(Allocator *allocator, Operand *operand, FixedRegisters fixed) {
    Register name = operand->name[0];
    Virtual *virtual = &allocator->virtuals[name];
    if (!virtual->real)
        assign(allocator, name, fixed.writes | (operand->role == WRITE ? 0 : fixed.reads),
               NO_REGISTER);
    operand->real[0] = virtual->real;
    allocator->pinned |= REGISTER_BIT(virtual->real);
    bool leaves_block = described(allocator, name)->spans_blocks &&
                        virtual->stored_in != allocator->block;
    if (virtual->must_be_stored || leaves_block)
        copy_after(allocator, home_of(allocator, name), register_of(allocator, name));
    virtual->must_be_stored = false;
    virtual->stored_in = allocator->block;
}

// Returns the registers that are written too early to hold anything that is read.
static RegisterSet allocate_writes(Allocator *allocator, FixedRegisters fixed) {
    MachineInstruction *instruction = allocator->instruction;
    RegisterSet early = fixed.barred, dying = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        if (!(operand->role & WRITE) || !is_virtual(operand->name[0]))
            continue;
        define(allocator, operand, fixed);
        early |= operand->role & EARLY ? REGISTER_BIT(operand->real[0]) : 0;
        dying |= operand->role & READ ? 0 : REGISTER_BIT(operand->real[0]);
    }
    for (; dying; dying &= dying - 1)
        vacate(allocator, first_register(dying));
    return early;
}

static void allocate_reads(Allocator *allocator, RegisterSet barred) {
    MachineInstruction *instruction = allocator->instruction;
    Register hint = instruction->opcode == MACHINE_COPY ? instruction->operands[0].real[0] : 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        for (int part = BASE; part <= INDEX && operand->role & READ; part++) {
            Register name = operand->name[part];
            if (!is_virtual(name))
                continue;
            if (!allocator->virtuals[name].real)
                assign(allocator, name, barred, hint);
            operand->real[part] = allocator->virtuals[name].real;
            allocator->pinned |= REGISTER_BIT(operand->real[part]);
        }
    }
}

// Where registers are few, an asm's inputs that suit only some of them must choose first.
static void allocate_choosy_inputs(Allocator *allocator, RegisterSet barred) {
    enum { FEW = 8 };
    const MachineInstruction *statement = allocator->instruction;
    RegisterSet all = allocator->function->allocatable & target_registers.integer;
    for (unsigned i = 0; i < statement->operand_count && __builtin_popcountll(all) < FEW; i++) {
        const Operand *input = &statement->operands[i];
        Register name = input->name[0];
        if (input->role != READ || !is_virtual(name) || allocator->virtuals[name].real ||
            !(all & ~described(allocator, name)->allowed))
            continue;
        assign(allocator, name, barred, NO_REGISTER);
        allocator->pinned |= REGISTER_BIT(allocator->virtuals[name].real);
    }
}

static void allocate_instruction(Allocator *allocator) {
    FixedRegisters fixed = machine_fixed_registers(allocator->instruction);
    allocator->pinned = 0;
    if ((fixed.reads | fixed.writes) & allocator->occupied)
        clear_fixed_registers(allocator, fixed);
    if (allocator->occupied)
        pin_operands(allocator);
    RegisterSet barred = allocate_writes(allocator, fixed);
    allocator->reserved = (allocator->reserved & ~fixed.writes) | fixed.reads;
    if (allocator->instruction->opcode == MACHINE_ASM)
        allocate_choosy_inputs(allocator, barred);
    allocate_reads(allocator, barred);
}

static bool allocate_block(Allocator *allocator, MachineBlock *block) {
    allocator->block = block;
    allocator->reserved = 0;
    for (MachineInstruction *at = block->last; at; at = at->previous) {
        allocator->instruction = at;
        allocate_instruction(allocator);
        if (allocator->has_run_short) {
            report_register_shortage(allocator->function, at);
            return false;
        }
    }
    // What is still wanted comes from another block.
    while (allocator->occupied) {
        Register real = first_register(allocator->occupied), name = allocator->holders[real];
        assert(described(allocator, name)->spans_blocks);
        machine_insert_copy(allocator->function, block, block->first, register_of(allocator, name),
                            home_of(allocator, name));
        vacate(allocator, real);
    }
    return true;
}

void allocate_locally(MachineFunction *function) {
    Allocator allocator = {
        .function = function,
        .virtuals = ARENA_ARRAY(function->arena, Virtual, function->registers.count),
    };
    for (MachineBlock *block = function->first_block; block; block = block->next)
        if (!allocate_block(&allocator, block))
            return;
}
