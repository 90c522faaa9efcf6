// The loop that selects a function's instructions, and those of them that need nothing but
// opcodes.def: the stack pointer's, asm statements, and the comparisons of a switch.
#include "cc1/ir/report.h"
#include "cc1/machine/risc/risc.h"
#include "cc1/machine/select/inline_asm.h"
#include "cc1/opt/analysis/addresses.h"

// The area for outgoing arguments moves down with the stack pointer; the new memory lies above it.
static void allocate_on_stack(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    int64_t alignment = (int64_t)instruction->size;
    bool is_over_aligned = alignment > backend.stack_alignment;
    Operand stack_pointer = in_word(target_registers.stack_pointer), goal = new_word(selector);
    Operand size = selector->steps->use_register(selector, operand_of(instruction));
    emit3(selector, RISC_SUBTRACT, goal, stack_pointer, size);
    if (is_over_aligned)
        risc_emit_with_number(selector, RISC_ADD, goal, goal, -alignment);
    risc_emit_with_number(selector, RISC_AND, goal, goal,
                          -(int64_t)selector->machine->frame_alignment);
    if (is_allowed(selector->ir, MAY_SKIP_STACK_PAGES))
        risc_emit_move(selector, stack_pointer, goal);
    else
        emit1(selector, RISC_PROBE, goal);
    Operand result = result_register(selector, value);
    Operand start = at_symbol(ANCHOR_ABOVE_OUTGOING, NULL, 0);
    emit2(selector, RISC_ADDRESS, result, displaced(start, is_over_aligned ? alignment - 1 : 0, 0));
    if (is_over_aligned)
        risc_emit_with_number(selector, RISC_AND, result, result, -alignment);
}

static void select_statement(Selector *selector, Value value) {
    AsmSelection work = choose_asm_operands(selector, value);
    if (!ir_has_errors()) {
        compute_asm_inputs(&work);
        emit_asm(&work);
    }
    if (definition(selector, value)->opcode == IR_ASM_GOTO)
        emit_jump(selector, successor(selector, 0));
}

static void select_block_copy(Selector *selector, const Instruction *copy) {
    Operand to = risc_use_address(selector, address_of(copy), 0);
    risc_copy_memory(selector, to, risc_use_address(selector, source_address_of(copy), 0),
                     copy->size, copy_alignment(selector->ir, copy));
}

static void select_instruction(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Operand stack_pointer = in_word(target_registers.stack_pointer);
    switch (instruction->opcode) {
    case IR_COPY:
        selector->steps->move_value(selector, result_register(selector, value),
                                    operand_of(instruction));
        break;
    case IR_COPY_MEMORY: select_block_copy(selector, instruction); break;
    case IR_ZERO_MEMORY:
        risc_zero_memory(selector, risc_use_address(selector, address_of(instruction), 0),
                         instruction->size, copy_alignment(selector->ir, instruction));
        break;
    case IR_ALLOCATE: allocate_on_stack(selector, value); break;
    case IR_SAVE_STACK:
        risc_emit_move(selector, result_register(selector, value), stack_pointer);
        break;
    case IR_RESTORE_STACK:
        risc_emit_move(selector, stack_pointer,
                       selector->steps->use_register(selector, operand_of(instruction)));
        break;
    case IR_FRAME_ADDRESS:
        risc_emit_move(selector, result_register(selector, value),
                       in_word(target_registers.frame_pointer));
        break;
    case IR_CHECK: risc_select_check(selector, instruction); break;
    case IR_CHECK_POINTER: risc_select_pointer_check(selector, instruction); break;
    case IR_BRANCH:
        backend.risc->branch_on(selector, condition_of(instruction), successor(selector, 0));
        emit_jump(selector, successor(selector, 1));
        break;
    case IR_CALL: risc_select_call(selector, value); break;
    case IR_RETURN: risc_select_return(selector, value); break;
    case IR_ASM:
    case IR_ASM_GOTO: select_statement(selector, value); break;
    default: backend.risc->select(selector, value); break;
    }
}

void risc_select(MachineFunction *machine) {
    Entry entry = {0};
    Selector selector = begin_selection(machine, backend.risc->steps);
    selector.entry = &entry;
    machine->allocatable &= target_registers.caller_saved | target_registers.callee_saved;
    place_parameters(&selector);
    if (backend.risc->prepare)
        backend.risc->prepare(&selector);
    for (Value value; (value = next_to_select(&selector));)
        select_instruction(&selector, value);
    risc_select_entry(&selector);
}

static Operand distance_above(Selector *selector, Operand value, int64_t low) {
    if (!low)
        return value;
    IrType type = ir_integer_of_size(value.size);
    Operand distance = new_register(selector, type);
    risc_emit_with_number(selector, RISC_ADD, distance, value, ir_wrap(type, -(uint64_t)low));
    return distance;
}

// The value's distance above `low` is compared with that of `high`, so that one unsigned test
// checks both ends of the range.
void risc_branch_if_within(Selector *selector, Operand value, int64_t low, int64_t high,
                           MachineBlock *target) {
    if (low == high) {
        backend.risc->branch_if(selector, IF_EQUAL, value, immediate(low), target);
        return;
    }
    IrType type = ir_integer_of_size(value.size);
    backend.risc->branch_if(selector, IF_BELOW_EQUAL, distance_above(selector, value, low),
                            immediate(ir_wrap(type, (uint64_t)high - (uint64_t)low)), target);
}

void risc_branch_if_at_least(Selector *selector, Operand value, int64_t low, MachineBlock *target) {
    backend.risc->branch_if(selector, IF_GREATER_EQUAL, value, immediate(low), target);
}

Operand risc_table_index(Selector *selector, Operand value, int64_t low, const JumpTable *table,
                         MachineBlock *otherwise) {
    Operand index = distance_above(selector, value, low);
    if (otherwise)
        backend.risc->branch_if(selector, IF_ABOVE, index, immediate(table->count - 1), otherwise);
    return index;
}

bool take_neighbour(Condition *condition, int64_t *number) {
    static const struct {
        uint8_t condition;
        int8_t step;
    } neighbours[IR_CONDITION_COUNT] = {
        [IF_LESS] = {IF_LESS_EQUAL, -1},      [IF_LESS_EQUAL] = {IF_LESS, 1},
        [IF_GREATER] = {IF_GREATER_EQUAL, 1}, [IF_GREATER_EQUAL] = {IF_GREATER, -1},
        [IF_BELOW] = {IF_BELOW_EQUAL, -1},    [IF_BELOW_EQUAL] = {IF_BELOW, 1},
        [IF_ABOVE] = {IF_ABOVE_EQUAL, 1},     [IF_ABOVE_EQUAL] = {IF_ABOVE, -1},
    };
    uint64_t least = is_signed_order(*condition) ? (uint64_t)INT64_MIN : 0;
    int step = neighbours[*condition].step;
    if (!step || (uint64_t)*number == (step < 0 ? least : least - 1))
        return false;
    *condition = neighbours[*condition].condition;
    *number = (int64_t)((uint64_t)*number + step);
    return true;
}

Fused find_fused(const Selector *selector, const Instruction *sum) {
    if ((sum->opcode != IR_ADD && sum->opcode != IR_SUBTRACT) ||
        !may_contract(selector->ir->settings))
        return (Fused){0};
    bool is_first = is_private(selector, left_of(sum), IR_MULTIPLY);
    if (!is_first && !is_private(selector, right_of(sum), IR_MULTIPLY))
        return (Fused){0};
    const Instruction *product = definition(selector, is_first ? left_of(sum) : right_of(sum));
    FusedKind difference = is_first ? LESS_ADDEND : FROM_ADDEND;
    return (Fused){sum->opcode == IR_ADD ? PLUS_ADDEND : difference,
                   {left_of(product), right_of(product)},
                   is_first ? right_of(sum) : left_of(sum)};
}
