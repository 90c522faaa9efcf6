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
        if (piece->kind == PIECE_WHOLE && !web->recipe && web->is_split)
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
    if (!is_live_after(&allocation->webs[piece->web].life, *last))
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
    if (!is_written(piece))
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

static void add_transfer(const Allocation *allocation, Transfer transfer) {
    Piece piece = {.web = transfer.web, .real = transfer.real};
    MachineBlock *block = block_at(allocation, transfer.index)->block;
    if (transfer.kind == LOAD_BEFORE)
        load_before(allocation, &piece, transfer.index);
    else if (transfer.kind == STORE_AFTER)
        store_after(allocation, &piece, transfer.index);
    else
        store_before(allocation, &piece, block, block->first);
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
    give_slots(allocation);
    for (size_t i = 0; i < allocation->pieces.count; i++) {
        const Piece *piece = allocation->pieces.items[i];
        if (!piece->real)
            continue;
        if (piece->kind == PIECE_LOOP)
            join_loop(allocation, piece, stored_in);
        else if (piece->kind != PIECE_WHOLE)
            join_run(allocation, piece);
    }
    for (size_t i = 0; i < allocation->transfers.count; i++)
        add_transfer(allocation, allocation->transfers.items[i]);
    for (uint32_t index = 0; index < allocation->instruction_count; index++)
        finish_instruction(allocation, index);
}
