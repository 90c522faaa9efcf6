// The facts from which regions are grown: which registers are busy at each point, and what a value
// does in each block where it is live.
#include "cc1/regalloc/regions.h"

// An operand in memory costs less than a load of its own.
static const float OPERAND_COST = 0.6F;

// Even an instruction that never runs takes room.
static const float LEAST_WEIGHT = 0.02F;

// ---- The function

// Each tenancy flips its register's bit where it starts and where it ends.
static void find_busy_points(Regions *regions) {
    const Allocation *allocation = regions->allocation;
    Point end = read_point(allocation->instruction_count);
    RegisterSet *busy = regions->busy = ARENA_ARRAY(allocation->arena, RegisterSet, end + 1);
    RegisterSet live = 0;
    for (size_t i = 0; i < allocation->pieces.count; i++) {
        const Piece *piece = allocation->pieces.items[i];
        for (uint32_t k = 0; piece->real && k < piece->life.range_count; k++) {
            busy[piece->life.ranges[k].start] ^= REGISTER_BIT(piece->real);
            busy[piece->life.ranges[k].end] ^= REGISTER_BIT(piece->real);
        }
    }
    for (Point point = 0; point < end; point++) {
        live ^= busy[point];
        busy[point] = live | allocation->reserved[point];
        regions->busy_in_block[allocation->block_of[point / 2]] |= busy[point];
    }
}

// An asm statement may be an asm goto.
static uint32_t first_exit(const Allocation *allocation, const BlockFacts *block) {
    uint32_t index = block->first;
    for (; index < block->last; index++) {
        const MachineInstruction *at = allocation->instructions[index];
        if (machine_has(at, LEAVES) || (at->opcode == MACHINE_ASM && at->operand_count &&
                                        at->operands[at->operand_count - 1].kind == OPERAND_BLOCK))
            break;
    }
    return index;
}

static void spread_junction(Regions *regions, uint32_t first, Numbers *work) {
    const Allocation *allocation = regions->allocation;
    Junction *junction = regions->junction_at[first] = ARENA_NEW(allocation->arena, Junction);
    VECTOR_PUSH(*work, first);
    while (work->count) {
        uint32_t side = VECTOR_POP(*work), is_end = side % 2;
        const BlockFacts *block = &allocation->blocks[side / 2];
        for (uint32_t i = is_end ? block->successor_count : block->predecessor_count; i--;) {
            uint32_t other = is_end ? 2 * block->successors[i] : 2 * block->predecessors[i] + 1;
            if (!regions->junction_at[other])
                VECTOR_PUSH(*work, other);
            regions->junction_at[other] = junction;
        }
    }
}

void begin_regions(Regions *regions, Allocation *allocation) {
    uint32_t count = allocation->block_count;
    regions->allocation = allocation;
    regions->busy_in_block = ARENA_ARRAY(allocation->arena, RegisterSet, count);
    regions->exits = ARENA_ARRAY(allocation->arena, uint32_t, count);
    regions->junction_at = ARENA_ARRAY(allocation->arena, Junction *, 2 * count);
    find_busy_points(regions);
    Numbers work = {0};
    for (uint32_t side = 0; side < 2 * count; side++)
        if (!regions->junction_at[side])
            spread_junction(regions, side, &work);
    VECTOR_FREE(work);
    for (uint32_t i = 0; i < count; i++)
        regions->exits[i] = first_exit(allocation, &allocation->blocks[i]);
}

// The range is within one block.
void mark_busy(Regions *regions, Range range, Register real, bool is_busy) {
    for (Point point = range.start; point < range.end; point++)
        regions->busy[point] =
            (regions->busy[point] & ~REGISTER_BIT(real)) | (is_busy ? REGISTER_BIT(real) : 0);
    if (is_busy)
        regions->busy_in_block[regions->allocation->block_of[range.start / 2]] |=
            REGISTER_BIT(real);
}

static RegisterSet busy_over(Regions *regions, Point start, Point end) {
    RegisterSet busy = 0;
    for (Point point = start; point < end; point++)
        busy |= regions->busy[point];
    return busy;
}

// ---- One value

static const Operand *operand_for(const Regions *regions, Reference reference, Register *real) {
    const Operand *operand = regions->allocation->instructions[reference.index]->operands;
    for (;; operand++) {
        for (int part = BASE; part <= INDEX; part++) {
            *real = operand->real[part];
            if (web_of(regions->allocation, operand->name[part]) == regions->web)
                return operand;
        }
    }
}

static void weigh_visit(const Regions *regions, Visit *visit) {
    const Allocation *allocation = regions->allocation;
    float cost = visit->piece ? 1 : OPERAND_COST;
    bool writes = false;
    for (const Reference *reference = visit->first; reference <= visit->last; reference++)
        writes |= reference->role & WRITE;
    visit->load_gain = visit->first->role & READ ? cost : 0;
    if (writes && is_live_after(&allocation->webs[regions->web].life, *visit->last))
        visit->store_gain = 1;
    if (!visit->piece && !visit->load_gain) // the store is no longer a part of the instruction
        visit->load_gain = OPERAND_COST - 1;
}

// Returns the reference after those that it dealt with.
static const Reference *add_visit(Regions *regions, const Reference *first) {
    Register real;
    Visit visit = {.first = first, .last = first};
    if (operand_for(regions, *first, &real)->kind != OPERAND_SPILLED) {
        if (!real) // the definition of a constant
            return first + 1;
        visit.piece = holder_at(regions->allocation, real, start_of_reference(*first));
        if (visit.piece->kind == PIECE_LOOP)
            return first + 1;
        visit.last += visit.piece->life.reference_count - 1;
        mark_busy(regions, visit.piece->life.ranges[0], real, false);
    }
    weigh_visit(regions, &visit);
    VECTOR_PUSH(regions->visits, visit);
    return visit.last + 1;
}

static void find_obstacles(Regions *regions, Stay *stay) {
    Point start = read_point(stay->block->first), end = read_point(stay->block->last + 1);
    RegisterSet busy = 0;
    regions->budget -= end - start;
    for (Visit *visit = stay->visits; visit < stay->visits_end; visit++) {
        visit->busy_before = busy |= busy_over(regions, start, end_of_reference(*visit->last));
        start = end_of_reference(*visit->last);
    }
    busy = 0;
    for (Visit *visit = stay->visits_end; visit > stay->visits;) {
        visit--;
        visit->busy_after = busy |= busy_over(regions, start_of_reference(*visit->first), end);
        end = start_of_reference(*visit->first);
    }
    stay->busy = busy | stay->visits->busy_before;
}

static Junction *meet_junction(Regions *regions, uint32_t side) {
    Junction *junction = regions->junction_at[side];
    if (junction->web != regions->web) {
        RegisterSet allowed = regions->allocation->function->registers.items[regions->web].allowed;
        *junction = (Junction){regions->web, .free = allowed};
        VECTOR_PUSH(regions->junctions, junction);
    }
    return junction;
}

// The web's visits have room enough not to move.
static const Reference *add_stay(Regions *regions, uint32_t number, const Reference *next) {
    const Allocation *allocation = regions->allocation;
    const Life *life = &allocation->webs[regions->web].life;
    const Reference *end = life->references + life->reference_count;
    const BlockFacts *block = &allocation->blocks[number];
    bool is_small = level_of(allocation->function->ir) == OPTIMIZE_SIZE;
    Stay stay = {block, .visits = regions->visits.items + regions->visits.count,
                 .busy = regions->busy_in_block[number],
                 .weight = is_small ? 1 : block->block->frequency + LEAST_WEIGHT};
    bool is_named = next < end && next->index <= block->last;
    if (!is_named || next->role & READ)
        stay.in = meet_junction(regions, 2 * number);
    if (!is_named || is_live_at(life, write_point(block->last)))
        stay.out = meet_junction(regions, 2 * number + 1);
    while (next < end && next->index <= block->last)
        next = add_visit(regions, next);
    stay.visits_end = regions->visits.items + regions->visits.count;
    if (stay.visits < stay.visits_end)
        find_obstacles(regions, &stay);
    if (stay.out)
        stay.out->free &=
            ~busy_over(regions, read_point(regions->exits[number]), read_point(block->last + 1));
    VECTOR_PUSH(regions->stays, stay);
    return next;
}

// A loop that has a piece of its own is entered and left through the slot.
static void close_loops(Regions *regions) {
    const Allocation *allocation = regions->allocation;
    for (const Piece *piece = allocation->webs[regions->web].loop_pieces; piece;
         piece = piece->next_of_web) {
        for (uint32_t i = 0; piece->real && i < piece->life.range_count; i++) {
            Range range = piece->life.ranges[i];
            for (uint32_t side = 2 * allocation->block_of[range.start / 2];
                 side <= 2 * allocation->block_of[(range.end - 1) / 2] + 1; side++)
                regions->junction_at[side]->free = 0;
        }
    }
}

static void link_stays(Regions *regions) {
    for (size_t i = 0; i < regions->stays.count; i++) {
        Stay *stay = &regions->stays.items[i];
        if (stay->in) {
            stay->next_in = stay->in->entered;
            stay->in->entered = stay;
        }
        if (stay->out) {
            stay->next_out = stay->out->left;
            stay->out->left = stay;
            stay->out->weight += stay->weight;
        }
    }
}

void list_stays(Regions *regions, Register web) {
    const Allocation *allocation = regions->allocation;
    const Life *life = &allocation->webs[web].life;
    const Reference *next = life->references;
    regions->web = web;
    regions->stays.count = regions->visits.count = regions->junctions.count = 0;
    VECTOR_RESERVE(regions->visits, life->reference_count);
    for (uint32_t i = 0, number = 0; i < life->range_count; i++) {
        number = MAX(number, allocation->block_of[life->ranges[i].start / 2]);
        for (; number <= allocation->block_of[(life->ranges[i].end - 1) / 2]; number++)
            next = add_stay(regions, number, next);
    }
    close_loops(regions);
    link_stays(regions);
}

void leave_stays(Regions *regions) {
    for (size_t i = 0; i < regions->visits.count; i++) {
        const Piece *piece = regions->visits.items[i].piece;
        if (piece && piece->real)
            mark_busy(regions, piece->life.ranges[0], piece->real, true);
    }
}
