// A symbol has two owners. Lowering may change what is declared of it at any time, as when a
// function that has been called is defined. The back end notes what it has written of it. So the
// back end works on a snapshot, whose first part is copied by the sender when it packs, and whose
// last part the receiver copies in before the work and back afterwards. Neither thread ever touches
// the other's part of the true symbol.
#include "cc1/relay/parcel.h"

#include "cc1/ir/copy.h"
#include "cc1/ir/edit.h"
#include "cc1/lower/describe.h"

typedef struct Snapshot {
    IrSymbol copy;
    IrSymbol *symbol;
    struct Snapshot *next;
} Snapshot;

enum { WRITERS_PART = offsetof(IrSymbol, is_referenced) };

// ---- The sender

// By a symbol's index. One parcel has one snapshot of it, so that pointers can still be compared.
typedef struct Latest {
    uint64_t parcel;
    Snapshot *snapshot;
} Latest;

static VECTOR(Latest) latest;

Parcel new_parcel(Arena *arena) {
    static uint64_t count;
    while (latest.count < ir_symbols.count)
        VECTOR_PUSH(latest, (Latest){0});
    return (Parcel){arena, .number = ++count};
}

static IrSymbol *snapshot_of(Parcel *parcel, IrSymbol *symbol) {
    Latest *known = &latest.items[symbol->index];
    if (known->parcel != parcel->number) {
        Snapshot *snapshot = ARENA_NEW(parcel->arena, Snapshot);
        memcpy(&snapshot->copy, symbol, WRITERS_PART);
        snapshot->symbol = symbol;
        snapshot->next = parcel->snapshots;
        parcel->snapshots = snapshot;
        parcel->size += sizeof *snapshot;
        *known = (Latest){parcel->number, snapshot};
    }
    return &known->snapshot->copy;
}

static void *pack_bytes(Parcel *parcel, const void *bytes, size_t size) {
    parcel->size += size;
    return arena_copy(parcel->arena, bytes, size);
}

#define PACK_VECTOR(parcel, vector)                                                                \
    ((vector).items = pack_bytes(parcel, (vector).items, (vector).count * sizeof *(vector).items))

static void pack_instruction(Parcel *parcel, Instruction *instruction) {
    if (instruction->opcode == IR_SYMBOL)
        instruction->symbol = snapshot_of(parcel, instruction->symbol);
    else if (ir_may_have_details(instruction))
        ir_copy_details(parcel->arena, instruction);
}

// Only forced inlining has found the predecessors. Their arrays have room to grow.
static void pack_block(Parcel *parcel, Block *block) {
    size_t size = block->successor_count * sizeof(BlockId);
    block->successors = pack_bytes(parcel, block->successors, size);
    if (block->arrivals)
        block->arrivals = pack_bytes(parcel, block->arrivals, size);
    if (block->predecessor_count) {
        size_t room = ir_room_for(block->predecessor_count);
        size = block->predecessor_count * sizeof(BlockId);
        BlockId *both = ARENA_ARRAY(parcel->arena, BlockId, 2 * room);
        block->predecessors = memcpy(both, block->predecessors, size);
        block->departures = memcpy(both + room, block->departures, size);
    }
    if (block->label)
        block->label = snapshot_of(parcel, block->label);
}

// The function may be declared again, which changes its Symbol.
static const DebugFunction *pack_description(Parcel *parcel, const DebugFunction *description) {
    DebugFunction *copy = ARENA_NEW(parcel->arena, DebugFunction);
    *copy = (DebugFunction){.symbol = pack_bytes(parcel, description->symbol, sizeof(Symbol)),
                            .labels = description->labels,
                            .position_count = description->position_count};
    return copy;
}

IrFunction *pack_function(Parcel *parcel, const IrFunction *function) {
    assert(!function->notes && !function->loops); // the optimiser has not seen it
    IrFunction *copy = pack_bytes(parcel, function, sizeof *function);
    copy->symbol = snapshot_of(parcel, function->symbol);
    PACK_VECTOR(parcel, copy->instructions);
    PACK_VECTOR(parcel, copy->blocks);
    PACK_VECTOR(parcel, copy->slots);
    PACK_VECTOR(parcel, copy->parameters);
    PACK_VECTOR(parcel, copy->positions);
    PACK_VECTOR(parcel, copy->scopes);
    PACK_VECTOR(parcel, copy->variables);
    for (size_t i = 1; i < copy->instructions.count; i++)
        pack_instruction(parcel, &copy->instructions.items[i]);
    for (size_t i = 1; i < copy->blocks.count; i++)
        pack_block(parcel, &copy->blocks.items[i]);
    if (function->description)
        copy->description = pack_description(parcel, function->description);
    return copy;
}

IrData *pack_data(Parcel *parcel, const IrData *data, bool is_held) {
    IrData *copy = ir_copy_data(parcel->arena, data);
    for (size_t i = 0; i < copy->piece_count; i++) {
        IrPiece *piece = &copy->pieces[i];
        parcel->size += sizeof *piece + (piece->kind == PIECE_BYTES ? piece->size : 0);
        if (!is_held && (piece->kind == PIECE_ADDRESS || piece->kind == PIECE_DIFFERENCE))
            piece->symbol = snapshot_of(parcel, piece->symbol);
        if (!is_held && piece->kind == PIECE_DIFFERENCE)
            piece->minus = snapshot_of(parcel, piece->minus);
    }
    if (!is_held)
        copy->symbol = snapshot_of(parcel, data->symbol);
    return copy;
}

Text pack_text(Parcel *parcel, Text text) {
    return (Text){pack_bytes(parcel, text.bytes, text.length), text.length};
}

// ---- The receiver

static void copy_writers_part(IrSymbol *to, const IrSymbol *from) {
    memcpy((char *)to + WRITERS_PART, (const char *)from + WRITERS_PART, sizeof *to - WRITERS_PART);
}

void open_parcel(const Parcel *parcel) {
    for (Snapshot *snapshot = parcel->snapshots; snapshot; snapshot = snapshot->next)
        copy_writers_part(&snapshot->copy, snapshot->symbol);
}

void close_parcel(const Parcel *parcel) {
    for (Snapshot *snapshot = parcel->snapshots; snapshot; snapshot = snapshot->next)
        copy_writers_part(snapshot->symbol, &snapshot->copy);
}

// Gives `to` the items of `from`, in the memory of `spare`.
#define UNPACK_VECTOR(to, from, spare)                                                             \
    ((to) = (spare), (to).count = (from).count, VECTOR_RESERVE(to, (to).count + 1),                \
     memcpy((to).items, (from).items, (to).count * sizeof *(to).items))

IrFunction *unpack_function(const IrFunction *packed) {
    static IrFunction function;
    arena_reset(&function.arena);
    IrFunction earlier = function;
    function = *packed;
    function.arena = earlier.arena;
    UNPACK_VECTOR(function.instructions, packed->instructions, earlier.instructions);
    UNPACK_VECTOR(function.blocks, packed->blocks, earlier.blocks);
    UNPACK_VECTOR(function.slots, packed->slots, earlier.slots);
    UNPACK_VECTOR(function.parameters, packed->parameters, earlier.parameters);
    UNPACK_VECTOR(function.positions, packed->positions, earlier.positions);
    UNPACK_VECTOR(function.scopes, packed->scopes, earlier.scopes);
    UNPACK_VECTOR(function.variables, packed->variables, earlier.variables);
    return &function;
}
