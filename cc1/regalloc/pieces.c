// Making pieces, weighing what a register is worth to each, and the queue in which they wait.
#include "cc1/regalloc/global.h"

#include <float.h>

enum { LENGTH_BIAS = 40 }; // keeps very short pieces from looking infinitely dense

static bool goes_before(const Piece *a, const Piece *b) {
    return a->length != b->length ? a->length > b->length : a->index < b->index;
}

void enqueue_piece(Allocation *allocation, Piece *piece) {
    VECTOR_PUSH(allocation->queue, piece);
    Piece **heap = allocation->queue.items;
    size_t at = allocation->queue.count - 1;
    for (; at && goes_before(piece, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = piece;
}

Piece *dequeue_piece(Allocation *allocation) {
    Piece **heap = allocation->queue.items, *first = heap[0], *last = VECTOR_POP(allocation->queue);
    size_t at = 0, count = allocation->queue.count;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && goes_before(heap[child + 1], heap[child]);
        if (!goes_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// A range crosses a call if it holds both of the call's points.
static void weigh(const Allocation *allocation, Piece *piece) {
    const Life *life = &piece->life;
    for (const Range *range = life->ranges; range < life->ranges + life->range_count; range++) {
        uint32_t first = (range->start + 1) / 2, end = range->end / 2;
        piece->length += range->end - range->start;
        if (first >= end || allocation->calls_before[first] == allocation->calls_before[end])
            continue;
        piece->destroyed |= destroyed_between(allocation, first, end);
        piece->call_cost += (float)(allocation->call_frequency_before[end] -
                                    allocation->call_frequency_before[first]);
    }
    for (uint32_t i = 0; i < life->reference_count; i++) {
        float frequency = frequency_at(allocation, life->references[i].index);
        piece->cost += life->references[i].role & READ ? frequency : 0;
        piece->write_cost += life->references[i].role & WRITE ? frequency : 0;
    }
    if (allocation->webs[piece->web].recipe) { // it is never stored, and is cheap to make
        piece->cost /= 2;
        piece->write_cost = 0;
    }
    piece->cost += piece->write_cost;
    piece->density =
        piece->kind == PIECE_SINGLE ? FLT_MAX : piece->cost / (float)(piece->length + LENGTH_BIAS);
}

Piece *new_piece(Allocation *allocation, Register web, PieceKind kind, uint32_t loop, Life life) {
    Piece *piece = ARENA_NEW(allocation->arena, Piece);
    *piece = (Piece){
        .life = life, .web = web, .kind = kind, .loop = loop, .index = allocation->pieces.count};
    piece->lacks_frame = block_at(allocation, life.ranges[0].start / 2)->block->lacks_frame;
    weigh(allocation, piece);
    VECTOR_PUSH(allocation->pieces, piece);
    if (kind == PIECE_LOOP) {
        piece->next_of_web = allocation->webs[web].loop_pieces;
        allocation->webs[web].loop_pieces = piece;
    }
    return piece;
}

static const MachineInstruction *find_recipe(const Allocation *allocation, const Life *life) {
    const MachineInstruction *definition = NULL;
    for (uint32_t i = 0; i < life->reference_count; i++) {
        if (!(life->references[i].role & WRITE))
            continue;
        if (definition)
            return NULL;
        definition = allocation->instructions[life->references[i].index];
    }
    return definition && machine_makes_constant(definition) ? definition : NULL;
}

void add_whole_pieces(Allocation *allocation) {
    for (Register name = FIRST_VIRTUAL; name < allocation->function->registers.count; name++) {
        Web *web = &allocation->webs[name];
        if (!web->life.reference_count)
            continue;
        web->recipe = find_recipe(allocation, &web->life);
        allocation->function->registers.items[name].is_rematerialized = web->recipe;
        enqueue_piece(allocation, new_piece(allocation, name, PIECE_WHOLE, 0, web->life));
    }
}
