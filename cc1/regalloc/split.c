// Cutting a piece that got no register into smaller ones: one for each inner loop that uses the
// value enough, then one for each run of uses within a block, and at last one for each instruction.
// Many instructions need no register at all, and can use the slot where it lies.
#include "cc1/regalloc/global.h"

// Uses that are farther apart than this many instructions are not worth holding a register between.
enum { LONGEST_GAP = 12 };

static const IrLoop *loop_at(const Allocation *allocation, uint32_t loop) {
    return &allocation->function->ir->loops[loop];
}

const BlockFacts *loop_header(const Allocation *allocation, uint32_t loop) {
    const MachineBlock *header =
        allocation->function->blocks_by_ir[loop_at(allocation, loop)->header];
    return &allocation->blocks[allocation->block_number[header->index]];
}

// The loop directly inside `outer` that holds the block, or 0.
static uint32_t inner_loop(const Allocation *allocation, const BlockFacts *block, uint32_t outer) {
    uint32_t loop = block->block->loop;
    while (loop && loop_at(allocation, loop)->parent != outer)
        loop = loop_at(allocation, loop)->parent;
    return loop;
}

bool is_inside_loop(const Allocation *allocation, const BlockFacts *block, uint32_t loop) {
    return inner_loop(allocation, block, loop_at(allocation, loop)->parent) == loop;
}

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
    if (mentions != 1 || found > 1 || !x86_has(instruction, FIRST_IN_MEMORY << found) ||
        (reference.role & WRITE ? operand->size != size : operand->size > size))
        return false;
    operand->kind = OPERAND_SPILLED;
    return true;
}

static void add_run(Allocation *allocation, Register web, Reference *references, uint32_t count) {
    Reference first = references[0], last = references[count - 1];
    if (count == 1 && use_slot_directly(allocation, web, first))
        return;
    Range *range = ARENA_NEW(allocation->arena, Range);
    range->start = first.role & (READ | EARLY) ? read_point(first.index) : write_point(first.index);
    range->end = (last.role & WRITE ? write_point(last.index) : read_point(last.index)) + 1;
    add_piece(allocation, web, count == 1 ? PIECE_SINGLE : PIECE_RUN, 0,
              (Life){range, references, 1, count, 0});
}

static bool continues_run(const Allocation *allocation, Reference earlier, Reference later) {
    return later.role & READ && later.index - earlier.index <= LONGEST_GAP &&
           allocation->block_of[earlier.index] == allocation->block_of[later.index] &&
           allocation->calls_before[earlier.index] == allocation->calls_before[later.index];
}

// The definition of a constant is dropped: each piece makes the constant for itself.
static void add_runs(Allocation *allocation, const Piece *piece, Reference *references,
                     uint32_t count) {
    for (uint32_t start = 0, end = 1; start < count; start = end++) {
        if (allocation->webs[piece->web].recipe && references[start].role & WRITE)
            continue;
        while (end < count && piece->kind != PIECE_RUN &&
               continues_run(allocation, references[end - 1], references[end]))
            end++;
        add_run(allocation, piece->web, references + start, end - start);
    }
}

// The part of the piece that lies in one of its inner loops.
typedef struct LoopPart {
    uint32_t loop;
    VECTOR(Range) ranges;
    VECTOR(Reference) references;
    float cost;
    bool is_written;
} LoopPart;

typedef struct Partition {
    VECTOR(LoopPart) parts;
    uint32_t *part_of_loop; // plus 1; all 0 between uses
} Partition;

static void sort_references(const Allocation *allocation, const Piece *piece,
                            Partition *partition) {
    for (uint32_t i = 0; i < piece->life.reference_count; i++) {
        Reference reference = piece->life.references[i];
        uint32_t loop = inner_loop(allocation, block_at(allocation, reference.index), piece->loop);
        if (!partition->part_of_loop[loop]) {
            VECTOR_PUSH(partition->parts, (LoopPart){.loop = loop});
            partition->part_of_loop[loop] = partition->parts.count;
        }
        LoopPart *part = &partition->parts.items[partition->part_of_loop[loop] - 1];
        VECTOR_PUSH(part->references, reference);
        part->cost += frequency_at(allocation, reference.index);
        part->is_written |= reference.role & WRITE;
    }
}

static void sort_ranges(const Allocation *allocation, const Piece *piece, Partition *partition) {
    for (uint32_t i = 0; i < piece->life.range_count; i++) {
        for (Range rest = piece->life.ranges[i]; rest.start < rest.end;) {
            const BlockFacts *block = block_at(allocation, rest.start / 2);
            Range within = {rest.start, MIN(rest.end, read_point(block->last + 1))};
            uint32_t loop = inner_loop(allocation, block, piece->loop);
            rest.start = within.end;
            if (!loop || !partition->part_of_loop[loop])
                continue;
            LoopPart *part = &partition->parts.items[partition->part_of_loop[loop] - 1];
            if (part->ranges.count && VECTOR_LAST(part->ranges).end == within.start)
                VECTOR_LAST(part->ranges).end = within.end;
            else
                VECTOR_PUSH(part->ranges, within);
        }
    }
}

// A piece for the loop costs a load each time it is entered, and a store when it is left.
static bool deserves_piece(const Allocation *allocation, Register web, const LoopPart *part) {
    if (!part->loop || (allocation->webs[web].recipe && part->is_written))
        return false;
    const BlockFacts *header = loop_header(allocation, part->loop);
    float entries = 0;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        const BlockFacts *predecessor = &allocation->blocks[header->predecessors[i]];
        if (!is_inside_loop(allocation, predecessor, part->loop))
            entries += predecessor->block->frequency;
    }
    return part->cost > entries * (part->is_written ? 2.0F : 1.0F);
}

static void split_by_loops(Allocation *allocation, const Piece *piece) {
    Arena *arena = allocation->arena;
    if (!allocation->part_of_loop)
        allocation->part_of_loop =
            ARENA_ARRAY(arena, uint32_t, allocation->function->ir->loop_count + 1);
    Partition partition = {.part_of_loop = allocation->part_of_loop};
    sort_references(allocation, piece, &partition);
    sort_ranges(allocation, piece, &partition);
    for (size_t i = 0; i < partition.parts.count; i++) {
        LoopPart *part = &partition.parts.items[i];
        Life life = {
            arena_copy(arena, part->ranges.items, part->ranges.count * sizeof(Range)),
            arena_copy(arena, part->references.items, part->references.count * sizeof(Reference)),
            part->ranges.count, part->references.count, 0};
        if (deserves_piece(allocation, piece->web, part))
            add_piece(allocation, piece->web, PIECE_LOOP, part->loop, life);
        else
            add_runs(allocation, piece, life.references, life.reference_count);
        partition.part_of_loop[part->loop] = 0;
        VECTOR_FREE(part->ranges);
        VECTOR_FREE(part->references);
    }
    VECTOR_FREE(partition.parts);
}

void split_piece(Allocation *allocation, const Piece *piece) {
    allocation->webs[piece->web].is_split = true;
    if (piece->kind == PIECE_RUN)
        add_runs(allocation, piece, piece->life.references, piece->life.reference_count);
    else
        split_by_loops(allocation, piece);
}
