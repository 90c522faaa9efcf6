// An asm statement is one machine instruction, whose operands are the statement's in order and
// then its labels. Each register operand gets a register of its own that obeys its constraint, with
// copies in and out; the allocator treats it like any other instruction.
#include "cc1/constraints.h"
#include "cc1/ir/report.h"
#include "cc1/x86/select/selector.h"

typedef struct AsmSelection {
    Selector *selector;
    Value value;
    const IrAsm *assembly;
    MachineInstruction *instruction;
    Value *inputs;                                 // by operand; 0 for a register output
    Operand *sources;                              // the registers that hold the inputs
    RegisterSet taken_by_outputs, taken_by_inputs; // real registers that constraints insist on
} AsmSelection;

static void refuse(const AsmSelection *work, uint32_t index, const char *problem) {
    report_in_function(SEVERITY_ERROR, work->selector->ir, work->selector->position,
                       "asm operand %u %s", index, problem);
}

// The value as a number, or a symbol plus a number. False if it is neither.
static bool find_constant(const Selector *selector, Value value, Operand *constant) {
    const Instruction *instruction = definition(selector, value);
    *constant = immediate(0);
    while (instruction->opcode == IR_ADD && is_immediate(selector, instruction->few[1])) {
        constant->integer += definition(selector, instruction->few[1])->integer;
        instruction = definition(selector, instruction->few[0]);
    }
    if (instruction->opcode == IR_CONSTANT && ir_size(instruction->type) <= 8) {
        constant->integer += instruction->integer;
        return true;
    }
    if (instruction->opcode != IR_SYMBOL && instruction->opcode != IR_LABEL)
        return false;
    constant->anchor = ANCHOR_SYMBOL;
    constant->symbol = instruction->opcode == IR_SYMBOL
                           ? instruction->symbol
                           : ir_block(selector->ir, instruction->label)->label;
    return true;
}

static Operand immediate_operand(const AsmSelection *work, uint32_t index) {
    const char *letters = work->assembly->operands[index].constraint;
    Operand constant;
    if (!find_constant(work->selector, work->inputs[index], &constant))
        refuse(work, index, "must be a constant");
    else if (has_symbol(&constant) ? !parse_constraint(letters).symbols
                                   : !constraint_allows_integer(letters, constant.integer))
        report_in_function(SEVERITY_ERROR, work->selector->ir, work->selector->position,
                           "asm operand %u is not among the constants that \"%s\" allows", index,
                           letters);
    return constant;
}

// An input that may be in a register can turn out to be an address, or after inlining a number,
// that its constraint allows as it is.
static bool needs_no_register(const AsmSelection *work, uint32_t index, Operand *constant) {
    const IrAsmOperand *operand = &work->assembly->operands[index];
    if (operand->register_name || !ir_is_integer(operand->type) ||
        !find_constant(work->selector, work->inputs[index], constant))
        return false;
    if (!has_symbol(constant))
        return constraint_allows_integer(operand->constraint, constant->integer);
    SymbolUse needed = options.code_model == CODE_FIXED      ? SYMBOLS_IF_FIXED
                       : ir_symbol_is_near(constant->symbol) ? SYMBOLS_IF_NEAR
                                                             : ALL_SYMBOLS;
    return parse_constraint(operand->constraint).symbols >= needed &&
           !constant->symbol->is_thread_local && llabs(constant->integer) < FARTHEST_FROM_SYMBOL;
}

// Of the registers that the constraint allows, those of the kind that best holds the type.
static RegisterSet allowed_registers(const IrAsmOperand *operand) {
    RegisterSet allowed = operand->register_name
                              ? REGISTER_BIT(register_named(operand->register_name))
                              : parse_constraint(operand->constraint).registers;
    if (operand->type == IR_F80)
        return allowed & X87_REGISTERS;
    if (ir_is_wide(operand->type) || (is_sse(operand->type) && allowed & SSE_REGISTERS))
        return allowed & SSE_REGISTERS;
    return allowed & INTEGER_REGISTERS ? allowed & INTEGER_REGISTERS : allowed & SSE_REGISTERS;
}

static bool is_input(const IrAsmOperand *operand) {
    return operand->kind == ASM_REGISTER_INPUT;
}

// Two inputs may be in one register if they are the same value, or the same register variable.
static bool are_same_input(const AsmSelection *work, uint32_t first, uint32_t second) {
    const IrAsmOperand *a = &work->assembly->operands[first],
                       *b = &work->assembly->operands[second];
    return is_input(a) && is_input(b) && a->type == b->type &&
           (work->inputs[first] == work->inputs[second] ||
            (a->register_name && a->register_name == b->register_name));
}

// The register of an output is as wide as any input that is tied to it.
static unsigned width_of(const AsmSelection *work, uint32_t index) {
    unsigned size = ir_size(work->assembly->operands[index].type);
    for (uint32_t i = 0; i < work->assembly->operand_count; i++)
        if (work->assembly->operands[i].tied_output == (int)index)
            size = MAX(size, ir_size(work->assembly->operands[i].type));
    return size;
}

static Operand constrained_register(const AsmSelection *work, uint32_t index, RegisterSet *taken) {
    Selector *selector = work->selector;
    RegisterSet allowed = allowed_registers(&work->assembly->operands[index]);
    unsigned size = width_of(work, index);
    if (allowed & X87_REGISTERS || is_power_of_two(allowed)) {
        Register reg = first_register(allowed & ~*taken ? allowed & ~*taken : allowed);
        if (REGISTER_BIT(reg) & ~selector->machine->allocatable & CALLEE_SAVED)
            refuse(work, index, "needs a register that this function's frame depends on");
        *taken |= REGISTER_BIT(reg);
        return in_register(reg, size);
    }
    if (!allowed)
        refuse(work, index, "does not fit any register that its constraint allows");
    Operand result =
        resized(new_register(selector, allowed & SSE_REGISTERS ? IR_V128 : IR_I64), size);
    VirtualRegister *reg = &selector->machine->registers.items[result.name[0]];
    reg->size = MAX(size, 4);
    if (allowed)
        reg->allowed &= allowed;
    return result;
}

static bool has_tied_input(const IrAsm *assembly, uint32_t output) {
    for (uint32_t i = 0; i < assembly->operand_count; i++)
        if (assembly->operands[i].tied_output == (int)output)
            return true;
    return false;
}

// The outputs come first, so an input finds every tied register already taken.
static Operand choose_operand(AsmSelection *work, uint32_t index) {
    const IrAsmOperand *operand = &work->assembly->operands[index];
    Operand result;
    if (operand->kind == ASM_REGISTER_OUTPUT) {
        result = constrained_register(work, index, &work->taken_by_outputs);
        result.role = operand->is_early_clobber ? WRITE | EARLY : WRITE;
        if (!is_virtual(result.name[0]) && has_tied_input(work->assembly, index))
            work->taken_by_inputs |= REGISTER_BIT(result.name[0]);
        return result;
    }
    if (operand->kind == ASM_IMMEDIATE) {
        result = immediate_operand(work, index);
    } else if (operand->kind != ASM_REGISTER_INPUT) {
        result = use_address(work->selector, work->inputs[index],
                             operand->type == IR_F80 ? X87_MEMORY_SIZE : ir_size(operand->type));
    } else if (operand->tied_output >= 0) {
        Operand *output = &work->instruction->operands[operand->tied_output];
        output->role |= READ;
        result = *output;
    } else if (!needs_no_register(work, index, &result)) {
        result = constrained_register(work, index, &work->taken_by_inputs);
    }
    result.role = READ;
    return result;
}

// Of two operands that were given one register. The first is not an input if the second is not.
static bool can_share(const AsmSelection *work, uint32_t first, uint32_t second) {
    const IrAsmOperand *a = &work->assembly->operands[first],
                       *b = &work->assembly->operands[second];
    if (is_input(a) || !is_input(b))
        return are_same_input(work, first, second);
    return !a->is_early_clobber || b->tied_output == (int)first;
}

static void check_sharing(const AsmSelection *work) {
    const Operand *operands = work->instruction->operands;
    for (uint32_t second = 0; second < work->assembly->operand_count; second++)
        for (uint32_t first = 0; first < second; first++)
            if (operands[first].kind == OPERAND_REGISTER &&
                operands[second].kind == OPERAND_REGISTER &&
                operands[first].name[0] == operands[second].name[0] &&
                !can_share(work, first, second))
                refuse(work, second, "needs a register that another operand has taken");
}

static bool is_on_x87_stack(Operand operand) {
    return operand.kind == OPERAND_REGISTER && (operand.name[0] == ST0 || operand.name[0] == ST1);
}

// The operand of that kind in an x87 register, or -1.
static int find_x87_operand(const AsmSelection *work, AsmOperandKind kind, Register reg) {
    for (uint32_t i = 0; i < work->assembly->operand_count; i++)
        if (work->assembly->operands[i].kind == kind &&
            work->instruction->operands[i].name[0] == reg)
            return (int)i;
    return -1;
}

// Every input is computed before any real register is filled, since computing may need one.
static void load_inputs(const AsmSelection *work) {
    Selector *selector = work->selector;
    const Operand *operands = work->instruction->operands;
    uint32_t count = work->assembly->operand_count;
    for (uint32_t i = 0; i < count; i++)
        if (is_input(&work->assembly->operands[i]) && operands[i].kind == OPERAND_REGISTER &&
            !is_on_x87_stack(operands[i]))
            work->sources[i] = use_register(selector, work->inputs[i]);
    for (Register reg = ST1; reg >= ST0; reg--) {
        int index = find_x87_operand(work, ASM_REGISTER_INPUT, reg);
        if (index >= 0)
            x87_push(selector, work->inputs[index]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (work->sources[i].name[0] && operands[i].name[0] != RSP)
            emit_move(selector, resized(operands[i], work->sources[i].size), work->sources[i]);
}

// A statement replaces an input that is tied, and pops a "t" or "u" whose register it clobbers.
static bool is_left_on_x87_stack(const AsmSelection *work, uint32_t index, Register reg) {
    const IrAsmOperand *input = &work->assembly->operands[index];
    return input->tied_output < 0 && (allowed_registers(input) == X87_REGISTERS ||
                                      !(work->assembly->clobbered_registers & REGISTER_BIT(reg)));
}

static void store_outputs(const AsmSelection *work) {
    Selector *selector = work->selector;
    for (uint32_t i = 0; i < work->assembly->operand_count; i++) {
        Operand output =
            resized(work->instruction->operands[i], ir_size(work->assembly->operands[i].type));
        Value result = needed_result(selector, work->value, i);
        if (result && !is_on_x87_stack(output))
            emit_move(selector, result_register(selector, result), output);
    }
    for (Register reg = ST0; reg <= ST1; reg++) {
        int output = find_x87_operand(work, ASM_REGISTER_OUTPUT, reg);
        if (output >= 0)
            x87_pop(selector, needed_result(selector, work->value, output));
    }
    for (Register reg = ST0; reg <= ST1; reg++) {
        int input = find_x87_operand(work, ASM_REGISTER_INPUT, reg);
        if (input >= 0 && is_left_on_x87_stack(work, input, reg))
            x87_pop(selector, 0);
    }
}

static void check_clobbers(const AsmSelection *work) {
    const Selector *selector = work->selector;
    RegisterSet clobbered = work->instruction->writes;
    Register reg = first_register(clobbered & ~selector->machine->allocatable & CALLEE_SAVED);
    if (reg)
        report_in_function(SEVERITY_ERROR, selector->ir, selector->position,
                           "an asm cannot clobber %%%s here: the function's frame depends on it",
                           register_name(reg, 8));
    reg = first_register(clobbered & (work->taken_by_outputs | work->taken_by_inputs));
    if (reg)
        report_in_function(SEVERITY_ERROR, selector->ir, selector->position,
                           "%%%s is both an operand of this asm and in its list of clobbers",
                           register_name(reg, 8));
}

static void check_x87_operands(const AsmSelection *work) {
    if ((work->taken_by_outputs & X87_REGISTERS) == REGISTER_BIT(ST1) ||
        (work->taken_by_inputs & X87_REGISTERS) == REGISTER_BIT(ST1))
        report_in_function(SEVERITY_ERROR, work->selector->ir, work->selector->position,
                           "this asm has an operand in %%st(1) with none above it in %%st");
}

void select_asm(Selector *selector, Value value) {
    const Instruction *statement = definition(selector, value);
    const IrAsm *assembly = statement->assembly;
    Arena *arena = selector->machine->arena;
    uint32_t count = assembly->operand_count, labels = 0;
    if (statement->opcode == IR_ASM_GOTO)
        labels = ir_block(selector->ir, selector->ir_block)->successor_count - 1;
    AsmSelection work = {selector,
                         value,
                         assembly,
                         machine_allocate(selector->machine, X86_ASM, count + labels),
                         ARENA_ARRAY(arena, Value, count),
                         .sources = ARENA_ARRAY(arena, Operand, count)};
    work.instruction->assembly = assembly;
    work.instruction->reads = assembly->read_registers;
    work.instruction->writes = assembly->clobbered_registers & ~X87_REGISTERS;

    for (uint32_t i = 0, next = 0; i < count; i++) {
        if (assembly->operands[i].kind != ASM_REGISTER_OUTPUT)
            work.inputs[i] = ir_operands(statement)[next++];
        work.instruction->operands[i] = choose_operand(&work, i);
    }
    for (uint32_t i = 0; i < labels; i++)
        work.instruction->operands[count + i] = to_block(successor(selector, i + 1));
    check_sharing(&work);
    check_clobbers(&work);
    check_x87_operands(&work);
    if (!diag_error_count) {
        load_inputs(&work);
        emit_instruction(selector, work.instruction);
        store_outputs(&work);
    }
    if (statement->opcode == IR_ASM_GOTO)
        emit1(selector, X86_JMP, to_block(successor(selector, 0)));
}
