// Instruction selection for RISC-V: which file deals with which opcode, and what the shared parts
// need to be told.
#include "cc1/riscv/select/selector.h"

// The unnamed arguments that came in registers are stored just below those that came on the stack,
// so that va_arg sees one row of words.
static int64_t first_unnamed(const Selector *selector) {
    const ArgumentSpace *named = &selector->entry->parameters;
    return (int64_t)named->stack - WORD * (ARGUMENT_REGISTERS - (int64_t)named->integer_registers);
}

static void save_unnamed_arguments(Selector *selector) {
    int64_t start = MIN(first_unnamed(selector), 0);
    selector->machine->argument_room = align_up(-start, RISCV_STACK_ALIGNMENT);
    for (int64_t offset = start; offset < 0; offset += WORD)
        risc_emit_move(selector, incoming(offset, WORD),
                       in_word(A0 + ARGUMENT_REGISTERS + offset / WORD));
}

static void select_va_start(Selector *selector, const Instruction *start) {
    selector->entry->starts_list = true;
    Operand first = address_in_register(selector, incoming(first_unnamed(selector), 0));
    risc_emit_move(selector, risc_use_address(selector, operand_of(start), WORD), first);
}

static void select_computation(Selector *selector, Value value) {
    const Instruction *at = definition(selector, value);
    IrType source_type = type_of(selector, operand_of(at));
    if (ir_is_floating(at->type) || ir_is_floating(source_type)) {
        rv_select_floating(selector, value);
    } else if (at->type != source_type) {
        rv_select_conversion(selector, value);
    } else {
        rv_select_integer(selector, value, at);
    }
}

static void select_instruction(Selector *selector, Value value) {
    switch (definition(selector, value)->opcode) {
    case IR_LOAD: rv_select_load(selector, value); break;
    case IR_STORE: rv_select_store(selector, value); break;
    case IR_COMPARE: rv_select_compare(selector, value); break;
    case IR_SELECT:
    case IR_FLOATING_SELECT: rv_select_choice(selector, value); break;
    case IR_EXCHANGE:
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE: rv_select_atomic(selector, value); break;
    case IR_VA_START: select_va_start(selector, definition(selector, value)); break;
    case IR_CHECK_ACCESS: rv_select_access_check(selector, definition(selector, value)); break;
    case IR_CHECKED_ADD:
    case IR_CHECKED_SUBTRACT: rv_select_checked_sum(selector, value); break;
    case IR_CHECKED_MULTIPLY: rv_select_checked_product(selector, value); break;
    case IR_PREFETCH: break; // only a hint, for which RV64GC has no instruction
    default: select_computation(selector, value); break;
    }
}

static bool materialize(Selector *selector, Operand to, const Instruction *constant) {
    bool is_floating = registers_of(selector, to) & F_REGISTERS;
    if (constant->opcode == IR_SYMBOL && constant->symbol->is_thread_local)
        rv_load_thread_address(selector, to, constant->symbol);
    else if (constant->opcode == IR_CONSTANT && (!is_floating || !constant->integer))
        move_number(selector, to, ir_wrap(constant->type, constant->integer));
    else
        return false;
    return true;
}

static const char *missing_registers(const IrFunction *function, IrType type) {
    bool is_single = type == IR_F32;
    if (!ir_is_floating(type) || settings_have(function->settings, is_single ? RISCV_F : RISCV_D))
        return NULL;
    return is_single ? "F extension's" : "D extension's";
}

// The front end reads these sets too, perhaps on another thread, so they change only the first
// time.
void riscv_follow_abi(const Settings *settings) {
    if (!riscv_float_argument_size(&settings->features) &&
        target_registers.callee_saved != SAVED_X_REGISTERS) {
        target_registers.caller_saved |= SAVED_F_REGISTERS;
        target_registers.callee_saved = SAVED_X_REGISTERS;
    }
}

// Under lp64 a callee need not keep the fs registers, and under lp64f only their low halves.
static void prepare(Selector *selector) {
    const Settings *settings = selector->ir->settings;
    unsigned kept_size = riscv_float_argument_size(&settings->features);
    riscv_follow_abi(settings); // under -flto, the options of the link may not have said
    if (!kept_size)
        selector->machine->preserved = SAVED_X_REGISTERS;
    else if (kept_size < WORD)
        selector->machine->allocatable &= ~SAVED_F_REGISTERS;
    check_register_kinds(selector, missing_registers, "-march");
}

// A spill must keep the bits above a narrow integer too.
static void widen_copies(MachineFunction *machine) {
    VirtualRegister *registers = machine->registers.items;
    for (Register name = FIRST_VIRTUAL; name < machine->registers.count; name++)
        if (registers[name].allowed & X_REGISTERS)
            registers[name].size = WORD;
    for (MachineBlock *block = machine->first_block; block; block = block->next) {
        for (MachineInstruction *at = block->first; at; at = at->next) {
            if (at->opcode != MACHINE_COPY)
                continue;
            Register name = at->operands[0].name[0];
            if (is_virtual(name) ? registers[name].allowed & X_REGISTERS : name < FT0)
                at->operands[0].size = at->operands[1].size = WORD;
        }
    }
}

void riscv_select(MachineFunction *machine) {
    risc_select(machine);
    widen_copies(machine);
}

static bool accepts(MachineOpcode opcode, int64_t number, unsigned size) {
    (void)size;
    return opcode != RISC_SUBTRACT && fits_field(number);
}

static int64_t near_part(const MachineInstruction *instruction, const Operand *memory) {
    (void)instruction;
    return field_part(memory->integer);
}

// A branch goes only 4 KiB, but the assembler turns a longer one round a jump.
static int64_t reach_of(const MachineInstruction *branch) {
    (void)branch;
    return (1 << 20) - 2 * WORD;
}

static unsigned size_of(const MachineInstruction *instruction) {
    enum { LINE = 4, LONGEST_LOOP = 8 * LINE };
    if (instruction->opcode >= RV_MOVE_IF || instruction->opcode == RISC_PROBE ||
        instruction->opcode == RISC_MOVE || instruction->opcode == MACHINE_ASM)
        return LONGEST_LOOP; // li too may take as many
    return instruction->opcode == RISC_CALL ? 4 * LINE : 3 * LINE;
}

static const SelectionSteps steps = {
    .holder_of = rv_holder_of,
    .use_register = use_standard,
    .use_address = risc_use_pointer,
    .move_value = risc_move_value,
    .emit_move = risc_emit_move,
    .branch_if_within = risc_branch_if_within,
    .branch_if_at_least = risc_branch_if_at_least,
    .jump_through_table = rv_jump_through_table,
};

const RiscMachine riscv_machine = {
    .link = RA,
    .scratch = SCRATCH,
    .spare = SPARE,
    .first_result = A0,
    .accepts = accepts,
    .near_part = near_part,
    .reach_of = reach_of,
    .size_of = size_of,
    .longest_single_step = (1 << (IMMEDIATE_BITS - 1)) - RISCV_STACK_ALIGNMENT,
    .profiler = "_mcount",
    .steps = &steps,
    .prepare = prepare,
    .select = select_instruction,
    .materialize = materialize,
    .branch_if = rv_branch_if,
    .branch_on = rv_branch_on,
    .save_unnamed_arguments = save_unnamed_arguments,
};
