// Adding the loads and stores that keep each piece's register and its value's slot in step.
//
// Between two instructions all stores come before all loads, since one piece may end where another
// begins in the same register. A store goes right after an instruction, or at the very start of a
// block; a load goes right before one.
#include "cc1/regalloc/global.h"

typedef struct Lodger {
    Point start, end;
    Web *web;
    unsigned size;
} Lodger;

static int compare_starts(const void *a, const void *b) {
    const Lodger *first = a, *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return first->web < second->web ? -1 : 1;
}

// Values whose lives lie wholly apart share a slot. Only the latest few slots are searched, which
// bounds the work.
static void give_slots(Allocation *allocation) {
    enum { SEARCHED = 64 };
    MachineFunction *function = allocation->function;
    VECTOR(Lodger) lodgers = {0}, slots = {0}; // each slot's latest lodger
    for (size_t i = 0; i < allocation->pieces.count; i++) {
        const Piece *piece = allocation->pieces.items[i];
        Web *web = &allocation->webs[piece->web];
        if (piece->kind == PIECE_WHOLE && !web->recipe && (web->is_split || piece->saving))
            VECTOR_PUSH(lodgers, (Lodger){web->life.ranges[0].start,
                                          web->life.ranges[web->life.range_count - 1].end, web,
                                          function->registers.items[piece->web].size});
    }
    VECTOR_SORT(lodgers, compare_starts);
    for (size_t i = 0; i < lodgers.count; i++) {
        Lodger lodger = lodgers.items[i];
        size_t at =
            function->ir->calls_setjmp ? slots.count : slots.count - MIN(slots.count, SEARCHED);
        while (at < slots.count &&
               (slots.items[at].end >= lodger.start || slots.items[at].size != lodger.size))
            at++;
        if (at < slots.count) {
            lodger.web->slot = slots.items[at].web->slot;
            slots.items[at] = lodger;
        } else {
            lodger.web->slot = ir_new_slot(function->ir, lodger.size, lodger.size);
            VECTOR_PUSH(slots, lodger);
        }
    }
    VECTOR_FREE(lodgers);
    VECTOR_FREE(slots);
}

static Operand slot_operand(const Allocation *allocation, const Piece *piece) {
    return spilled(piece->web, allocation->webs[piece->web].slot,
                   allocation->function->registers.items[piece->web].size);
}

static void store_before(const Allocation *allocation, const Piece *piece, MachineBlock *block,
                         MachineInstruction *before) {
    if (allocation->webs[piece->web].recipe)
        return;
    Operand slot = slot_operand(allocation, piece);
    machine_insert_copy(allocation->function, block, before, slot,
                        allocated(piece->web, piece->real, slot.size));
}

static void store_after(const Allocation *allocation, const Piece *piece, uint32_t index) {
    store_before(allocation, piece, block_at(allocation, index)->block,
                 allocation->instructions[index]->next);
}

static void load_before(const Allocation *allocation, const Piece *piece, uint32_t index) {
    MachineBlock *block = block_at(allocation, index)->block;
    MachineInstruction *before = allocation->instructions[index];
    const MachineInstruction *recipe = allocation->webs[piece->web].recipe;
    if (recipe) {
        MachineInstruction *again = machine_clone(allocation->function, recipe);
        again->operands[0].real[0] = piece->real;
        again->position = before->position;
        machine_insert(block, again, before);
        return;
    }
    Operand slot = slot_operand(allocation, piece);
    machine_insert_copy(allocation->function, block, before,
                        allocated(piece->web, piece->real, slot.size), slot);
}

static void join_run(const Allocation *allocation, const Piece *piece) {
    const Reference *first = piece->life.references,
                    *last = first + piece->life.reference_count - 1;
    if (first->role & READ)
        load_before(allocation, piece, first->index);
    Point after = write_point(last->index) + (last->role & WRITE ? 1 : 0);
    if (!is_live_at(&allocation->webs[piece->web].life, after))
        return;
    for (uint32_t i = piece->life.reference_count; i--;) {
        if (first[i].role & WRITE) {
            store_after(allocation, piece, first[i].index);
            return;
        }
    }
}

static bool is_written(const Piece *piece) {
    for (uint32_t i = 0; i < piece->life.reference_count; i++)
        if (piece->life.references[i].role & WRITE)
            return true;
    return false;
}

// No edge is critical, so an edge that leaves a loop has its target to itself.
static void store_at_exits(const Allocation *allocation, const Piece *piece,
                           const BlockFacts *block, const Piece **stored_in) {
    for (uint32_t i = 0; i < block->successor_count; i++) {
        uint32_t number = block->successors[i];
        const BlockFacts *exit = &allocation->blocks[number];
        if (stored_in[number] == piece || is_inside_loop(allocation, exit, piece->loop) ||
            !is_live_at(&allocation->webs[piece->web].life, read_point(exit->first)))
            continue;
        stored_in[number] = piece;
        store_before(allocation, piece, exit->block, exit->block->first);
    }
}

// Likewise an edge that enters a loop has its source to itself.
static void join_loop(const Allocation *allocation, const Piece *piece, const Piece **stored_in) {
    const BlockFacts *header = allocation->loops[piece->loop].header;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        const BlockFacts *entry = &allocation->blocks[header->predecessors[i]];
        if (!is_inside_loop(allocation, entry, piece->loop) &&
            is_live_at(&piece->life, read_point(header->first)))
            load_before(allocation, piece, entry->last);
    }
    if (piece->saving == SAVE_AFTER_WRITES || !is_written(piece))
        return;
    for (uint32_t i = 0; i < piece->life.range_count; i++) {
        Range range = piece->life.ranges[i];
        const BlockFacts *last = block_at(allocation, (range.end - 1) / 2);
        for (const BlockFacts *block = block_at(allocation, range.start / 2); block <= last;
             block++)
            if (read_point(block->last + 1) <= range.end)
                store_at_exits(allocation, piece, block, stored_in);
    }
}

// Of several writes in a row, only the last needs storing.
static void store_after_writes(const Allocation *allocation, const Piece *piece) {
    const Reference *references = piece->life.references;
    for (uint32_t i = 0; i < piece->life.reference_count; i++) {
        bool is_overwritten = i + 1 < piece->life.reference_count &&
                              references[i + 1].role & WRITE &&
                              references[i + 1].index == references[i].index + 1;
        if (references[i].role & WRITE && !is_overwritten)
            store_after(allocation, piece, references[i].index);
    }
}

// The pieces that live across calls in caller-saved registers. After a call each is loaded again
// only when it is next used, or when the block ends.
typedef struct CallSaver {
    const Allocation *allocation;
    const Piece *absent[FIRST_VIRTUAL];
    RegisterSet absences;
} CallSaver;

static void restore(CallSaver *saver, RegisterSet registers, uint32_t index) {
    for (RegisterSet rest = registers & saver->absences; rest; rest &= rest - 1) {
        const Piece *piece = saver->absent[first_register(rest)];
        if (holder_at(saver->allocation, piece->real, read_point(index)) == piece)
            load_before(saver->allocation, piece, index);
    }
    saver->absences &= ~registers;
}

static void pass_instruction(CallSaver *saver, uint32_t index) {
    const MachineInstruction *instruction = saver->allocation->instructions[index];
    RegisterSet read =
        machine_has(instruction, LEAVES) || instruction->opcode == MACHINE_ASM ? ALL_REGISTERS : 0;
    RegisterSet written = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        RegisterSet named = REGISTER_BIT(operand->real[BASE]) | REGISTER_BIT(operand->real[INDEX]);
        read |= operand->role & READ ? named : 0;
        written |= operand->role & WRITE ? named : 0;
    }
    restore(saver, read, index);
    saver->absences &= ~written;
}

static void pass_call(CallSaver *saver, RegisterSet saved, uint32_t index) {
    const Allocation *allocation = saver->allocation;
    for (; saved; saved &= saved - 1) {
        Register real = first_register(saved);
        const Piece *piece = holder_at(allocation, real, write_point(index));
        if (!piece || (saver->absences & REGISTER_BIT(real) && saver->absent[real] == piece))
            continue;
        if (piece->saving == SAVE_BEFORE_CALLS)
            store_before(allocation, piece, block_at(allocation, index)->block,
                         allocation->instructions[index]);
        saver->absent[real] = piece;
        saver->absences |= REGISTER_BIT(real);
    }
}

static void save_around_calls(const Allocation *allocation, RegisterSet saved) {
    CallSaver saver = {.allocation = allocation};
    for (uint32_t index = 0; index < allocation->instruction_count; index++) {
        if (saver.absences)
            pass_instruction(&saver, index);
        if (machine_has(allocation->instructions[index], CALLS))
            pass_call(&saver, saved, index);
    }
}

// A definition of a constant that was split has no register, and goes.
static void finish_instruction(const Allocation *allocation, uint32_t index) {
    MachineInstruction *instruction = allocation->instructions[index];
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        Operand *operand = &instruction->operands[i];
        const Web *web = &allocation->webs[web_of(allocation, operand->name[0])];
        if (operand->kind == OPERAND_SPILLED)
            operand->slot = web->slot;
        else if (web->recipe == instruction && !operand->real[0])
            machine_remove(block_at(allocation, index)->block, instruction);
    }
}

void rewrite_code(Allocation *allocation) {
    const Piece **stored_in =
        ARENA_ARRAY(allocation->arena, const Piece *, allocation->block_count);
    RegisterSet saved = 0;
    give_slots(allocation);
    for (size_t i = 0; i < allocation->pieces.count; i++) {
        const Piece *piece = allocation->pieces.items[i];
        if (!piece->real)
            continue;
        if (piece->kind == PIECE_LOOP)
            join_loop(allocation, piece, stored_in);
        else if (piece->kind != PIECE_WHOLE)
            join_run(allocation, piece);
        if (piece->saving == SAVE_AFTER_WRITES)
            store_after_writes(allocation, piece);
        if (piece->saving)
            saved |= REGISTER_BIT(piece->real);
    }
    if (saved)
        save_around_calls(allocation, saved);
    for (uint32_t index = 0; index < allocation->instruction_count; index++)
        finish_instruction(allocation, index);
}
