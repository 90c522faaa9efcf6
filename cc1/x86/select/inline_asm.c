// An asm statement is one machine instruction, whose operands are the statement's in order and
// then its labels. Each register operand gets a register of its own that obeys its constraint, with
// copies in and out; the allocator treats it like any other instruction.
#include "cc1/ir/report.h"
#include "cc1/target/constraints.h"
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

static Operand immediate_operand(const AsmSelection *work, uint32_t index) {
    const Selector *selector = work->selector;
    const Instruction *instruction = definition(selector, work->inputs[index]);
    Operand operand = immediate(0);
    while (instruction->opcode == IR_ADD && is_immediate(selector, instruction->few[1])) {
        operand.integer += definition(selector, instruction->few[1])->integer;
        instruction = definition(selector, instruction->few[0]);
    }
    if (instruction->opcode == IR_CONSTANT && ir_size(instruction->type) <= 8) {
        operand.integer += instruction->integer;
    } else if (instruction->opcode == IR_SYMBOL || instruction->opcode == IR_LABEL) {
        operand.anchor = ANCHOR_SYMBOL;
        operand.symbol = instruction->opcode == IR_SYMBOL
                             ? instruction->symbol
                             : ir_block(selector->ir, instruction->label)->label;
    } else {
        refuse(work, index, "must be a constant");
    }
    return operand;
}

// Of the registers that the constraint allows, those of the kind that best holds the type.
static RegisterSet allowed_registers(const IrAsmOperand *operand) {
    RegisterSet allowed = operand->register_name
                              ? REGISTER_BIT(register_named(operand->register_name))
                              : parse_constraint(operand->constraint).registers;
    if (operand->type == IR_F80)
        return allowed & X87_REGISTERS;
    if (operand->type == IR_V128 || (is_sse(operand->type) && allowed & SSE_REGISTERS))
        return allowed & SSE_REGISTERS;
    return allowed & INTEGER_REGISTERS ? allowed & INTEGER_REGISTERS : allowed & SSE_REGISTERS;
}

static Operand constrained_register(const AsmSelection *work, uint32_t index, RegisterSet *taken) {
    Selector *selector = work->selector;
    const IrAsmOperand *operand = &work->assembly->operands[index];
    RegisterSet allowed = allowed_registers(operand);
    unsigned size = ir_size(operand->type);
    if (allowed & X87_REGISTERS || is_power_of_two(allowed)) {
        Register reg = first_register(allowed & ~*taken);
        if (!reg)
            refuse(work, index, "needs a register that another operand has taken");
        else if (REGISTER_BIT(reg) & ~selector->machine->allocatable & CALLEE_SAVED)
            refuse(work, index, "needs a register that this function's frame depends on");
        *taken |= REGISTER_BIT(reg);
        return in_register(reg ? reg : RAX, size);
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
        result = resized(*output, ir_size(operand->type));
    } else {
        result = constrained_register(work, index, &work->taken_by_inputs);
    }
    result.role = READ;
    return result;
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
        if (work->assembly->operands[i].kind == ASM_REGISTER_INPUT && !is_on_x87_stack(operands[i]))
            work->sources[i] = use_register(selector, work->inputs[i]);
    for (Register reg = ST1; reg >= ST0; reg--) {
        int index = find_x87_operand(work, ASM_REGISTER_INPUT, reg);
        if (index >= 0)
            x87_push(selector, work->inputs[index]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (work->sources[i].name[0] && operands[i].name[0] != RSP)
            emit_move(selector, operands[i], work->sources[i]);
}

// An x87 input that the statement neither replaces nor pops (by clobbering it) is popped after it.
static void store_outputs(const AsmSelection *work) {
    Selector *selector = work->selector;
    for (uint32_t i = 0; i < work->assembly->operand_count; i++) {
        Operand output = work->instruction->operands[i];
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
        if (input >= 0 && work->assembly->operands[input].tied_output < 0 &&
            !(work->assembly->clobbered_registers & REGISTER_BIT(reg)))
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
