// A function that begins `if (!list) return 0;` need not save any register on that path. Such tests
// and their returns are copied to blocks in front of the prologue, where the frame is still the
// caller's and the unwinder needs to be told nothing.
//
// The code that is copied usually starts by moving parameters into callee-saved registers. Those
// moves are put off until after the prologue, and meanwhile their sources are read instead.
#include "cc1/x86/passes.h"

enum { LONGEST_PATH = 24 }; // in instructions, from the entry to a return

// The other path takes a jump, so a return that is rarer than this is left where it is.
static const float RAREST_RETURN = 0.1F;

// What is known at some point on a path from the entry.
typedef struct Path {
    MachineInstruction *put_off[R15 + 1]; // the move that should have filled each register
    bool has_lost_move;                   // the source of one was overwritten
    unsigned length;
} Path;

static bool is_move_to_register(const MachineInstruction *instruction) {
    const Operand *operands = instruction->operands;
    return instruction->opcode == X86_MOV && operands[0].kind == OPERAND_REGISTER &&
           (operands[1].kind == OPERAND_REGISTER || operands[1].kind == OPERAND_IMMEDIATE);
}

static const MachineInstruction *move_into(const Path *path, Register real) {
    return real <= R15 ? path->put_off[real] : NULL;
}

// A move of 4 bytes also clears the upper half, so its source can stand only for the lower.
static void read_sources(const Path *path, MachineInstruction *instruction) {
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        for (int part = BASE; part <= INDEX && operand->role == READ; part++) {
            const MachineInstruction *move = move_into(path, operand->real[part]);
            if (!move)
                continue;
            unsigned size = operand->kind == OPERAND_REGISTER ? operand->size : sizeof(void *);
            if (is_move_to_register(instruction) && size >= move->operands[0].size) {
                instruction->operands[0].size = move->operands[0].size;
                *operand = move->operands[1];
            } else if (move->operands[1].kind == OPERAND_REGISTER &&
                       size <= move->operands[0].size) {
                operand->real[part] = move->operands[1].real[0];
            }
        }
    }
}

static bool needs_frame(const Operand *operand) {
    RegisterSet named = REGISTER_BIT(operand->real[BASE]) | REGISTER_BIT(operand->real[INDEX]);
    return named & (CALLEE_SAVED | REGISTER_BIT(RSP)) || operand->kind == OPERAND_SPILLED ||
           (operand->anchor >= ANCHOR_SLOT && operand->anchor <= ANCHOR_ABOVE_OUTGOING);
}

static void forget_overwritten_sources(Path *path, RegisterSet written) {
    for (Register real = RAX; real <= R15; real++) {
        if (path->put_off[real] &&
            written & REGISTER_BIT(path->put_off[real]->operands[1].real[0])) {
            path->put_off[real] = NULL;
            path->has_lost_move = true;
        }
    }
}

// Adds the instruction to the block, or puts it off. False if it needs the frame.
static bool take_instruction(Path *path, MachineInstruction *instruction, MachineBlock *block) {
    if (instruction->opcode == X86_ASM || x86_has(instruction, CALLS))
        return false;
    read_sources(path, instruction);
    const Operand *operands = instruction->operands;
    bool is_put_off =
        is_move_to_register(instruction) && REGISTER_BIT(operands[0].real[0]) & CALLEE_SAVED;
    for (unsigned i = is_put_off ? 1 : 0; i < instruction->operand_count; i++)
        if (needs_frame(&operands[i]))
            return false;
    if (is_put_off) {
        path->put_off[operands[0].real[0]] = instruction;
    } else {
        forget_overwritten_sources(path, written_registers(instruction));
        machine_insert(block, instruction, NULL);
    }
    return true;
}

// Copies the code from the start of a block, through any plain jumps, up to and including the first
// other way out. Returns the original of that, or NULL if the path cannot go so far.
static const MachineInstruction *follow(MachineFunction *function, Path *path,
                                        const MachineBlock *from, MachineBlock *copy) {
    for (const MachineInstruction *at = from->first;
         !from->loop && ++path->length <= LONGEST_PATH;) {
        if (at->opcode == X86_JMP) {
            from = at->operands[0].block;
            at = from->first;
        } else if (!take_instruction(path, machine_clone(function, at), copy)) {
            return NULL;
        } else if (x86_has(at, LEAVES)) {
            return at;
        } else {
            at = at->next;
        }
    }
    return NULL;
}

// Appends the code from there to a return, if it needs no frame.
static bool add_return(MachineFunction *function, Path path, const MachineBlock *from,
                       MachineBlock *block) {
    MachineBlock copy = {0};
    if (from->frequency < RAREST_RETURN || !follow(function, &path, from, &copy) ||
        !is_return(copy.last))
        return false;
    while (copy.first) {
        MachineInstruction *instruction = copy.first;
        machine_remove(&copy, instruction);
        machine_insert(block, instruction, NULL);
    }
    return true;
}

// Fills the block with the code from `start` to a branch and the return on one side of that. The
// branch is then for the other side, and is left in *onward. False if there is no such return.
static bool copy_test(MachineFunction *function, Path *path, const MachineBlock *start,
                      MachineBlock *block, MachineInstruction **onward) {
    const MachineInstruction *original = follow(function, path, start, block);
    if (!original || original->opcode != X86_JCC || original->next->opcode != X86_JMP ||
        path->has_lost_move)
        return false;
    MachineBlock *taken = original->operands[0].block, *other = original->next->operands[0].block;
    MachineInstruction *branch = *onward = block->last;
    if (add_return(function, *path, other, block))
        return true;
    branch->condition ^= 1;
    branch->operands[0].block = other;
    return add_return(function, *path, taken, block);
}

// Turns the list of blocks round, so that the prologue can fall into `start`.
static void lay_out_from(MachineBlock **list, MachineBlock *start) {
    MachineBlock **link = list, *first = *list;
    while (*link != start)
        link = &(*link)->next;
    MachineBlock *last = start;
    while (last->next)
        last = last->next;
    last->next = first;
    *list = start;
    *link = NULL;
}

static void resume_with_frame(MachineFunction *function, const Path *path, MachineBlock *block,
                              MachineBlock *rest) {
    function->late_prologue = block;
    machine_insert(block, machine_allocate(function, X86_PROLOGUE, 0), NULL);
    block->first->position = rest->first->position;
    for (Register real = RAX; real <= R15; real++)
        if (path->put_off[real])
            machine_insert(block, path->put_off[real], NULL);
    Operand target = to_block(rest);
    machine_insert(block, machine_instruction(function, X86_JMP, 1, &target), NULL);
    if (block->next != rest)
        lay_out_from(&block->next, rest);
}

// Each test branches to a new block, which gets the next test or at last the prologue.
void return_before_prologue(MachineFunction *function) {
    // A frame pointer is promised throughout, and a prologue that probes the stack takes %r11.
    // Only System V's callee-saved registers are followed here.
    if (function->has_frame_pointer || !is_allowed(function->ir, MAY_SKIP_STACK_PAGES) ||
        function->ir->convention != CONVENTION_SYSTEM_V ||
        !(function->written & CALLEE_SAVED || function->makes_calls))
        return;
    MachineBlock *rest = function->first_block, *next = NULL;
    Path path = {0};
    for (;;) {
        Path longer = path;
        MachineBlock copy = {0};
        MachineInstruction *branch;
        if (!copy_test(function, &longer, rest, &copy, &branch))
            break;
        MachineBlock *test = next ? next : machine_new_block(function, NULL);
        test->first = copy.first;
        test->last = copy.last;
        rest = branch->operands[0].block;
        branch->operands[0].block = next = machine_new_block(function, test);
        path = longer;
    }
    if (next)
        resume_with_frame(function, &path, next, rest);
}
