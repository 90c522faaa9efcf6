// A kernel does not save the floating registers when it is entered, so its code must not use them.
#include "cc1/ir/report.h"
#include "cc1/machine/select/selector.h"

static void check_block(const Selector *selector, BlockId block, RegisterBan *forbidden_registers,
                        const char *reason) {
    const IrFunction *function = selector->ir;
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        const char *kind = forbidden_registers(function, instruction->type);
        for (uint32_t i = 0; !kind && i < instruction->operand_count; i++)
            kind = forbidden_registers(function, type_of(selector, ir_operands(instruction)[i]));
        if (kind && !ir_has_errors())
            report_in_function(SEVERITY_ERROR, function, instruction->position,
                               "this needs the %s registers, which %s forbids in '%s'", kind,
                               reason, function->symbol->name);
    }
}

void check_register_kinds(const Selector *selector, RegisterBan *forbidden_registers,
                          const char *reason) {
    const Settings *settings = selector->ir->settings;
    if (!features_include(settings->features.chosen, settings->processor->register_sets))
        for (uint32_t i = 0; i < selector->block_count; i++)
            check_block(selector, selector->order[i], forbidden_registers, reason);
}
