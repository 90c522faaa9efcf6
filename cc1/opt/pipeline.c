// Most passes leave work for the simplifier, so it follows them, but only if they changed
// something.
#include "cc1/opt/pipeline.h"

#include "cc1/ir/dominators.h"
#include "cc1/ir/print.h"
#include "cc1/ir/vector.h"
#include "cc1/ir/verify.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/expansion.h"
#include "cc1/opt/heat.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/watch_paths.h"
#include "lib/diag/diag.h"

#include <stdlib.h>

const Costs *target_costs;

enum {
    MOST_INLINING_ROUNDS = 3,
    MOST_THREADING_ROUNDS = 3,
    MOST_UNROLLING_ROUNDS = 2,
    MOST_UNSWITCHING_ROUNDS = 3
};

#define PASS(name)                                                                                 \
    { #name, name, false }

// One that removes only edges that are never taken, and copies code only with a Duplicator or a
// Copier. Any other is watched, so that a debugger is not misled: see watch_paths.c.
#define PASS_KEEPING_PATHS(name)                                                                   \
    { #name, name, true }

static const struct {
    const char *name;
    Pass *run;
    bool keeps_paths;
} passes[] = {
    PASS_KEEPING_PATHS(add_hooks),
    PASS_KEEPING_PATHS(answer_queries),
    PASS_KEEPING_PATHS(apply_ranges),
    PASS_KEEPING_PATHS(bypass_copies),
    PASS_KEEPING_PATHS(carry_stores),
    PASS_KEEPING_PATHS(complete_loads),
    PASS(convert_branches),
    PASS_KEEPING_PATHS(copy_to_users),
    PASS_KEEPING_PATHS(delay_counters),
    PASS_KEEPING_PATHS(delay_totals),
    PASS_KEEPING_PATHS(demote_phis),
    PASS_KEEPING_PATHS(expand_operations),
    PASS_KEEPING_PATHS(expand_square_roots),
    PASS_KEEPING_PATHS(forget_restricted),
    PASS_KEEPING_PATHS(hoist_constants),
    PASS_KEEPING_PATHS(hoist_invariants),
    PASS_KEEPING_PATHS(inline_calls),
    PASS_KEEPING_PATHS(inline_recursion),
    PASS_KEEPING_PATHS(lay_out_blocks),
    PASS_KEEPING_PATHS(legalize_vectors),
    PASS_KEEPING_PATHS(mark_restricted),
    PASS_KEEPING_PATHS(mark_tail_calls),
    PASS_KEEPING_PATHS(merge_counters),
    PASS_KEEPING_PATHS(merge_stores),
    PASS_KEEPING_PATHS(order_terms),
    PASS_KEEPING_PATHS(pair_results),
    PASS(peel_cases),
    PASS_KEEPING_PATHS(promote_calls),
    PASS_KEEPING_PATHS(promote_loop_memory),
    PASS_KEEPING_PATHS(promote_slots),
    PASS_KEEPING_PATHS(propagate_constants),
    PASS_KEEPING_PATHS(rebase_addresses),
    PASS_KEEPING_PATHS(reduce_strength),
    PASS_KEEPING_PATHS(remove_dead_code),
    PASS_KEEPING_PATHS(remove_dead_stores),
    PASS(remove_empty_loops),
    PASS_KEEPING_PATHS(remove_tail_recursion),
    PASS_KEEPING_PATHS(repeat_hot_loops),
    PASS(replace_loop_idioms),
    PASS_KEEPING_PATHS(rotate_loops),
    PASS_KEEPING_PATHS(separate_frame),
    PASS_KEEPING_PATHS(separate_returns),
    PASS_KEEPING_PATHS(share_arms),
    PASS_KEEPING_PATHS(share_reciprocals),
    PASS_KEEPING_PATHS(simplify),
    PASS_KEEPING_PATHS(sink_instructions),
    PASS_KEEPING_PATHS(split_critical_edges),
    PASS_KEEPING_PATHS(split_slots),
    PASS_KEEPING_PATHS(split_wide_integers),
    PASS(tabulate_switches),
    PASS_KEEPING_PATHS(thread_jumps),
    PASS_KEEPING_PATHS(thread_states),
    PASS_KEEPING_PATHS(tidy_blocks),
    PASS_KEEPING_PATHS(unroll_loops),
    PASS_KEEPING_PATHS(unroll_remaining_loops),
    PASS_KEEPING_PATHS(unswitch_loops),
    PASS_KEEPING_PATHS(vectorize_blocks),
    PASS(vectorize_loops),
    PASS_KEEPING_PATHS(widen_counters),
    PASS_KEEPING_PATHS(widen_narrow_phis),
};

typedef struct Pipeline {
    IrFunction *function;
    Arena *scratch;
} Pipeline;

static size_t row_of(Pass *pass) {
    size_t index = 0;
    while (passes[index].run != pass)
        index++;
    return index;
}

static void inspect(const Pipeline *pipeline, const char *step, bool has_changed) {
    const IrFunction *function = pipeline->function;
    if (options.dump_ir && has_changed)
        ir_dump_function(function, step);
    const char *fault = options.verify ? ir_verify(function, pipeline->scratch) : NULL;
    if (fault) {
        report_error("internal error in '%s', after %s: %s", function->symbol->name, step, fault);
        abort();
    }
}

static bool run(const Pipeline *pipeline, Pass *pass) {
    PathWatch *watch = NULL;
    if (UNLIKELY(pipeline->function->notes) &&
        pipeline->function->first_block != pipeline->function->last_block &&
        !passes[row_of(pass)].keeps_paths)
        watch = watch_paths(pipeline->function, pipeline->scratch);
    bool has_changed = pass(pipeline->function, pipeline->scratch);
    if (watch)
        blur_lost_paths(watch);
    ir_settle(pipeline->function);
    if (UNLIKELY(options.dump_ir || options.verify))
        inspect(pipeline, passes[row_of(pass)].name, has_changed);
    arena_reset(pipeline->scratch);
    return has_changed;
}

bool run_named_pass(IrFunction *function, Arena *scratch, Text name) {
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (text_is(name, passes[i].name)) {
            run(&(Pipeline){function, scratch}, passes[i].run);
            return true;
        }
    }
    return false;
}

// ---- Groups of passes

static void clean_up(const Pipeline *pipeline) {
    run(pipeline, simplify);
    run(pipeline, remove_dead_code);
    run(pipeline, tidy_blocks);
}

static bool run_and_clean_up(const Pipeline *pipeline, Pass *pass) {
    bool has_changed = run(pipeline, pass);
    if (has_changed)
        clean_up(pipeline);
    return has_changed;
}

// Promoting a pointer may show that the slot it pointed to can be promoted too.
static bool promote(const Pipeline *pipeline) {
    enum { MOST_ROUNDS = 3 };
    bool has_changed = run(pipeline, promote_slots);
    for (int round = 0; round < MOST_ROUNDS && level_of(pipeline->function) != OPTIMIZE_NONE;
         round++) {
        if (!run(pipeline, split_slots) && !has_changed)
            break;
        if (!run(pipeline, promote_slots))
            break;
        has_changed = true;
    }
    if (has_changed)
        run(pipeline, widen_narrow_phis);
    return has_changed;
}

static void simplify_and_promote(const Pipeline *pipeline) {
    clean_up(pipeline);
    if (measure_frame(pipeline->function) && promote(pipeline))
        clean_up(pipeline);
}

static void merge_inlined_code(const Pipeline *pipeline) {
    run(pipeline, tidy_blocks);
    promote(pipeline);
    run(pipeline, mark_restricted);
    simplify_and_promote(pipeline);
}

static bool has_switch(const IrFunction *function) {
    FOR_EACH_BLOCK (block, function)
        if (ir_terminator(function, block)->opcode == IR_SWITCH)
            return true;
    return false;
}

static void improve_branches(const Pipeline *pipeline) {
    for (int round = 0; round < MOST_THREADING_ROUNDS; round++)
        if (!run_and_clean_up(pipeline, round ? thread_jumps : apply_ranges))
            break;
    if (level_of(pipeline->function) == OPTIMIZE_SPEED && has_switch(pipeline->function))
        run_and_clean_up(pipeline, thread_states);
    bool has_changed = has_switch(pipeline->function) && run(pipeline, tabulate_switches);
    if (pipeline->function->profile.is_hot && has_switch(pipeline->function))
        has_changed |= run(pipeline, peel_cases);
    if (has_changed)
        run(pipeline, tidy_blocks);
    bool has_new_phis = run(pipeline, share_arms);
    if (run(pipeline, complete_loads) || has_new_phis)
        run(pipeline, widen_narrow_phis);
    if (run(pipeline, convert_branches) || has_changed)
        clean_up(pipeline);
}

// Each round takes one condition out of a loop, and may leave more in it that do not change.
static void unswitch(const Pipeline *pipeline) {
    const IrFunction *function = pipeline->function;
    if (level_of(function) != OPTIMIZE_SPEED || !is_allowed(function, MAY_UNSWITCH) ||
        function->settings->checks)
        return;
    int rounds = is_allowed(function, MAY_GROW_CODE) ? MOST_UNSWITCHING_ROUNDS : 1;
    while (rounds-- && run_and_clean_up(pipeline, unswitch_loops))
        run(pipeline, hoist_invariants);
}

static void improve_loops(const Pipeline *pipeline) {
    const IrFunction *function = pipeline->function;
    if (!optimizing_for_size(function) && run_and_clean_up(pipeline, rotate_loops))
        run_and_clean_up(pipeline, thread_jumps);
    for (int round = 0; round < MOST_UNROLLING_ROUNDS && level_of(function) == OPTIMIZE_SPEED;
         round++) {
        if (!run(pipeline, unroll_loops))
            break;
        simplify_and_promote(pipeline);
    }
    run(pipeline, hoist_invariants);
    run(pipeline, share_reciprocals);
    if (run(pipeline, promote_loop_memory))
        run(pipeline, widen_narrow_phis);
    clean_up(pipeline);
    run_and_clean_up(pipeline, remove_empty_loops);
    if (optimizing_for_size(function))
        return;
    unswitch(pipeline);
    if (run_and_clean_up(pipeline, widen_counters)) {
        run_and_clean_up(pipeline, merge_counters);
        run(pipeline, hoist_invariants);
    }
    if (level_of(function) == OPTIMIZE_SPEED) {
        if (run_and_clean_up(pipeline, replace_loop_idioms))
            run_and_clean_up(pipeline, remove_empty_loops);
        bool has_vectors = run_and_clean_up(pipeline, vectorize_loops);
        if (run(pipeline, carry_stores)) {
            run(pipeline, widen_narrow_phis);
            clean_up(pipeline);
        }
        if (run_and_clean_up(pipeline, unroll_remaining_loops) || has_vectors)
            run(pipeline, hoist_invariants);
        run_and_clean_up(pipeline, reduce_strength);
        if (function->profile.is_hot)
            run_and_clean_up(pipeline, repeat_hot_loops);
    }
}

// ---- The stages

// Gives each label a block of its own, which only the indirect jump leads to.
static void isolate_labels(IrFunction *function) {
    for (BlockId id = function->blocks.count; --id;) {
        const Block *block = ir_block(function, id);
        if (!block->is_placed || !block->label)
            continue;
        uint32_t position = ir_at(function, block->first)->position;
        BlockId body = ir_split_block(function, block->first);
        for (uint32_t i = ir_block(function, id)->predecessor_count; i--;) {
            Edge edge = ir_incoming_edge(function, id, i);
            if (ir_terminator(function, edge.from)->opcode != IR_INDIRECT_JUMP)
                ir_redirect_edge(function, edge, body);
        }
        ir_end_with_jump(function, id, body, position);
    }
}

// An optimised file may have functions at -O0. No pass touches one, unless it takes in an
// always_inline body, which may ask questions that only the passes answer. It then goes the way of
// -Og, but with each of its own accesses to memory made volatile, so that they all stay.
static bool is_left_alone(const IrFunction *function) {
    return level_of(function) == OPTIMIZE_NONE && !function->calls_always_inline;
}

static void pin_accesses(IrFunction *function) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Instruction *access = ir_at(function, value);
            if (access->opcode == IR_LOAD || access->opcode == IR_STORE ||
                access->opcode == IR_COPY_MEMORY || access->opcode == IR_ZERO_MEMORY)
                access->flags |= IR_VOLATILE;
        }
    }
}

static void run_first_passes(IrFunction *function, Arena *scratch) {
    Pipeline pipeline = {function, scratch};
    inspect(&pipeline, "lowering", true);
    if (level_of(function) == OPTIMIZE_NONE && !function->always_inline)
        pin_accesses(function);
    run(&pipeline, tidy_blocks);
    promote(&pipeline);
    run(&pipeline, remove_dead_code);
    run(&pipeline, mark_restricted);
}

void run_first_stage(IrFunction *function, Arena *scratch) {
    isolate_labels(function);
    if (!is_left_alone(function))
        run_first_passes(function, scratch);
}

static bool has_forced_call(const IrFunction *function, bool only_variadic) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const IrFunction *callee = forced_callee(function, value);
            if (callee && (callee->is_variadic || !only_variadic))
                return true;
        }
    }
    return false;
}

static bool deserves_inlining_round(const IrFunction *function, int round) {
    return round < MOST_INLINING_ROUNDS ||
           (round < DEEPEST_FORWARDING && has_forced_call(function, true));
}

void follow_profile(IrFunction *function, Arena *scratch) {
    notice_idleness(function);
    if (has_profile(function) && level_of(function) == OPTIMIZE_SPEED && !function->calls_setjmp)
        run(&(Pipeline){function, scratch}, promote_calls);
}

void run_inlining_stage(IrFunction *function, Arena *scratch) {
    if (is_left_alone(function)) {
        if (!has_forced_call(function, false))
            return;
        function->calls_always_inline = true; // the attribute came after the call
        run_first_passes(function, scratch);
    }
    Pipeline pipeline = {function, scratch};
    bool is_thorough = !is_for_debugging(function);
    simplify_and_promote(&pipeline);
    if (is_allowed(function, MAY_JUMP_TO_CALLEES) && run(&pipeline, remove_tail_recursion)) {
        run(&pipeline, mark_restricted);
        clean_up(&pipeline);
    }
    for (int round = 0; deserves_inlining_round(function, round) && run(&pipeline, inline_calls);
         round++)
        merge_inlined_code(&pipeline);
    if (is_thorough)
        run(&pipeline, bypass_copies);
    if (is_thorough && run(&pipeline, remove_dead_stores))
        run(&pipeline, remove_dead_code);
}

// Nothing may be simplified from here on, since that would undo these.
static void prepare_for_selection(const Pipeline *pipeline, bool is_thorough, bool has_loops) {
    run(pipeline, tidy_blocks);
    if (is_thorough && run(pipeline, separate_returns))
        run(pipeline, tidy_blocks);
    run(pipeline, split_critical_edges);
    if (is_thorough)
        run(pipeline, sink_instructions);
    bool has_copies = run(pipeline, copy_to_users);
    has_copies |= has_loops && run(pipeline, delay_counters);
    has_copies |= has_loops && run(pipeline, rebase_addresses);
    if (has_copies)
        run(pipeline, remove_dead_code);
    run(pipeline, lay_out_blocks);
    if (is_thorough && level_of(pipeline->function) == OPTIMIZE_SPEED)
        run(pipeline, order_terms);
    if (needs_pairs() && !legalizes_late() && run(pipeline, split_wide_integers))
        run(pipeline, remove_dead_code);
    if (target_costs->has_register_for && !legalizes_late())
        run(pipeline, demote_phis);
    if (!is_thorough)
        return;
    if (run(pipeline, pair_results))
        run(pipeline, remove_dead_code);
    run(pipeline, hoist_constants);
    run(pipeline, separate_frame);
}

void answer_all_queries(IrFunction *function, Arena *scratch) {
    Pipeline pipeline = {function, scratch};
    while (!is_left_alone(function) && run(&pipeline, answer_queries))
        simplify_and_promote(&pipeline);
}

void run_last_stage(IrFunction *function, Arena *scratch) {
    if (is_left_alone(function))
        return;
    Pipeline pipeline = {function, scratch};
    bool is_thorough = !is_for_debugging(function) && !function->calls_setjmp;
    notice_heat(function, scratch);
    if (level_of(function) == OPTIMIZE_SPEED && run(&pipeline, inline_recursion))
        merge_inlined_code(&pipeline);
    answer_all_queries(function, scratch);
    run(&pipeline, expand_square_roots);
    // Early, so that what takes their place is improved too; and again for what later passes make.
    if (ir_largest_vector(function))
        run_and_clean_up(&pipeline, legalize_vectors);

    bool has_loops = is_thorough && has_cycle(function, scratch);
    // A counter that has just lost its check can rid others of theirs, until its loop is rotated.
    if (has_loops && (run(&pipeline, propagate_constants) || function->settings->checks))
        clean_up(&pipeline);
    if (is_thorough && function->first_block != function->last_block)
        improve_branches(&pipeline);
    if (has_loops)
        improve_loops(&pipeline);
    else if (is_thorough)
        run_and_clean_up(&pipeline, share_reciprocals);
    if (is_thorough && level_of(function) == OPTIMIZE_SPEED && run(&pipeline, vectorize_blocks)) {
        clean_up(&pipeline);
        if (has_loops)
            run(&pipeline, hoist_invariants);
    }
    run(&pipeline, forget_restricted);
    bool has_vectors = ir_largest_vector(function);
    if (has_vectors && has_loops && run(&pipeline, delay_totals))
        run(&pipeline, remove_dead_code);
    if (has_vectors && run(&pipeline, legalize_vectors))
        run(&pipeline, remove_dead_code);
    if (is_thorough) {
        bool has_fewer_stores = run(&pipeline, remove_dead_stores);
        if (run(&pipeline, merge_stores) || has_fewer_stores)
            run(&pipeline, remove_dead_code);
    }
    if (target_costs->has_only_basics && run(&pipeline, expand_operations))
        run(&pipeline, remove_dead_code);
    if (function->settings->hooks)
        run(&pipeline, add_hooks);
    if (is_allowed(function, MAY_JUMP_TO_CALLEES))
        run(&pipeline, mark_tail_calls);
    prepare_for_selection(&pipeline, is_thorough, has_loops);
}
