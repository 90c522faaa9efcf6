// A loop often reads what its last turn stored:
//
//     for (i = 1; i < n; i++)             last = sums[0];
//         sums[i] = sums[i - 1] + x[i];   for (i = 1; i < n; i++)
//                                             sums[i] = last = last + x[i];
//
// Each turn then waits for a value to go to memory and come back, which takes several times as long
// as the addition. So a phi carries the value instead. A load that has become a phi can pass its
// own value on in the same way, to a load of `sums[i - 2]`.
//
// Needs: counters widened, and no unreachable blocks.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/loops/linear.h"
#include "cc1/opt/passes.h"

enum { MOST_ACCESSES = 32, MOST_CARRIED = 4 };

typedef struct Access {
    Instruction instruction;
    Value value;
    Value held; // what its memory holds once it has run, if that may be passed on; or 0
} Access;

// The accesses are in an order in which one turn can make them.
typedef struct Carrier {
    CountedLoop counted;
    Aliases aliases;
    Access accesses[MOST_ACCESSES];
    unsigned count;
    VECTOR(Value) loads_and_phis; // replaced last of all, since addresses are read until then
} Carrier;

// Whether the block closes a cycle within the turn: one with several entries is no inner loop.
static bool goes_back(const CountedLoop *counted, BlockId id) {
    const Block *block = ir_block(counted->function, id);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        uint32_t place = counted->loops->place[block->successors[i]];
        if (place > counted->loop->first && place <= counted->loops->place[id])
            return true;
    }
    return false;
}

// False if there are too many, or no store that could be carried.
static bool list_accesses(Carrier *carrier) {
    const CountedLoop *counted = &carrier->counted;
    bool has_store = false;
    carrier->count = 0;
    for (uint32_t place = counted->loop->first; place < counted->loop->end; place++) {
        BlockId block = counted->loops->order[place];
        if (goes_back(counted, block))
            return false;
        FOR_EACH_INSTRUCTION (value, counted->function, block) {
            const Instruction *instruction = ir_at(counted->function, value);
            if (instruction->opcode != IR_LOAD && !writes_memory(instruction))
                continue;
            if (carrier->count == MOST_ACCESSES || may_not_finish(instruction))
                return false;
            bool is_source = instruction->opcode == IR_STORE &&
                             dominates(&counted->loops->dominators, block, counted->back.from);
            carrier->accesses[carrier->count++] =
                (Access){*instruction, value, is_source ? stored_value_of(instruction) : 0};
            has_store |= is_source;
        }
    }
    return has_store;
}

static bool is_changed_by(Carrier *carrier, const Access *first, const Access *end,
                          const Extent *extent) {
    for (const Access *access = first; access < end; access++)
        if (may_change_load(&carrier->aliases, &access->instruction, extent))
            return true;
    return false;
}

// The access that leaves in `next` what the load of the next turn will find there; or NULL.
static const Access *find_source(Carrier *carrier, const Access *load, const Extent *next) {
    const IrFunction *function = carrier->counted.function;
    const Access *end = carrier->accesses + carrier->count;
    for (const Access *source = carrier->accesses; source < end; source++) {
        int64_t offset = 0;
        if (source->held && ir_type_of(function, source->held) == load->instruction.type &&
            strip_offset(function, address_of(&source->instruction), &offset) == next->base &&
            offset == next->offset && !is_changed_by(carrier, source + 1, end, next))
            return source;
    }
    return NULL;
}

static bool carry_to(Carrier *carrier, Access *load) {
    CountedLoop *counted = &carrier->counted;
    IrFunction *function = counted->function;
    Extent extent = extent_of(&carrier->aliases, &load->instruction), next = extent;
    Linear linear;
    Counter counter;
    if (!find_linear(counted, extent.base, &linear) || !linear.counter || !linear.is_fixed)
        return false;
    find_counter(function, counted->back, linear.counter, &counter);
    next.offset = (int64_t)(next.offset + (uint64_t)linear.multiple * counter.step);
    const Access *source = find_source(carrier, load, &next);
    if (!source || is_changed_by(carrier, carrier->accesses, load, &extent))
        return false;
    Value start = build_value_at(counted, extent.base, counter.start);
    Value first = build_load(&counted->before, load->instruction.type,
                             build_offset(&counted->before, start, extent.offset), 0);
    ir_at(function, first)->position = load->instruction.position;
    Value phi = ir_new_phi(function, counted->loop->header, load->instruction.type);
    uint32_t arrival = ir_edge_arrival(function, counted->back);
    ir_operands(ir_at(function, phi))[arrival] = source->held;
    ir_operands(ir_at(function, phi))[!arrival] = first;
    VECTOR_PUSH(carrier->loads_and_phis, load->value);
    VECTOR_PUSH(carrier->loads_and_phis, phi);
    load->held = phi;
    return true;
}

// The first value is loaded before the loop, so the load must be one that the first turn makes.
static bool carry_one(Carrier *carrier, BlockId certain) {
    const Dominators *dominators = &carrier->counted.loops->dominators;
    for (Access *load = carrier->accesses; load < carrier->accesses + carrier->count; load++)
        if (load->instruction.opcode == IR_LOAD && !load->held &&
            ir_lives_in_register(load->instruction.type) &&
            dominates(dominators, load->instruction.block, certain) && carry_to(carrier, load))
            return true;
    return false;
}

bool carry_stores(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    Carrier carrier = {.aliases = {.function = function, .scratch = scratch}};
    for (uint32_t i = 1; i < loops.count; i++) {
        if (!begin_counted_loop(&carrier.counted, function, &loops, &loops.items[i]) ||
            !list_accesses(&carrier))
            continue;
        BlockId certain = last_certain_block(function, &loops, &loops.items[i]);
        for (int carried = 0; carried < MOST_CARRIED && carry_one(&carrier, certain);)
            carried++;
    }
    while (carrier.loads_and_phis.count) {
        Value phi = VECTOR_POP(carrier.loads_and_phis);
        ir_replace(function, VECTOR_POP(carrier.loads_and_phis), phi);
    }
    VECTOR_FREE(carrier.loads_and_phis);
    return function->has_replacements;
}
