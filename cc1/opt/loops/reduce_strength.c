// Makes the addresses in an innermost loop cheap. `a[i * n + j]` becomes an invariant plus a scaled
// counter, which an instruction computes for nothing; or, where the scale is not one that the
// processor has, a pointer of its own that is stepped on each turn.
//
// Needs: counters widened, invariants hoisted, and no unreachable blocks.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/loops/linear.h"
#include "cc1/opt/passes.h"

typedef struct Address {
    Value base;
    Linear linear;
} Address;

static bool has_free_scale(const Linear *linear) {
    return linear->is_fixed && is_power_of_two(linear->multiple) &&
           (uint64_t)linear->multiple <= target_costs->largest_scale;
}

static bool is_worth_reducing(const Linear *linear) {
    unsigned free_operations = 1 + (has_free_scale(linear) && linear->multiple > 1);
    return linear->counter && linear->operations > free_operations;
}

// Returns how many there are, or 0 if the loop is too busy. Only blocks that run on every turn
// count.
static unsigned find_addresses(const CountedLoop *counted, Address *addresses) {
    const IrFunction *function = counted->function;
    unsigned count = 0;
    for (uint32_t place = counted->loop->first; place < counted->loop->end; place++) {
        BlockId block = counted->loops->order[place];
        if (!dominates(&counted->loops->dominators, block, counted->back.from))
            continue;
        FOR_EACH_INSTRUCTION (value, function, block) {
            Opcode opcode = ir_opcode(function, value);
            if (opcode == IR_CALL)
                return 0;
            if (opcode != IR_LOAD && opcode != IR_STORE)
                continue;
            Address address = {
                .base = strip_offset(function, ir_operand(function, value, 0), &(int64_t){0})};
            bool is_new = find_linear(counted, address.base, &address.linear) &&
                          is_worth_reducing(&address.linear);
            for (unsigned i = 0; i < count; i++)
                is_new &= addresses[i].base != address.base;
            if (is_new && count == target_costs->registers_for_addresses)
                return 0;
            if (is_new)
                addresses[count++] = address;
        }
    }
    return count;
}

static Value as_indexed(CountedLoop *counted, const Address *address) {
    Value origin = build_value_at(
        counted, address->base, ir_constant(counted->function, counted->function->pointer_type, 0));
    IrBuilder builder = ir_before(counted->function, address->base);
    Value index =
        build_immediate(&builder, IR_MULTIPLY, address->linear.counter, address->linear.multiple);
    bool stays_in_object = is_named(object_of(counted->function, address->base));
    return build_flagged(&builder, IR_ADD, origin, index, stays_in_object ? IR_POINTER : 0);
}

static Value as_pointer(CountedLoop *counted, const Address *address) {
    IrFunction *function = counted->function;
    Counter counter;
    find_counter(function, counted->back, address->linear.counter, &counter);
    Value start = build_value_at(counted, address->base, counter.start);
    Value step = build_immediate(&counted->before, IR_MULTIPLY, build_slope(counted, address->base),
                                 counter.step);
    Value pointer = ir_new_phi(function, counted->loop->header, function->pointer_type);
    IrBuilder builder = ir_before_terminator(function, counted->back.from);
    Value next = build_binary(&builder, IR_ADD, pointer, step);
    uint32_t arrival = ir_edge_arrival(function, counted->back);
    ir_operands(ir_at(function, pointer))[arrival] = next;
    ir_operands(ir_at(function, pointer))[!arrival] = start;
    return pointer;
}

// One address may be part of another, or of the next loop's, so none is replaced until the end.
bool reduce_strength(IrFunction *function, Arena *scratch) {
    typedef struct Reduction {
        Value old, cheaper;
    } Reduction;
    Loops loops = prepare_loops(function, scratch);
    VECTOR(Reduction) reductions = {0};
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        CountedLoop counted;
        Address addresses[MOST_COUNTED_REGISTERS];
        unsigned count = begin_counted_loop(&counted, function, &loops, loop)
                             ? find_addresses(&counted, addresses)
                             : 0;
        for (const Address *at = addresses; at < addresses + count; at++) {
            Value cheaper =
                has_free_scale(&at->linear) ? as_indexed(&counted, at) : as_pointer(&counted, at);
            VECTOR_PUSH(reductions, (Reduction){at->base, cheaper});
        }
    }
    for (size_t i = 0; i < reductions.count; i++)
        ir_replace(function, reductions.items[i].old, reductions.items[i].cheaper);
    VECTOR_FREE(reductions);
    return function->has_replacements;
}
