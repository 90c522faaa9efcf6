// Jumps with many targets. A switch becomes a table where its cases are dense, a chain of
// comparisons where they are few, and otherwise a binary search that ends in those two.
#include "cc1/machine/select/selector.h"

enum { MOST_LEADING_ENTRIES = 6 };
enum { LONGEST_CHAIN = 4, MOST_ENTRIES_PER_CASE = 8, MOST_ENTRIES_PER_CASE_FOR_SIZE = 3 };

static void emit_chain(Selector *selector, Operand value, const IrCase *cases, uint32_t count) {
    for (const IrCase *at = cases; at < cases + count; at++)
        selector->steps->branch_if_within(selector, value, at->low, at->high,
                                          successor(selector, at->successor));
    emit_jump(selector, successor(selector, 0));
}

static JumpTable *new_table(Selector *selector, uint32_t count) {
    JumpTable *table = ARENA_NEW(selector->machine->arena, JumpTable);
    table->targets = ARENA_ARRAY(selector->machine->arena, MachineBlock *, count);
    table->count = count;
    return table;
}

static void emit_table(Selector *selector, Operand value, const IrCase *cases, uint32_t count) {
    int64_t low = cases[0].low, high = cases[count - 1].high;
    // A table of every value that is possible needs no check of its range.
    int64_t limit = definition(selector, selector->root)->table->limit;
    bool is_complete = low >= 0 && high < limit && limit <= 2 * (high - low + 1);
    if (is_complete) {
        low = 0;
        high = limit - 1;
    } else if (low > 0 && low <= MOST_LEADING_ENTRIES && level_of(selector->ir) == OPTIMIZE_SPEED) {
        low = 0; // a few more entries spare a subtraction
    }
    const IrCase *last = cases + count - 1;
    JumpTable *table = new_table(selector, high - low + 1);
    table->label = ir_new_late_label(".LT");
    for (uint32_t i = 0; i < table->count; i++) {
        cases += low + i > cases->high && cases < last;
        bool is_case = low + i >= cases->low && low + i <= cases->high;
        table->targets[i] = successor(selector, is_case ? cases->successor : 0);
    }
    selector->steps->jump_through_table(selector, value, low, table,
                                        is_complete ? NULL : successor(selector, 0));
}

static void emit_search(Selector *selector, Operand value, const IrCase *cases, uint32_t count) {
    if (count <= LONGEST_CHAIN) {
        emit_chain(selector, value, cases, count);
        return;
    }
    uint64_t span = (uint64_t)cases[count - 1].high - (uint64_t)cases[0].low;
    uint64_t sparseness = level_of(selector->ir) == OPTIMIZE_SIZE ? MOST_ENTRIES_PER_CASE_FOR_SIZE
                                                                  : MOST_ENTRIES_PER_CASE;
    if (span < count * sparseness && is_allowed(selector->ir, MAY_TABULATE_JUMPS)) {
        emit_table(selector, value, cases, count);
        return;
    }
    uint32_t half = count / 2;
    MachineBlock *upper = machine_new_block(selector->machine, selector->block);
    selector->machine->registers.items[value.name[0]].spans_blocks = true;
    selector->steps->branch_if_at_least(selector, value, cases[half].low, upper);
    emit_search(selector, value, cases, half);
    continue_in(selector, upper);
    emit_search(selector, value, cases + half, count - half);
}

void select_switch(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    emit_search(selector, selector->steps->use_register(selector, operand_of(instruction)),
                instruction->table->cases, instruction->table->count);
}

void select_indirect_jump(Selector *selector, Value value) {
    JumpTable *table =
        new_table(selector, ir_block(selector->ir, selector->ir_block)->successor_count);
    for (uint32_t i = 0; i < table->count; i++)
        table->targets[i] = successor(selector, i);
    Operand target =
        selector->steps->use_register(selector, operand_of(definition(selector, value)));
    emit1(selector, MACHINE_INDIRECT_JUMP, target)->table = table;
}
