// An asm statement. Only its operands on the x87 stack need anything but the shared steps.
#include "cc1/ir/report.h"
#include "cc1/machine/select/inline_asm.h"
#include "cc1/x86/select/selector.h"

// The operand of that kind in an x87 register, or -1.
static int find_x87_operand(const AsmSelection *work, AsmOperandKind kind, Register reg) {
    for (uint32_t i = 0; i < work->assembly->operand_count; i++)
        if (work->assembly->operands[i].kind == kind &&
            work->instruction->operands[i].name[0] == reg)
            return (int)i;
    return -1;
}

// A statement replaces an input that is tied, and pops a "t" or "u" whose register it clobbers.
static bool is_left_on_x87_stack(const AsmSelection *work, uint32_t index, Register reg) {
    const IrAsmOperand *input = &work->assembly->operands[index];
    return input->tied_output < 0 && (asm_allowed_registers(input) == X87_REGISTERS ||
                                      !(work->assembly->clobbered_registers & REGISTER_BIT(reg)));
}

static void check_x87_operands(const AsmSelection *work) {
    if ((work->taken_by_outputs & X87_REGISTERS) == REGISTER_BIT(ST1) ||
        (work->taken_by_inputs & X87_REGISTERS) == REGISTER_BIT(ST1))
        report_in_function(SEVERITY_ERROR, work->selector->ir, work->selector->position,
                           "this asm has an operand in %%st(1) with none above it in %%st");
}

static void check_slot_operands(const AsmSelection *work) {
    for (uint32_t i = 0; is_i386() && i < work->assembly->operand_count; i++) {
        const Operand *operand = &work->instruction->operands[i];
        if (operand->kind == OPERAND_REGISTER &&
            !(REGISTER_BIT(operand->real[0]) & X87_REGISTERS) &&
            lives_in_slot(work->selector, work->assembly->operands[i].type))
            refuse_on_i386(work->selector, "a floating operand of an asm in a general register");
    }
}

static void push_x87_inputs(const AsmSelection *work) {
    for (Register reg = ST1; reg >= ST0; reg--) {
        int index = find_x87_operand(work, ASM_REGISTER_INPUT, reg);
        if (index >= 0)
            x87_push(work->selector, work->inputs[index]);
    }
}

static void empty_x87_stack(const AsmSelection *work) {
    Selector *selector = work->selector;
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

void select_asm(Selector *selector, Value value) {
    AsmSelection work = choose_asm_operands(selector, value);
    check_x87_operands(&work);
    check_slot_operands(&work);
    if (!ir_has_errors()) {
        compute_asm_inputs(&work);
        push_x87_inputs(&work);
        emit_asm(&work);
        empty_x87_stack(&work);
    }
    if (definition(selector, value)->opcode == IR_ASM_GOTO)
        emit_jump(selector, successor(selector, 0));
}
