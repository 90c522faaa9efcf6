// What the passes of the global allocator share. global.c explains them.
#pragma once

#include "cc1/regalloc/life.h"
#include "cc1/regalloc/regalloc.h"

typedef VECTOR(uint32_t) Numbers;

// A virtual register, or several that were merged.
typedef struct Web {
    Life life;
    SlotId slot;
    bool is_merged, is_split;
    uint8_t former;                   // a register that it had, until it was cut at its calls
    struct Piece *loop_pieces;        // a list
    const MachineInstruction *recipe; // its one definition, if that makes a constant
} Web;

typedef enum PieceKind { PIECE_WHOLE, PIECE_LOOP, PIECE_RUN, PIECE_SINGLE } PieceKind;

typedef struct Piece {
    Life life;
    struct Piece *next_of_web; // among its loop pieces
    Register web;
    uint8_t kind; // a PieceKind
    uint8_t real;
    uint8_t evictions;
    bool
        lacks_frame; // where it starts, so a callee-saved register would bring the prologue forward
    RegisterSet destroyed; // by the calls that it lives across
    uint32_t index;        // among the pieces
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
    uint32_t loop;        // the innermost that the allocator tells apart, or 0
    uint32_t *predecessors, *successors;
    uint32_t predecessor_count, successor_count;
} BlockFacts;

typedef struct LoopFacts {
    const BlockFacts *header;
    uint32_t parent;
    float entries; // how often it is entered
    Life extent;   // the points of its blocks, and of the loops inside it
    uint32_t part; // scratch for split.c
} LoopFacts;

// A stretch over which a real register is taken.
typedef struct Tenancy {
    Range range;
    Piece *holder; // NULL where the register is live in its own right
} Tenancy;

// The tenancies of one real register, each known by its last point.
typedef struct Occupancy {
    PointSet last_points;
    uint32_t *tenancy_at; // by such a point: an index into `tenancies` plus 1, if a piece holds it
} Occupancy;

// A load or a store at the edge of a region.
typedef enum TransferKind { LOAD_BEFORE, STORE_AFTER, STORE_ON_ENTRY } TransferKind;

typedef struct Transfer {
    TransferKind kind;
    Register web, real;
    uint32_t index; // of an instruction
} Transfer;

// One operand's use of a virtual register.
typedef struct Mention {
    Register name;
    Reference reference;
} Mention;

typedef struct Allocation {
    MachineFunction *function;
    Arena *arena;

    uint32_t instruction_count, block_count;
    MachineInstruction **instructions;
    uint32_t *block_of;     // by instruction
    BlockFacts *blocks;     // in the order of the code
    uint32_t *block_number; // by MachineBlock.index
    LoopFacts *loops;       // numbered as the IR does
    float prologues;        // for each call of the function
    uint32_t *calls_before; // by instruction
    double *call_frequency_before;
    RegisterSet *destroyed_by; // by call, in the order of the code

    VECTOR(Mention) mentions; // in the order of the code
    Web *webs; // by virtual register; only a representative's is used after coalescing
    VECTOR(Piece *) pieces;
    VECTOR(Piece *) queue; // a heap

    Occupancy occupancy[FIRST_VIRTUAL];
    VECTOR(Tenancy) tenancies;
    RegisterSet *reserved; // by point: those that the code itself names, or that a call destroys
    RegisterSet in_use;
    VECTOR(Transfer) transfers;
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

// survey.c
void survey_code(Allocation *allocation);
// The loop directly inside `outer` that holds the block, or 0.
uint32_t inner_loop(const Allocation *allocation, const BlockFacts *block, uint32_t outer);
// By the calls among these instructions, of which the last is left out.
RegisterSet destroyed_between(const Allocation *allocation, uint32_t first, uint32_t end);
bool is_inside_loop(const Allocation *allocation, const BlockFacts *block, uint32_t loop);

// liveness.c
void find_lives(Allocation *allocation);
void find_references(Allocation *allocation);
void merge_references(Allocation *allocation); // after coalescing

// coalesce.c
void coalesce(Allocation *allocation);

// occupancy.c
void reserve_fixed_registers(Allocation *allocation);
// The first tenancy that ends after the point. Beyond them all is one at the end of the code.
Tenancy next_tenancy(const Allocation *allocation, Register real, Point point);
bool is_free_for(const Allocation *allocation, Register real, const Life *life);
void take_register(Allocation *allocation, Piece *piece, Register real);
void release_register(Allocation *allocation, Piece *piece);
void show_in_instruction(const Allocation *allocation, uint32_t index, Register web, Register real);
Piece *holder_at(const Allocation *allocation, Register real, Point point);

// pieces.c
void add_whole_pieces(Allocation *allocation); // one for each web
Piece *new_piece(Allocation *allocation, Register web, PieceKind kind, uint32_t loop, Life life);
void enqueue_piece(Allocation *allocation, Piece *piece);
Piece *dequeue_piece(Allocation *allocation); // the longest

// assign.c
void assign_registers(Allocation *allocation);

// split.c
void split_piece(Allocation *allocation, const Piece *piece);
void cut_at_calls(Allocation *allocation);

// regions.c
void grow_regions(Allocation *allocation);

// rewrite.c
void rewrite_code(Allocation *allocation);
