// Counters go in straight after lowering, at every level, so the counts are those of the source
// however the optimiser then rearranges it. To the optimiser a counter is an ordinary variable.
#include "cc1/instrument/coverage/coverage.h"

#include "cc1/instrument/coverage/unit.h"

#include <unistd.h>

static const IrSink *next_sink;
static CountedUnit unit;

// A new block that only jumps to `target`.
static BlockId new_detour(IrFunction *function, BlockId after, BlockId target) {
    BlockId detour = ir_new_block(function);
    ir_place_block(function, detour, after);
    IrBuilder builder = {function, detour, .position = ir_terminator(function, after)->position};
    build_jump(&builder, target);
    return detour;
}

// A computed goto lands on the label's own address, so no block can be put on its edge. Instead
// each such label moves to a new block, whose jump then stands for that edge.
static void move_labels_to_detours(IrFunction *function, BlockId dispatch) {
    BlockId *detours = ARENA_ARRAY(&function->arena, BlockId, function->blocks.count);
    for (uint32_t i = 0; i < ir_block(function, dispatch)->successor_count; i++) {
        BlockId old = ir_block(function, dispatch)->successors[i];
        BlockId detour = detours[old] = new_detour(function, function->last_block, old);
        ir_block(function, detour)->label = ir_block(function, old)->label;
        ir_block(function, old)->label = NULL;
        ir_block(function, dispatch)->successors[i] = detour;
    }
    for (size_t i = 0; i < function->instructions.count; i++) {
        Instruction *address = &function->instructions.items[i];
        if (address->opcode == IR_LABEL && detours[address->label])
            address->label = detours[address->label];
    }
}

static IrBuilder place_in(IrFunction *function, const Passage *passage) {
    if (passage->before)
        return ir_before(function, passage->before);
    Edge edge = passage->edge;
    BlockId place = edge.from, target = ir_edge_target(function, edge);
    if (ir_terminator(function, place)->opcode == IR_INDIRECT_JUMP) {
        place = target;
    } else if (ir_terminator(function, place)->opcode != IR_JUMP) {
        place = new_detour(function, edge.from, target);
        ir_block(function, edge.from)->successors[edge.index] = place;
    }
    return ir_before_terminator(function, place);
}

static void build_increment(IrBuilder builder, uint32_t counter) {
    IrFunction *function = builder.function;
    Value address = build_offset(&builder, ir_symbol_address(function, unit.counters),
                                 (int64_t)counter * GCOV_COUNT_SIZE);
    Value one = ir_constant(function, IR_I64, 1);
    if (options.profiling.is_atomic) {
        Value addition = BUILD(&builder, IR_FETCH_ADD, IR_I64, address, one);
        ir_at(function, addition)->order = ORDER_RELAXED;
        return;
    }
    Value old = build_load(&builder, IR_I64, address, 0);
    build_store(&builder, address, build_binary(&builder, IR_ADD, old, one), 0);
}

static void add_counters(IrFunction *function, const Graph *graph) {
    if (!unit.counters) {
        unit.counters = ir_new_private_symbol(".Lcounters");
        unit.counters->is_defined = true;
        unit.counters->alignment = GCOV_COUNT_SIZE;
    }
    FOR_EACH_BLOCK (id, function)
        if (ir_terminator(function, id)->opcode == IR_INDIRECT_JUMP)
            move_labels_to_detours(function, id);
    for (const Arc *arc = graph->arcs.items; arc < VECTOR_END(graph->arcs); arc++) {
        if (arc->flags & GCOV_ON_TREE)
            continue;
        for (uint32_t i = 0; i < arc->passage_count; i++)
            build_increment(place_in(function, &graph->passages.items[arc->first_passage + i]),
                            unit.counter_count);
        unit.counter_count++;
    }
}

static void remove_marks(IrFunction *function) {
    FOR_EACH_BLOCK (id, function)
        FOR_EACH_INSTRUCTION (value, function, id)
            if (ir_opcode(function, value) == IR_MARK)
                ir_delete(function, value);
}

static void cover_function(IrFunction *function) {
    static Graph graph;
    if (function->has_marks) {
        draw_graph(&graph, function);
        choose_tree(&graph, &function->arena);
        CountedFunction counted = note_function(&unit, function, &graph);
        if (options.profiling.uses_counts)
            apply_profile(function, &graph, &counted);
        counted.symbol =
            function->is_inline_only || function->always_inline ? NULL : function->symbol;
        counted.first_counter = unit.counter_count;
        if (options.profiling.counts_arcs)
            add_counters(function, &graph);
        counted.counter_count = unit.counter_count - counted.first_counter;
        if (counts_callees())
            count_callees(&unit, function);
        counted.callee_counter_count =
            unit.counter_count - counted.first_counter - counted.counter_count;
        VECTOR_PUSH(unit.functions, counted);
        remove_marks(function);
    }
    next_sink->function(function);
}

// The stamp depends only on the notes, so that a build can be repeated to the byte. As with gcc,
// compiling a file again starts its counts afresh.
static void finish(void) {
    unit.stamp = text_hash((Text){unit.notes.bytes, unit.notes.length}) + counts_callees();
    if (options.profiling.writes_notes)
        write_notes(&unit);
    if (options.profiling.counts_arcs)
        unlink(name_counts_file());
    if (unit.counters)
        write_counters(&unit, next_sink);
    next_sink->finish();
}

const IrSink *coverage_begin(const IrSink *next) {
    static IrSink sink;
    next_sink = next;
    sink = *next;
    sink.function = cover_function;
    sink.finish = finish;
    return &sink;
}
