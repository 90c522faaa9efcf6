// Instruction selection for AArch64: which file deals with which opcode.
#include "cc1/aarch64/select/selector.h"
#include "cc1/ir/report.h"

// Arithmetic and conversions go to the unit of the processor that their types belong to.
static void select_computation(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    IrType type = instruction->type, source_type = type_of(selector, operand_of(instruction));
    if (instruction->opcode == IR_REINTERPRET)
        risc_emit_move(selector, result_register(selector, value),
                       a64_register(selector, operand_of(instruction)));
    else if (a64_is_chain(selector, value))
        a64_select_compare(selector, value);
    else if (ir_is_wide(type) || ir_is_wide(source_type))
        a64_select_vector(selector, value);
    else if (ir_is_floating(type) || ir_is_floating(source_type))
        a64_select_floating(selector, value);
    else
        a64_select_integer(selector, value);
}

void a64_select(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    switch (instruction->opcode) {
    case IR_COMPARE: a64_select_compare(selector, value); break;
    case IR_SELECT: a64_select_choice(selector, value); break;
    case IR_LOAD: a64_select_load(selector, value); break;
    case IR_STORE: a64_select_store(selector, instruction); break;
    case IR_PREFETCH:
        emit1(selector, A64_PRFM, risc_use_address(selector, address_of(instruction), WORD_SIZE))
            ->condition = instruction->locality;
        break;
    case IR_EXCHANGE:
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE: a64_select_atomic(selector, value); break;
    case IR_VA_START: a64_select_va_start(selector, value); break;
    case IR_INTRINSIC:
    case IR_INTRINSIC_LOAD:
    case IR_INTRINSIC_EFFECT: a64_select_intrinsic(selector, value); break;
    case IR_CHECK_ACCESS: a64_select_access_check(selector, instruction); break;
    case IR_CHECKED_ADD:
    case IR_CHECKED_SUBTRACT: a64_select_checked_sum(selector, value); break;
    case IR_CHECKED_MULTIPLY: a64_select_checked_product(selector, value); break;
    default: select_computation(selector, value); break;
    }
}

static const char *forbidden_registers(const IrFunction *function, IrType type) {
    if (ir_is_vector(type) && !settings_have(function->settings, AARCH64_SIMD))
        return "vector";
    return ir_is_floating(type) && !settings_have(function->settings, AARCH64_FP) ? "floating"
                                                                                  : NULL;
}

void a64_prepare(Selector *selector) {
    if (has_habit(selector->ir, AARCH64_STRICT_ALIGNMENT) && target_costs->allows_unaligned_access)
        report_in_function(
            SEVERITY_ERROR, selector->ir, 0,
            "strict alignment for '%s' alone is not supported; give -mstrict-align for "
            "the whole file, and with -flto when linking too",
            selector->ir->symbol->name);
    check_register_kinds(selector, forbidden_registers, "general-regs-only, +nofp or +nosimd");
}
