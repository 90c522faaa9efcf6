// Cutting a piece that got no register into smaller ones: one for each inner loop that uses the
// value enough, then one for each run of uses within a block, and at last one for each instruction.
// Many instructions need no register at all, and can use the slot where it lies.
#include "cc1/regalloc/global.h"

// Uses that are farther apart than this many instructions are not worth holding a register between.
enum { LONGEST_GAP = 12 };

static bool accesses_memory(const MachineInstruction *instruction) {
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_MEMORY ||
            instruction->operands[i].kind == OPERAND_SPILLED)
            return true;
    return false;
}

// Makes the instruction use the value's slot, if it can. Writing only a part of the slot would
// leave the rest stale, where writing a part of a register clears it.
static bool use_slot_directly(const Allocation *allocation, Register web, Reference reference) {
    MachineInstruction *instruction = allocation->instructions[reference.index];
    if (allocation->webs[web].recipe || accesses_memory(instruction))
        return false;
    unsigned found = 0, mentions = 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        if (web_of(allocation, instruction->operands[i].name[0]) == web) {
            found = i;
            mentions++;
        }
    }
    Operand *operand = &instruction->operands[found];
    unsigned size = allocation->function->registers.items[web].size;
    if (mentions != 1 || !accepts_slot(instruction, found) ||
        (reference.role & WRITE ? operand->size != size : operand->size > size))
        return false;
    operand->kind = OPERAND_SPILLED;
    return true;
}

// It takes the register, if one is given, and otherwise waits its turn.
static void add_run(Allocation *allocation, Register web, Reference *references, uint32_t count,
                    Register real) {
    if (count == 1 && use_slot_directly(allocation, web, references[0]))
        return;
    Range *range = ARENA_NEW(allocation->arena, Range);
    *range = (Range){start_of_reference(references[0]), end_of_reference(references[count - 1])};
    Piece *run = new_piece(allocation, web, count == 1 ? PIECE_SINGLE : PIECE_RUN, 0,
                           (Life){range, references, 1, count, 0});
    if (real)
        take_register(allocation, run, real);
    else
        enqueue_piece(allocation, run);
}

static bool continues_run(const Allocation *allocation, Reference earlier, Reference later,
                          Register real) {
    return later.role & READ &&
           allocation->block_of[earlier.index] == allocation->block_of[later.index] &&
           !(destroyed_between(allocation, earlier.index, later.index) &
             (real ? REGISTER_BIT(real) : ALL_REGISTERS));
}

// The definition of a constant is dropped: each piece makes the constant for itself.
static void add_runs(Allocation *allocation, const Piece *piece, Reference *references,
                     uint32_t count, Register real) {
    uint32_t longest_gap = real ? UINT32_MAX : piece->kind == PIECE_RUN ? 0 : LONGEST_GAP;
    for (uint32_t start = 0, end = 1; start < count; start = end++) {
        if (allocation->webs[piece->web].recipe && references[start].role & WRITE)
            continue;
        while (end < count && references[end].index - references[end - 1].index <= longest_gap &&
               continues_run(allocation, references[end - 1], references[end], real))
            end++;
        add_run(allocation, piece->web, references + start, end - start, real);
    }
}

// The part of the piece that lies in one of its inner loops or, as loop 0, in none of them.
typedef struct LoopPart {
    uint32_t loop;
    VECTOR(Reference) references;
    float cost;
    bool is_written;
} LoopPart;
typedef VECTOR(LoopPart) LoopParts;

// Meanwhile each loop's `part` is its index among them, plus 1.
static LoopParts sort_references(const Allocation *allocation, const Piece *piece) {
    LoopParts parts = {0};
    for (uint32_t i = 0; i < piece->life.reference_count; i++) {
        Reference reference = piece->life.references[i];
        uint32_t loop = inner_loop(allocation, block_at(allocation, reference.index), piece->loop);
        if (!allocation->loops[loop].part) {
            VECTOR_PUSH(parts, (LoopPart){.loop = loop});
            allocation->loops[loop].part = parts.count;
        }
        LoopPart *part = &parts.items[allocation->loops[loop].part - 1];
        VECTOR_PUSH(part->references, reference);
        part->cost += frequency_at(allocation, reference.index);
        part->is_written |= reference.role & WRITE;
    }
    for (size_t i = 0; i < parts.count; i++)
        allocation->loops[parts.items[i].loop].part = 0;
    return parts;
}

// A piece for the loop costs a load each time it is entered, and a store when it is left.
static bool deserves_piece(const Allocation *allocation, Register web, const LoopPart *part) {
    if (!part->loop || (allocation->webs[web].recipe && part->is_written))
        return false;
    return part->cost > allocation->loops[part->loop].entries * (part->is_written ? 2.0F : 1.0F);
}

static void split_by_loops(Allocation *allocation, const Piece *piece) {
    Arena *arena = allocation->arena;
    LoopParts parts = sort_references(allocation, piece);
    for (size_t i = 0; i < parts.count; i++) {
        LoopPart *part = &parts.items[i];
        uint32_t count = part->references.count;
        Reference *references =
            arena_copy(arena, part->references.items, count * sizeof(Reference));
        if (deserves_piece(allocation, piece->web, part)) {
            Life life = intersect_lives(arena, &piece->life, &allocation->loops[part->loop].extent);
            life.references = references;
            life.reference_count = count;
            enqueue_piece(allocation,
                          new_piece(allocation, piece->web, PIECE_LOOP, part->loop, life));
        } else {
            add_runs(allocation, piece, references, count, NO_REGISTER);
        }
        VECTOR_FREE(part->references);
    }
    VECTOR_FREE(parts);
}

void split_piece(Allocation *allocation, const Piece *piece) {
    allocation->webs[piece->web].is_split = true;
    if (piece->kind == PIECE_RUN)
        add_runs(allocation, piece, piece->life.references, piece->life.reference_count,
                 NO_REGISTER);
    else
        split_by_loops(allocation, piece);
}

// A piece in a register that its calls destroy keeps it only between them.
void cut_at_calls(Allocation *allocation) {
    for (size_t i = 0, count = allocation->pieces.count; i < count; i++) {
        Piece *piece = allocation->pieces.items[i];
        Register real = piece->real;
        if (!real || !(piece->destroyed & REGISTER_BIT(real)))
            continue;
        release_register(allocation, piece);
        allocation->webs[piece->web].is_split = true;
        allocation->webs[piece->web].former = real;
        add_runs(allocation, piece, piece->life.references, piece->life.reference_count, real);
    }
}
