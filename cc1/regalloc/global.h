// What the passes of the global allocator share. In order they are:
//
//   liveness.c   numbers the instructions, and finds where each virtual register is live
//   coalesce.c   merges registers that are copied to one another and never live together
//   pieces.c     makes each a piece, weighs it, and queues it
//   assign.c     gives out real registers, longest life first, evicting what is used less densely
//   split.c      cuts what gets none into smaller pieces, which join the queue
//   rewrite.c    adds the loads and stores that join the pieces
//
// A value that is split lives in a slot, and each of its pieces is a register that caches the slot
// over a loop, a run of instructions, or one instruction. Pieces never hand over to one another
// directly, so joining them needs no shuffling of registers.
#pragma once

#include "cc1/regalloc/regalloc.h"

// Instruction i reads at point 2i and writes at point 2i + 1.
typedef uint32_t Point;

static inline Point read_point(uint32_t index) {
    return 2 * index;
}

static inline Point write_point(uint32_t index) {
    return 2 * index + 1;
}

typedef struct Range {
    Point start, end; // the end is not included
} Range;

// All that one instruction does with a value.
typedef struct Reference {
    uint32_t index;
    uint8_t role;
} Reference;

// Where something is live and where it is used. Both lists are sorted.
typedef struct Life {
    Range *ranges;
    Reference *references;
    uint32_t range_count, reference_count;
    uint32_t range_capacity; // 0 if there is no room to grow in place
} Life;

// A virtual register, or several that were merged.
typedef struct Web {
    Life life;
    SlotId slot;
    bool is_split;
    const MachineInstruction *recipe; // its one definition, if that makes a constant
} Web;

typedef enum PieceKind { PIECE_WHOLE, PIECE_LOOP, PIECE_RUN, PIECE_SINGLE } PieceKind;

// How a piece in a caller-saved register gets across calls.
typedef enum Saving { SAVE_NEVER, SAVE_BEFORE_CALLS, SAVE_AFTER_WRITES } Saving;

typedef struct Piece {
    Life life;
    Register web;
    uint8_t kind;   // a PieceKind
    uint8_t saving; // a Saving
    uint8_t real;
    uint8_t evictions;
    bool crosses_calls;
    uint32_t index; // among the pieces
    uint32_t loop;
    uint32_t length;
    // All weighed by frequency.
    float cost;       // of the memory accesses that a register saves
    float write_cost; // of the writes alone
    float call_cost;  // of the calls that it lives across
    float density;    // the cost for each point, which decides who evicts whom
} Piece;

typedef struct BlockFacts {
    MachineBlock *block;
    uint32_t first, last; // instructions
    uint32_t *predecessors, *successors;
    uint32_t predecessor_count, successor_count;
} BlockFacts;

typedef struct Allocation {
    MachineFunction *function;
    Arena *arena;

    uint32_t instruction_count, block_count;
    MachineInstruction **instructions;
    uint32_t *block_of;     // by instruction
    BlockFacts *blocks;     // in the order of the code
    uint32_t *block_number; // by MachineBlock.index
    uint32_t *calls_before; // by instruction
    double *call_frequency_before;

    Web *webs; // by virtual register; only a representative's is used after coalescing
    VECTOR(Piece *) pieces;
    VECTOR(Piece *) queue;  // a heap
    uint32_t *part_of_loop; // scratch for split.c

    // By real register: a bit for each point where it is taken, and by which piece. A point that
    // is taken by no piece is where the register is live in its own right.
    uint64_t *taken[FIRST_VIRTUAL];
    uint32_t *holders[FIRST_VIRTUAL]; // indexes into `pieces`, plus 1
    RegisterSet in_use;
} Allocation;

static inline Register web_of(const Allocation *allocation, Register name) {
    Register other = allocation->function->registers.items[name].merged_with;
    return other ? other : name;
}

static inline const BlockFacts *block_at(const Allocation *allocation, uint32_t index) {
    return &allocation->blocks[allocation->block_of[index]];
}

static inline float frequency_at(const Allocation *allocation, uint32_t index) {
    return block_at(allocation, index)->block->frequency;
}

// liveness.c
void number_instructions(Allocation *allocation);
void find_lives(Allocation *allocation);
void find_references(Allocation *allocation);
bool is_live_at(const Life *life, Point point);
// The first range that ends after the point, or the count if there is none.
uint32_t find_range(const Life *life, Point point);

// coalesce.c
void coalesce(Allocation *allocation);

// occupancy.c
void reserve_fixed_registers(Allocation *allocation);
// The first point from `start` up to `end` where the register is taken, or `end`.
Point next_taken(const Allocation *allocation, Register real, Point start, Point end);
bool is_free_for(const Allocation *allocation, Register real, const Life *life);
void take_register(Allocation *allocation, Piece *piece, Register real);
void release_register(Allocation *allocation, Piece *piece);
Piece *holder_at(const Allocation *allocation, Register real, Point point);

// pieces.c
void add_whole_pieces(Allocation *allocation); // one for each web
void add_piece(Allocation *allocation, Register web, PieceKind kind, uint32_t loop, Life life);
void enqueue_piece(Allocation *allocation, Piece *piece);
Piece *dequeue_piece(Allocation *allocation); // the longest

// assign.c
void assign_registers(Allocation *allocation);

// split.c
void split_piece(Allocation *allocation, const Piece *piece);
bool is_inside_loop(const Allocation *allocation, const BlockFacts *block, uint32_t loop);
const BlockFacts *loop_header(const Allocation *allocation, uint32_t loop);

// rewrite.c
void rewrite_code(Allocation *allocation);
