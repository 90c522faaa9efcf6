// Which real register is taken at which point: a bitmap for each, so that asking whether a whole
// range is free looks at 64 points a step.
#include "cc1/regalloc/global.h"

enum { WORD_BITS = 64 };

// The bits of one word that lie from `start` up to `end`.
static uint64_t bits_within(uint32_t word, Point start, Point end) {
    uint64_t bits = UINT64_MAX;
    if (word == start / WORD_BITS)
        bits <<= start % WORD_BITS;
    if (word == end / WORD_BITS)
        bits &= ((uint64_t)1 << end % WORD_BITS) - 1;
    return bits;
}

// Taking and releasing are the same: the bits of a piece's ranges are its own.
static void flip_ranges(uint64_t *bitmap, const Life *life) {
    for (const Range *range = life->ranges; range < life->ranges + life->range_count; range++)
        for (uint32_t word = range->start / WORD_BITS; word * WORD_BITS < range->end; word++)
            bitmap[word] ^= bits_within(word, range->start, range->end);
}

static void reserve(Allocation *allocation, RegisterSet registers, Point point) {
    for (registers &= allocation->function->allocatable; registers; registers &= registers - 1)
        allocation->taken[first_register(registers)][point / WORD_BITS] |= (uint64_t)1
                                                                           << point % WORD_BITS;
}

// What a call destroys is not recorded here: a piece knows whether it crosses one.
void reserve_fixed_registers(Allocation *allocation) {
    uint32_t words = read_point(allocation->instruction_count) / WORD_BITS + 1;
    for (Register real = RAX; real <= XMM15; real++)
        allocation->taken[real] = ARENA_ARRAY(allocation->arena, uint64_t, words);
    RegisterSet live = 0;
    for (uint32_t index = allocation->instruction_count; index--;) {
        const MachineInstruction *instruction = allocation->instructions[index];
        FixedRegisters fixed = machine_fixed_registers(instruction);
        if (index == block_at(allocation, index)->last)
            live = 0;
        reserve(allocation, x86_has(instruction, CALLS) ? live : live | fixed.writes,
                write_point(index));
        live = (live & ~fixed.writes) | fixed.reads;
        reserve(allocation, live | fixed.barred, read_point(index));
        allocation->in_use |= fixed.writes;
    }
}

Point next_taken(const Allocation *allocation, Register real, Point start, Point end) {
    for (uint32_t word = start / WORD_BITS; word * WORD_BITS < end; word++) {
        uint64_t bits = allocation->taken[real][word] & bits_within(word, start, end);
        if (bits)
            return word * WORD_BITS + __builtin_ctzll(bits);
    }
    return end;
}

bool is_free_for(const Allocation *allocation, Register real, const Life *life) {
    for (const Range *range = life->ranges; range < life->ranges + life->range_count; range++)
        if (next_taken(allocation, real, range->start, range->end) < range->end)
            return false;
    return true;
}

// A holder is written only where each range starts, and at the start of each word that it covers.
static void set_holder(Allocation *allocation, const Piece *piece, uint32_t holder) {
    const Life *life = &piece->life;
    uint32_t *holders = allocation->holders[piece->real];
    for (const Range *range = life->ranges; range < life->ranges + life->range_count; range++)
        for (Point point = range->start; point < range->end; point = align_up(point + 1, WORD_BITS))
            holders[point] = holder;
    flip_ranges(allocation->taken[piece->real], life);
}

// The operands always show the current choice, which is how a copy hints at its other side.
static void show_in_operands(const Allocation *allocation, const Piece *piece) {
    for (uint32_t i = 0; i < piece->life.reference_count; i++) {
        MachineInstruction *instruction = allocation->instructions[piece->life.references[i].index];
        for (unsigned j = 0; j < instruction->operand_count; j++)
            for (int part = BASE; part <= INDEX; part++)
                if (web_of(allocation, instruction->operands[j].name[part]) == piece->web)
                    instruction->operands[j].real[part] = piece->real;
    }
}

void take_register(Allocation *allocation, Piece *piece, Register real) {
    if (!allocation->holders[real])
        allocation->holders[real] =
            ARENA_ARRAY(allocation->arena, uint32_t, read_point(allocation->instruction_count));
    piece->real = real;
    allocation->in_use |= REGISTER_BIT(real);
    set_holder(allocation, piece, piece->index + 1);
    show_in_operands(allocation, piece);
}

void release_register(Allocation *allocation, Piece *piece) {
    set_holder(allocation, piece, 0);
    piece->real = NO_REGISTER;
    piece->saving = SAVE_NEVER;
    show_in_operands(allocation, piece);
}

Piece *holder_at(const Allocation *allocation, Register real, Point point) {
    const uint32_t *holders = allocation->holders[real];
    Point noted = point;
    while (holders && !holders[noted] && noted % WORD_BITS)
        noted--;
    Piece *piece = holders && holders[noted] ? allocation->pieces.items[holders[noted] - 1] : NULL;
    return piece && is_live_at(&piece->life, point) ? piece : NULL;
}
