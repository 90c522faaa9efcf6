// Gives the safe answer to each __builtin_constant_p and __builtin_object_size that the simplifier
// could not settle. The C library asks whether a size is a constant, so the sizes go first, and the
// rest waits until the pass is run again.
//
// For a size, the address is traced back through sums and choices to the objects that it may lie
// in. The largest of those bounds a static query. A dynamic one is exact: beside each choice of an
// address go two more, of where its object starts and of how large that is. So for
//
//     p = wide ? malloc(n) : buffer;   memset(p + i, 0, count);
//
// start = wide ? block : buffer, size = wide ? n : sizeof buffer, and the answer is
// size - (p + i - start), or 0 if p + i lies outside.
//
// Needs: inlining done. Preserves: the blocks and their edges.
#include "cc1/ir/edit.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/object_size.h"
#include "cc1/opt/passes.h"

enum { LONGEST_TRACE = 48 };

typedef struct Step {
    Value address;
    Value pointer;     // of a sum or a member, the operand that is an address
    Value start, size; // of its object, once they are built
} Step;

typedef struct Trace {
    IrFunction *function;
    bool is_dynamic;
    bool seeks_members; // and takes each for an object, instead of looking through it
    bool has_variable_offset, has_heap_block;
    uint64_t largest; // for a static query
    uint32_t count;
    Step steps[LONGEST_TRACE];
} Trace;

static Step *find_step(Trace *trace, Value address) {
    for (uint32_t i = 0; i < trace->count; i++)
        if (ir_same_value(trace->function, trace->steps[i].address, address))
            return &trace->steps[i];
    return NULL;
}

static bool is_copy_of_string(const IrFunction *function, Value value) {
    return calls_library(function, value, "strdup", 1) ||
           calls_library(function, value, "strndup", 2);
}

// ---- Finding the objects

static bool has_size_at_run_time(const IrFunction *function, Value object) {
    const Instruction *origin = ir_at(function, object);
    switch (origin->opcode) {
    case IR_ALLOCATE: return true;
    case IR_PARAMETER: return function->parameters.items[origin->index].element_size;
    case IR_CALL:
        return allocation_factors(function, object).first || is_copy_of_string(function, object);
    default: return false;
    }
}

// A copy of a string is no larger than what holds the original.
static bool trace_object(Trace *trace, Value object) {
    const IrFunction *function = trace->function;
    uint64_t size;
    if (trace->seeks_members)
        return ir_opcode(function, object) == IR_MEMBER;
    trace->has_heap_block |= ir_opcode(function, object) == IR_CALL;
    if (!size_of_object(function, object, &size)) {
        if (trace->is_dynamic)
            return has_size_at_run_time(function, object);
        if (!calls_library(function, object, "strdup", 1) ||
            !room_after(function, ir_operand(function, object, 1), false, &size))
            return false;
    }
    trace->largest = MAX(trace->largest, size);
    return true;
}

static bool trace_address(Trace *trace, Value address);

// Either operand of a sum may be the address.
static bool trace_sum(Trace *trace, Step *step) {
    const IrFunction *function = trace->function;
    bool is_constant = ir_opcode(function, ir_operand(function, step->address, 1)) == IR_CONSTANT;
    if (!is_constant && !(ir_at(function, step->address)->flags & IR_POINTER))
        return false;
    trace->has_variable_offset |= !is_constant;
    uint32_t count = trace->count;
    step->pointer = ir_operand(function, step->address, 0);
    if (trace_address(trace, step->pointer))
        return true;
    trace->count = count;
    step->pointer = ir_operand(function, step->address, 1);
    Opcode opcode = ir_opcode(function, step->pointer);
    return (opcode == IR_SLOT || opcode == IR_SYMBOL || opcode == IR_ALLOCATE ||
            opcode == IR_MEMBER || allocation_factors(function, step->pointer).first) &&
           trace_address(trace, step->pointer);
}

// False if the address may lie in an object of unknown size.
static bool trace_address(Trace *trace, Value address) {
    const IrFunction *function = trace->function;
    if (find_step(trace, address))
        return true;
    if (trace->count == LONGEST_TRACE)
        return false;
    Step *step = &trace->steps[trace->count++];
    *step = (Step){.address = address};
    const Instruction *instruction = ir_at(function, address);
    if (instruction->opcode == IR_ADD)
        return trace_sum(trace, step);
    if (instruction->opcode == IR_MEMBER && !trace->seeks_members) {
        step->pointer = ir_operand(function, address, 0);
        return trace_address(trace, step->pointer);
    }
    if (instruction->opcode != IR_PHI && instruction->opcode != IR_SELECT)
        return trace_object(trace, address);
    for (uint32_t i = instruction->opcode == IR_SELECT; i < instruction->operand_count; i++)
        if (!trace_address(trace, ir_operand(function, address, i)))
            return false;
    return true;
}

// Whether this is `something - address` for an address in the trace, perhaps scaled.
static bool is_distance_from_object(Trace *trace, Value distance) {
    enum { MOST_SCALINGS = 4 };
    const IrFunction *function = trace->function;
    for (int i = 0; i < MOST_SCALINGS; i++) {
        const Instruction *instruction = ir_at(function, distance);
        if (!ir_has(instruction, OP_PURE) || instruction->operand_count != 2)
            return false;
        Value right = ir_operand(function, distance, 1);
        if (ir_opcode(function, right) != IR_CONSTANT)
            return instruction->opcode == IR_SUBTRACT && find_step(trace, right);
        distance = ir_operand(function, distance, 0);
    }
    return false;
}

// C does not allow `at + (new - old)` to lead to another object, but programs do that after
// realloc.
static bool may_leave_objects(Trace *trace) {
    for (uint32_t i = 0; i < trace->count; i++) {
        const Step *step = &trace->steps[i];
        for (uint32_t k = 0; ir_opcode(trace->function, step->address) == IR_ADD && k < 2; k++)
            if (is_distance_from_object(trace, ir_operand(trace->function, step->address, k)))
                return true;
    }
    return !trace->is_dynamic && trace->has_variable_offset && trace->has_heap_block;
}

// ---- Working out the size at run time

static Value widened_operand(IrBuilder *builder, Value call, uint32_t index) {
    return build_resize(builder, ir_operand(builder->function, call, index),
                        builder->function->pointer_type, false);
}

// The original is measured, since the copy may be a null pointer.
static Value build_string_size(IrBuilder *builder, Value call) {
    IrFunction *function = builder->function;
    uint32_t count = ir_at(function, call)->operand_count;
    IrSymbol *measure = ir_runtime_function(count == 2 ? "strlen" : "strnlen");
    Value operands[] = {ir_symbol_address(function, measure), ir_operand(function, call, 1),
                        ir_operand(function, call, count - 1)};
    Value length = build_operation(builder, IR_CALL, function->pointer_type, operands, count);
    IrCall *details = ir_new_call(function);
    details->effects = EFFECT_NO_WRITES;
    ir_at(function, length)->call = details;
    return build_immediate(builder, IR_ADD, length, 1);
}

// A parameter that nothing used has been removed, and is brought back.
static Value parameter_value(IrFunction *function, uint32_t index) {
    Value first = ir_block(function, function->first_block)->first;
    for (Value at = first; ir_opcode(function, at) == IR_PARAMETER; at = ir_at(function, at)->next)
        if (ir_at(function, at)->index == index)
            return at;
    IrBuilder builder = ir_before(function, first);
    Value parameter =
        build_operation(&builder, IR_PARAMETER, function->parameters.items[index].type, NULL, 0);
    ir_at(function, parameter)->index = index;
    return parameter;
}

static Value build_parameter_size(IrFunction *function, Value pointer) {
    IrParameter parameter = function->parameters.items[ir_at(function, pointer)->index];
    Value count = parameter_value(function, parameter.counted_by);
    IrBuilder builder = ir_at_start(function, function->first_block);
    return build_immediate(&builder, IR_MULTIPLY,
                           build_resize(&builder, count, function->pointer_type, false),
                           parameter.element_size);
}

static Value build_object_size(IrFunction *function, Value object) {
    uint64_t constant;
    if (size_of_object(function, object, &constant))
        return ir_constant(function, function->pointer_type, constant);
    if (ir_opcode(function, object) == IR_MEMBER)
        return ir_constant(function, function->pointer_type, ir_at(function, object)->size);
    if (ir_opcode(function, object) == IR_ALLOCATE)
        return ir_operand(function, object, 0);
    if (ir_opcode(function, object) == IR_PARAMETER)
        return build_parameter_size(function, object);
    IrBuilder builder = ir_before(function, object);
    Factors factors = allocation_factors(function, object);
    if (!factors.first)
        return build_string_size(&builder, object);
    Value size = widened_operand(&builder, object, factors.first);
    return factors.second ? build_binary(&builder, IR_MULTIPLY, size,
                                         widened_operand(&builder, object, factors.second))
                          : size;
}

static const Step *build_extent(Trace *trace, Value address);

// The new choices exist before their operands do, since a loop leads back to them.
static void build_choices(Trace *trace, Step *step) {
    IrFunction *function = trace->function;
    Instruction choice = *ir_at(function, step->address);
    if (choice.opcode == IR_PHI) {
        step->start = ir_new_phi(function, choice.block, function->pointer_type);
        step->size = ir_new_phi(function, choice.block, function->pointer_type);
    } else {
        IrBuilder builder = ir_before(function, step->address);
        step->start = build_operation(&builder, IR_SELECT, function->pointer_type,
                                      ir_operands(&choice), choice.operand_count);
        step->size = build_operation(&builder, IR_SELECT, function->pointer_type,
                                     ir_operands(&choice), choice.operand_count);
    }
    for (uint32_t i = choice.opcode == IR_SELECT; i < choice.operand_count; i++) {
        const Step *source = build_extent(trace, ir_operand(function, step->address, i));
        ir_operands(ir_at(function, step->start))[i] = source->start;
        ir_operands(ir_at(function, step->size))[i] = source->size;
    }
}

// Returns a step whose `start` and `size` hold for this address.
static const Step *build_extent(Trace *trace, Value address) {
    Step *step = find_step(trace, address);
    Opcode opcode = ir_opcode(trace->function, address);
    if (step->pointer)
        return build_extent(trace, step->pointer);
    if (step->start)
        return step;
    if (opcode == IR_PHI || opcode == IR_SELECT) {
        build_choices(trace, step);
    } else {
        step->start = address;
        step->size = build_object_size(trace->function, address);
    }
    return step;
}

static Value build_lesser(IrBuilder *builder, Value first, Value second) {
    return build_select(builder, build_compare(builder, IF_BELOW, first, second), first, second);
}

static Value build_room(Trace *trace, IrBuilder *builder, Value address) {
    const Step *extent = build_extent(trace, address);
    if (extent->start == address)
        return extent->size;
    Value offset = build_binary(builder, IR_SUBTRACT, address, extent->start);
    return build_binary(builder, IR_SUBTRACT, extent->size,
                        build_lesser(builder, offset, extent->size));
}

// An address outside the member is that of something else in the struct, and gets no limit.
static Value build_room_in_member(IrBuilder *builder, Value address) {
    Trace trace = {.function = builder->function, .is_dynamic = true, .seeks_members = true};
    Value unlimited = ir_constant(builder->function, builder->function->pointer_type, UINT64_MAX);
    if (!trace_address(&trace, address))
        return unlimited;
    const Step *extent = build_extent(&trace, address);
    Value offset = build_binary(builder, IR_SUBTRACT, address, extent->start);
    return build_select(builder, build_compare(builder, IF_ABOVE, offset, extent->size), unlimited,
                        build_binary(builder, IR_SUBTRACT, extent->size, offset));
}

// For a dynamic query, code may be added to work the answer out.
static Value answer_object_size(IrFunction *function, Value query) {
    unsigned kind = ir_at(function, query)->question;
    uint64_t in_member = kind & SIZE_OF_MEMBER ? ir_at(function, query)->size : 0;
    Value address = ir_operand(function, query, 0);
    Trace trace = {.function = function, .is_dynamic = kind & SIZE_AT_RUN_TIME};
    bool is_known = trace_address(&trace, address) && !may_leave_objects(&trace);
    if (kind & SIZE_AT_LEAST && (kind & SIZE_OF_MEMBER || !trace.is_dynamic || !is_known))
        return ir_constant(function, function->pointer_type, 0);
    uint64_t bound = in_member ? in_member : UINT64_MAX;
    if (!trace.is_dynamic)
        return ir_constant(function, function->pointer_type,
                           is_known ? MIN(bound, trace.largest) : bound);
    IrBuilder builder = ir_before(function, query);
    Value limit = kind & SIZE_OF_MEMBER && !in_member
                      ? build_room_in_member(&builder, address)
                      : ir_constant(function, function->pointer_type, bound);
    if (!is_known)
        return limit;
    Value room = build_room(&trace, &builder, address);
    return kind & SIZE_OF_MEMBER ? build_lesser(&builder, room, limit) : room;
}

// ---- The pass

bool answer_queries(IrFunction *function, Arena *scratch) {
    (void)scratch;
    VECTOR(Value) waiting = {0};
    bool has_sizes = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Opcode opcode = ir_opcode(function, value);
            if (opcode == IR_IS_CONSTANT || opcode == IR_MEMBER) {
                VECTOR_PUSH(waiting, value);
            } else if (opcode == IR_OBJECT_SIZE) {
                ir_replace(function, value, answer_object_size(function, value));
                has_sizes = true;
            }
        }
    }
    for (size_t i = 0; i < waiting.count; i++) {
        Value value = waiting.items[i];
        if (ir_opcode(function, value) == IR_MEMBER)
            ir_replace(function, value, ir_operand(function, value, 0));
        else if (!has_sizes)
            ir_replace(function, value, ir_constant(function, IR_I32, 0));
    }
    bool has_changed = has_sizes || waiting.count;
    VECTOR_FREE(waiting);
    return has_changed;
}
