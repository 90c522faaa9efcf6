// Dominators, loops and edge editing, on random graphs and against their definitions.
#include "cc1/ir/edit.h"
#include "cc1/ir/loops.h"
#include "cc1/ir/verify.h"
#include "tests/unit/unit.h"

enum { TRIALS = 500, MOST_BLOCKS = 14, MOST_SUCCESSORS = 3 };

static BlockId random_target(const IrFunction *function, uint64_t *seed) {
    return 2 + unit_random(seed) % (function->blocks.count - 2);
}

// An indirect jump may have any number of successors.
static void make_graph(IrFunction *function, uint64_t *seed) {
    options.target = target_default();
    ir_function_reset(function, NULL);
    for (uint64_t count = 2 + unit_random(seed) % (MOST_BLOCKS - 1); count; count--)
        ir_new_block_after(function, function->last_block);
    FOR_EACH_BLOCK (block, function) {
        IrBuilder builder = {.function = function, .block = block};
        BlockId targets[MOST_SUCCESSORS];
        for (int i = 0; i < MOST_SUCCESSORS; i++)
            targets[i] = random_target(function, seed);
        BUILD(&builder, IR_INDIRECT_JUMP, IR_VOID, ir_constant(function, IR_I64, 0));
        build_end_block(&builder, targets, 1 + unit_random(seed) % MOST_SUCCESSORS);
    }
    ir_link_blocks(function);
}

// A bit for each block that can be reached from `from` without entering `avoided`.
static uint32_t reached(const IrFunction *function, BlockId from, BlockId avoided, uint32_t seen) {
    if (from == avoided || seen >> from & 1)
        return seen;
    seen |= 1U << from;
    for (uint32_t i = 0; i < ir_block(function, from)->successor_count; i++)
        seen = reached(function, ir_block(function, from)->successors[i], avoided, seen);
    return seen;
}

UNIT_TEST(a_dominator_lies_on_every_path) {
    IrFunction function = {0};
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        make_graph(&function, &seed);
        Dominators dominators = find_dominators(&function, &function.arena);
        uint32_t all = reached(&function, 1, 0, 0);
        FOR_EACH_BLOCK (block, &function) {
            uint32_t found = 0;
            FOR_EACH_BLOCK (other, &function)
                found |= (uint32_t)dominates(&dominators, block, other) << other;
            ck_assert_uint_eq(found, all & ~reached(&function, 1, block, 0));
        }
    }
    ir_function_free(&function);
}

static bool reaches_latch(const IrFunction *function, const Loops *loops, BlockId header,
                          BlockId from) {
    const Block *block = ir_block(function, header);
    uint32_t ahead = reached(function, from, header, 0);
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (ahead >> block->predecessors[i] & 1 &&
            dominates(&loops->dominators, header, block->predecessors[i]))
            return true;
    return false;
}

UNIT_TEST(a_loop_is_what_can_come_back_to_its_header) {
    IrFunction function = {0};
    uint64_t seed = 2;
    unsigned loop_count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        make_graph(&function, &seed);
        Loops loops = find_loops(&function, &function.arena);
        for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
            for (uint32_t place = 0; place < loops.dominators.count; place++) {
                BlockId block = loops.order[place];
                bool belongs =
                    block == loop->header || reaches_latch(&function, &loops, loop->header, block);
                ck_assert(loop_contains(&loops, loop, block) == belongs);
            }
            loop_count++;
        }
    }
    ck_assert_uint_gt(loop_count, TRIALS / 2);
    ir_function_free(&function);
}

// Each phi's operand is the number of the block that it comes from.
static void label_operand(IrFunction *function, BlockId block, uint32_t arrival) {
    Value label = ir_constant(function, IR_I32, ir_block(function, block)->predecessors[arrival]);
    ir_operands(ir_at(function, ir_block(function, block)->first))[arrival] = label;
}

UNIT_TEST(phi_operands_follow_their_edges) {
    IrFunction function = {0};
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        make_graph(&function, &seed);
        FOR_EACH_BLOCK (block, &function) {
            ir_new_phi(&function, block, IR_I32);
            for (uint32_t i = 0; i < ir_block(&function, block)->predecessor_count; i++)
                label_operand(&function, block, i);
        }
        for (int edit = 0; edit < 4 * MOST_BLOCKS; edit++) {
            BlockId from = random_target(&function, &seed), to = random_target(&function, &seed);
            uint32_t count = ir_block(&function, from)->successor_count;
            Edge edge = {from, unit_random(&seed) % count};
            if (count > 1 && edit % 8 == 0)
                ir_remove_edge(&function, edge);
            else
                label_operand(&function, to, ir_redirect_edge(&function, edge, to));
        }
        ck_assert_ptr_null(ir_verify(&function, &function.arena));
        FOR_EACH_BLOCK (id, &function) {
            const Block *block = ir_block(&function, id);
            for (uint32_t i = 0; i < block->predecessor_count; i++)
                ck_assert(ir_at(&function, ir_operand(&function, block->first, i))->integer ==
                          block->predecessors[i]);
        }
    }
    ir_function_free(&function);
}
