// Jumps with many targets. A switch becomes a table where its cases are dense, a chain of
// comparisons where they are few, and otherwise a binary search that ends in those two.
#include "cc1/x86/select/selector.h"

enum { LONGEST_CHAIN = 4, MOST_ENTRIES_PER_CASE = 8, MOST_ENTRIES_PER_CASE_FOR_SIZE = 3 };

static Operand constant_operand(Selector *selector, int64_t constant) {
    if (fits_int32(constant))
        return immediate(constant);
    Operand temporary = new_register(selector, IR_I64);
    emit_move(selector, temporary, immediate(constant));
    return temporary;
}

static Operand distance_above(Selector *selector, Operand value, int64_t low) {
    Operand distance = resized(new_register(selector, IR_I64), value.size);
    if (low) {
        emit_move(selector, distance, value);
        emit2(selector, X86_SUB, distance, constant_operand(selector, low));
    } else {
        emit2(selector, X86_MOV, distance, value); // not a copy: it clears the upper half
    }
    return distance;
}

// Compares the value's distance above `low` with that of `high`, so that one unsigned test
// checks both ends of the range. Returns the distance.
static Operand compare_range(Selector *selector, Operand value, int64_t low, int64_t high) {
    IrType type = value.size == 8 ? IR_I64 : IR_I32;
    Operand distance = distance_above(selector, value, low);
    emit2(selector, X86_CMP, distance,
          constant_operand(selector, ir_wrap(type, (uint64_t)high - (uint64_t)low)));
    return distance;
}

static void emit_chain(Selector *selector, Operand value, const IrCase *cases, uint32_t count) {
    for (const IrCase *at = cases; at < cases + count; at++) {
        if (at->low == at->high)
            emit2(selector, X86_CMP, value, constant_operand(selector, at->low));
        else
            compare_range(selector, value, at->low, at->high);
        emit_jump_if(selector, at->low == at->high ? CC_E : CC_BE,
                     successor(selector, at->successor));
    }
    emit1(selector, X86_JMP, to_block(successor(selector, 0)));
}

static JumpTable *new_table(Selector *selector, uint32_t count) {
    JumpTable *table = ARENA_NEW(selector->machine->arena, JumpTable);
    table->targets = ARENA_ARRAY(selector->machine->arena, MachineBlock *, count);
    table->count = count;
    return table;
}

// Each entry is its target's distance from the table, so the table needs no relocation.
static void emit_table(Selector *selector, Operand value, const IrCase *cases, uint32_t count) {
    int64_t low = cases[0].low, high = cases[count - 1].high;
    // A table of every value that is possible needs no check of its range.
    int64_t limit = definition(selector, selector->root)->table->limit;
    bool is_complete = low >= 0 && high < limit && limit <= 2 * (high - low + 1);
    if (is_complete) {
        low = 0;
        high = limit - 1;
    }
    const IrCase *last = cases + count - 1;
    JumpTable *table = new_table(selector, high - low + 1);
    table->label = ir_new_private_symbol(".LT");
    for (uint32_t i = 0; i < table->count; i++) {
        cases += low + i > cases->high && cases < last;
        bool is_case = low + i >= cases->low && low + i <= cases->high;
        table->targets[i] = successor(selector, is_case ? cases->successor : 0);
    }
    Operand index;
    if (is_complete) {
        index = distance_above(selector, value, 0);
    } else {
        index = compare_range(selector, value, low, high);
        emit_jump_if(selector, CC_A, successor(selector, 0));
    }
    Operand start = new_register(selector, IR_I64), target = new_register(selector, IR_I64);
    load_symbol_address(selector, start, table->label);
    Operand entry = at_register(start.name[0], 0, 4);
    entry.name[INDEX] = index.name[0];
    entry.scale = 4;
    emit2(selector, X86_MOVSXD, target, entry);
    emit2(selector, X86_ADD, target, start);
    X86Opcode jump = options.mark_branch_targets ? X86_JMP_UNTRACKED : X86_JMP_INDIRECT;
    emit1(selector, jump, target)->table = table;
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
    emit2(selector, X86_CMP, value, constant_operand(selector, cases[half].low));
    emit_jump_if(selector, CC_GE, upper);
    emit_search(selector, value, cases, half);
    continue_in(selector, upper);
    emit_search(selector, value, cases + half, count - half);
}

void select_switch(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    emit_search(selector, use_register(selector, instruction->few[0]), instruction->table->cases,
                instruction->table->count);
}

void select_indirect_jump(Selector *selector, Value value) {
    JumpTable *table =
        new_table(selector, ir_block(selector->ir, selector->ir_block)->successor_count);
    for (uint32_t i = 0; i < table->count; i++)
        table->targets[i] = successor(selector, i);
    Operand target = use_register(selector, definition(selector, value)->few[0]);
    emit1(selector, X86_JMP_INDIRECT, target)->table = table;
}
