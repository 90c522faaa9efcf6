// `restrict` on a parameter promises that, during one call, memory that is changed and is reached
// through that pointer is reached in no other way:
//
//     void add(float *restrict sum, const float *step, int count) {
//         for (int i = 0; i < count; i++)
//             sum[i] += *step;             // cannot change *step
//     }
//
// mark_restricted follows each such parameter through the function, and notes in the tag of every
// access whether its address is sure to be based on it, or sure not to be. Once the pointer has
// been stored or passed on, any value that is loaded or returned may be based on it.
//
// The promise ends with the call, and the next call may swap the pointers. So an inlined body goes
// between two IR_RESTRICT_BOUNDs, past which alias.h lets no access with its marks be moved. They
// are copied along with the code, which keeps the turns of an unrolled loop apart. Only a body
// with a loop is worth that; any other has had its gain by the time that it is inlined.
// forget_restricted removes the bounds when the loops have been improved. Where tail recursion has
// become a loop, only the first call's promise covers every turn, so the marks are made afresh.
//
// Both need: nothing. Both preserve: the blocks and their edges.
#include "cc1/opt/memory/restrict.h"

#include "cc1/ir/dominators.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

enum { MOST_SWEEPS = 12, ALL_RESTRICTED = (1 << MOST_RESTRICTED) - 1 };

// Each set has a bit for each `restrict` parameter. All of them only grow. An address is sure to be
// based on a parameter that is possible and not doubtful, and sure not to be on one that is not
// possible. In `flag ? sum : step`, the parameter `sum` is both, so nothing is sure.
typedef struct Tracer {
    IrFunction *function;
    uint8_t *possible; // by Value: those that it may be based on
    uint8_t *doubtful; // by Value: those that it may not be based on
    uint8_t escaped;   // those that have been stored or passed on
} Tracer;

static unsigned doubtful_in(const Tracer *tracer, Value value) {
    return ir_at(tracer->function, value)->block ? tracer->doubtful[value] : ALL_RESTRICTED;
}

// The first `restrict` parameter has the lowest bit. 0 for any other kind, or if the bits run out.
static unsigned bit_of_parameter(const IrFunction *function, uint32_t index) {
    unsigned bit = function->parameters.items[index].is_restricted;
    for (uint32_t i = 0; i < index && bit; i++)
        bit = (bit << function->parameters.items[i].is_restricted) & ALL_RESTRICTED;
    return bit;
}

// A sum stays based on a pointer if the other operand has nothing to do with that.
static unsigned doubtful_in_sum(const Tracer *tracer, Value pointer, Value distance) {
    return doubtful_in(tracer, pointer) | tracer->possible[distance];
}

// Other arithmetic may turn a pointer into a mere number, as in `marks[at - start]`.
static unsigned doubtful_in_arithmetic(const Tracer *tracer, const Instruction *instruction) {
    Value left = left_of(instruction), right = right_of(instruction);
    if (ir_opcode(tracer->function, right) == IR_CONSTANT)
        return doubtful_in(tracer, left);
    if (!(instruction->flags & IR_POINTER))
        return ALL_RESTRICTED;
    return doubtful_in_sum(tracer, left, right) & doubtful_in_sum(tracer, right, left);
}

static unsigned find_doubtful(const Tracer *tracer, const Instruction *instruction) {
    unsigned doubtful = 0;
    switch (instruction->opcode) {
    case IR_ADD:
    case IR_SUBTRACT: return doubtful_in_arithmetic(tracer, instruction);
    case IR_SELECT:
    case IR_PHI:
        for (uint32_t i = instruction->opcode == IR_SELECT; i < instruction->operand_count; i++)
            doubtful |= doubtful_in(tracer, ir_operands(instruction)[i]);
        return doubtful;
    case IR_PARAMETER:
        return ALL_RESTRICTED & ~bit_of_parameter(tracer->function, instruction->index);
    default: return ALL_RESTRICTED;
    }
}

// A result inherits from its operands. Whatever touches memory lets them escape instead, all but
// its address, and may yield anything that has escaped.
static unsigned find_possible(Tracer *tracer, const Instruction *instruction) {
    if (instruction->opcode == IR_PARAMETER)
        return bit_of_parameter(tracer->function, instruction->index);
    if (instruction->opcode == IR_COMPARE || instruction->opcode == IR_PREFETCH ||
        instruction->opcode == IR_RETURN)
        return 0;
    unsigned given = 0;
    bool has_address = instruction->opcode == IR_LOAD || is_store(instruction);
    for (uint32_t i = has_address; i < instruction->operand_count; i++)
        given |= tracer->possible[ir_operands(instruction)[i]];
    if (!ir_has(instruction, OP_READS | OP_WRITES))
        return given;
    return tracer->escaped |= given;
}

// False if the sets are still growing after all the sweeps that can be afforded.
static bool trace(Tracer *tracer, Arena *scratch) {
    const IrFunction *function = tracer->function;
    Postorder order = find_postorder(function, scratch);
    for (int pass = 0; pass < 2; pass++) { // the second needs the first's final result
        uint8_t *sets = pass ? tracer->doubtful : tracer->possible;
        bool has_grown = true;
        for (int sweep = 0; has_grown; sweep++) {
            if (sweep == MOST_SWEEPS)
                return false;
            has_grown = false;
            for (uint32_t place = order.count; place--;) {
                FOR_EACH_INSTRUCTION (value, function, order.blocks[place]) {
                    const Instruction *instruction = ir_at(function, value);
                    unsigned found = pass ? find_doubtful(tracer, instruction)
                                          : find_possible(tracer, instruction);
                    has_grown |= (found & ~sets[value]) != 0;
                    sets[value] |= found;
                }
            }
        }
    }
    return true;
}

static unsigned restricted_parameters(const IrFunction *function) {
    unsigned all = 0;
    for (size_t i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].is_restricted)
            all = (all << 1 | 1) & ALL_RESTRICTED;
    return all;
}

bool mark_restricted(IrFunction *function, Arena *scratch) {
    unsigned all = restricted_parameters(function);
    if (!all || is_for_debugging(function) || function->calls_setjmp)
        return false;
    Tracer tracer = {function, ARENA_ARRAY(scratch, uint8_t, function->instructions.count),
                     .doubtful = ARENA_ARRAY(scratch, uint8_t, function->instructions.count)};
    if (!trace(&tracer, scratch)) { // nothing is sure, and earlier marks may be out of date
        memset(tracer.possible, ALL_RESTRICTED, function->instructions.count);
        memset(tracer.doubtful, ALL_RESTRICTED, function->instructions.count);
    }
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Instruction *access = ir_at(function, value);
            if (!ir_has_tag(access) || !is_plain(access))
                continue;
            unsigned possible = tracer.possible[address_of(access)];
            access->tag.based = possible & ~doubtful_in(&tracer, address_of(access));
            access->tag.apart = all & ~possible;
        }
    }
    return true;
}

void inline_restrictions(const Copier *copier, IrBuilder *before, BlockId rest) {
    const IrFunction *callee = copier->from;
    bool is_kept = restricted_parameters(callee) && !is_for_debugging(copier->to) &&
                   has_cycle(callee, copier->scratch);
    FOR_EACH_BLOCK (block, callee) {
        FOR_EACH_INSTRUCTION (value, callee, block) {
            if (!ir_has_tag(ir_at(callee, value)))
                continue;
            AccessTag *tag = &ir_at(copier->to, copier->values[value])->tag;
            if (is_kept) {
                tag->inlined_based = tag->based;
                tag->inlined_apart = tag->apart;
            }
            tag->based = tag->apart = 0;
        }
    }
    if (is_kept) {
        build_operation(before, IR_RESTRICT_BOUND, IR_VOID, NULL, 0);
        IrBuilder after = ir_at_start(copier->to, rest);
        build_operation(&after, IR_RESTRICT_BOUND, IR_VOID, NULL, 0);
    }
}

bool forget_restricted(IrFunction *function, Arena *scratch) {
    (void)scratch;
    bool has_changed = false;
    for (Value value = 1; value < function->instructions.count; value++) {
        if (ir_opcode(function, value) == IR_RESTRICT_BOUND && ir_at(function, value)->block) {
            ir_delete(function, value);
            has_changed = true;
        }
    }
    for (Value value = 1; has_changed && value < function->instructions.count; value++) {
        Instruction *access = ir_at(function, value);
        if (ir_has_tag(access))
            access->tag.inlined_based = access->tag.inlined_apart = 0;
    }
    return has_changed;
}
