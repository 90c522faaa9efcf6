// Giving out registers. Long lives go first, while there is most choice, and short ones fill the
// gaps. A piece that finds no register free may evict pieces that are used less densely than it
// is; they get another turn. A piece that can do neither is split.
#include "cc1/regalloc/global.h"
#include "lib/diag/program.h"

#include <float.h>

enum {
    MOST_EVICTIONS = 4, // a piece that was evicted this often stops evicting others
    LENGTH_BIAS = 40,   // keeps very short pieces from looking infinitely dense
};

// A push and a pop, once for each call of the function.
static const float CALLEE_SAVE_COST = 1.5F;

static bool goes_before(const Piece *a, const Piece *b) {
    return a->length != b->length ? a->length > b->length : a->index < b->index;
}

static void enqueue(Allocation *allocation, Piece *piece) {
    VECTOR_PUSH(allocation->queue, piece);
    Piece **heap = allocation->queue.items;
    size_t at = allocation->queue.count - 1;
    for (; at && goes_before(piece, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = piece;
}

static Piece *dequeue(Allocation *allocation) {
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
        piece->crosses_calls = true;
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

void add_piece(Allocation *allocation, Register web, PieceKind kind, uint32_t loop, Life life) {
    Piece *piece = ARENA_NEW(allocation->arena, Piece);
    *piece = (Piece){
        .life = life, .web = web, .kind = kind, .loop = loop, .index = allocation->pieces.count};
    weigh(allocation, piece);
    VECTOR_PUSH(allocation->pieces, piece);
    enqueue(allocation, piece);
}

// Fills in, for each register, how much copying would vanish if the piece had it.
static RegisterSet find_hints(const Allocation *allocation, const Piece *piece, float *savings) {
    RegisterSet hinted = 0;
    for (uint32_t i = 0; i < piece->life.reference_count; i++) {
        Reference reference = piece->life.references[i];
        const MachineInstruction *instruction = allocation->instructions[reference.index];
        if (instruction->opcode != X86_COPY)
            continue;
        const Operand *other = &instruction->operands[reference.role & WRITE ? 1 : 0];
        Register real = other->real[0];
        if (!real) // it has none yet, but may be bound for one
            real = allocation->function->registers.items[web_of(allocation, other->name[0])].hint;
        if (!real)
            continue;
        float saving = frequency_at(allocation, reference.index) * (other->real[0] ? 0.5F : 0.1F);
        savings[real] = (hinted & REGISTER_BIT(real) ? savings[real] : 0) + saving;
        hinted |= REGISTER_BIT(real);
    }
    return hinted;
}

// The loads and stores that having this register would add.
static float price_of(const Allocation *allocation, const Piece *piece, Register real) {
    if (REGISTER_BIT(real) & CALLEE_SAVED)
        return allocation->in_use & REGISTER_BIT(real) ? 0 : CALLEE_SAVE_COST;
    return piece->crosses_calls ? piece->call_cost + MIN(piece->call_cost, piece->write_cost) : 0;
}

static bool is_worth(const Allocation *allocation, const Piece *piece, Register real) {
    float price = price_of(allocation, piece, real);
    return !price || piece->kind == PIECE_SINGLE || price <= piece->cost;
}

static Register cheapest_free_register(const Allocation *allocation, const Piece *piece,
                                       RegisterSet allowed) {
    float savings[FIRST_VIRTUAL], best_price = FLT_MAX;
    RegisterSet hinted = find_hints(allocation, piece, savings);
    Register best = NO_REGISTER;
    while (allowed) {
        Register real = preferred_register(allowed & hinted ? allowed & hinted : allowed);
        allowed &= ~REGISTER_BIT(real);
        float price = price_of(allocation, piece, real);
        price -= hinted & REGISTER_BIT(real) ? savings[real] : 0;
        if (price < best_price && is_worth(allocation, piece, real) &&
            is_free_for(allocation, real, &piece->life)) {
            best = real;
            best_price = price;
        }
        if (best_price <= 0 && !(allowed & hinted))
            break;
    }
    return best;
}

// The next piece that holds the register somewhere in the range, which is advanced past it.
// False at the range's end. *holder is NULL where the register is live in its own right.
static bool next_holder(const Allocation *allocation, Register real, Range *range, Piece **holder) {
    range->start = next_taken(allocation, real, range->start, range->end);
    if (range->start == range->end)
        return false;
    *holder = holder_at(allocation, real, range->start);
    if (*holder) {
        const Life *life = &(*holder)->life;
        range->start = MIN(life->ranges[find_range(life, range->start)].end, range->end);
    }
    return true;
}

// The density of the densest piece in the way, or `limit` if it is that much or more.
static float resistance(const Allocation *allocation, const Piece *piece, Register real,
                        float limit) {
    float greatest = 0;
    for (uint32_t i = 0; i < piece->life.range_count; i++) {
        Range range = piece->life.ranges[i];
        for (Piece *holder; next_holder(allocation, real, &range, &holder);) {
            if (!holder || holder->density >= limit)
                return limit;
            greatest = MAX(greatest, holder->density);
        }
    }
    return greatest;
}

// Only registers that cost less than `dearest` are considered.
static Register evict_for(Allocation *allocation, const Piece *piece, RegisterSet allowed,
                          float dearest) {
    Register best = NO_REGISTER;
    float least = piece->density;
    for (; allowed; allowed &= allowed - 1) {
        Register real = first_register(allowed);
        float price = price_of(allocation, piece, real);
        if (price >= dearest || !is_worth(allocation, piece, real))
            continue;
        // What must be spent on saving it across calls is not gained.
        float gain = piece->kind == PIECE_SINGLE || !price ? 1 : 1 - price / piece->cost;
        float found = resistance(allocation, piece, real, least * gain);
        if (found < least * gain) {
            best = real;
            least = found / gain;
        }
    }
    for (uint32_t i = 0; best && i < piece->life.range_count; i++) {
        Range range = piece->life.ranges[i];
        for (Piece *holder; next_holder(allocation, best, &range, &holder);) {
            release_register(allocation, holder);
            holder->evictions++;
            enqueue(allocation, holder);
        }
    }
    return best;
}

static void assign(Allocation *allocation, Piece *piece) {
    RegisterSet allowed = allocation->function->registers.items[piece->web].allowed;
    Register real = cheapest_free_register(allocation, piece, allowed);
    // Saving a register around calls may be dearer than taking a callee-saved one from a lesser
    // use.
    float price = real ? price_of(allocation, piece, real) : FLT_MAX;
    bool is_poor = !real || (REGISTER_BIT(real) & CALLER_SAVED && price > piece->cost / 4);
    if (is_poor && piece->evictions < MOST_EVICTIONS) {
        Register better =
            evict_for(allocation, piece, real ? allowed & CALLEE_SAVED : allowed, price);
        real = better ? better : real;
    }
    if (real) {
        take_register(allocation, piece, real);
        if (piece->crosses_calls && REGISTER_BIT(real) & CALLER_SAVED)
            piece->saving =
                piece->write_cost <= piece->call_cost ? SAVE_AFTER_WRITES : SAVE_BEFORE_CALLS;
    } else if (piece->kind != PIECE_SINGLE) {
        split_piece(allocation, piece);
    } else {
        report_register_shortage(allocation->function,
                                 allocation->instructions[piece->life.references[0].index]);
        program_exit();
    }
}

static bool makes_constant(const MachineInstruction *instruction) {
    const Operand *source = &instruction->operands[1];
    switch (instruction->opcode) {
    case X86_CLEAR_SSE: return true;
    case X86_LEA:
        return !source->name[BASE] && !source->name[INDEX] &&
               source->anchor != ANCHOR_ABOVE_OUTGOING;
    case X86_MOV:
    case X86_MOVABS:
    case X86_MOVS:
    case X86_MOVUPS:
        return source->kind == OPERAND_IMMEDIATE || source->anchor == ANCHOR_GOT ||
               (source->anchor == ANCHOR_SYMBOL && source->symbol->linkage == LINK_PRIVATE &&
                source->symbol->is_constant && !source->name[INDEX]);
    default: return false;
    }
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
    return definition && makes_constant(definition) ? definition : NULL;
}

void assign_registers(Allocation *allocation) {
    for (Register name = FIRST_VIRTUAL; name < allocation->function->registers.count; name++) {
        Web *web = &allocation->webs[name];
        if (!web->life.reference_count)
            continue;
        web->recipe = find_recipe(allocation, &web->life);
        allocation->function->registers.items[name].is_rematerialized = web->recipe;
        add_piece(allocation, name, PIECE_WHOLE, 0, web->life);
    }
    while (allocation->queue.count)
        assign(allocation, dequeue(allocation));
}
