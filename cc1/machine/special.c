// Functions and registers that the program has taken out of the compiler's hands.
#include "cc1/ir/report.h"
#include "cc1/machine/passes.h"
#include "lib/diag/diag.h"

// Those that the functions so far have taken for their own use.
static RegisterSet borrowed;

void reserve_named_registers(void) {
    for (size_t i = 0; i < options.reserved_names.count; i++) {
        Register reg = register_named(options.reserved_names.items[i]);
        if (!reg)
            fatal("in '-ffixed-%s', there is no such register", options.reserved_names.items[i]);
        if (REGISTER_BIT(reg) & target_registers.kept_back)
            fatal("'-ffixed-%s' is not supported: calls and frames need that register",
                  options.reserved_names.items[i]);
        options.reserved_registers |= REGISTER_BIT(reg);
    }
}

void refuse_reserved(const MachineFunction *function, RegisterSet written, uint32_t position) {
    Register reg = first_register(written & options.reserved_registers &
                                  ~REGISTER_BIT(target_registers.stack_pointer));
    if (reg && !ir_has_errors())
        report_in_function(SEVERITY_ERROR, function->ir, position,
                           "this needs %s%s, which is reserved", target_registers.mark,
                           whole_register_name(reg));
}

// Some instructions insist on a register. An asm statement may, since that is how the program
// reaches a reserved one. Arguments and results go where the calling convention puts them.
void check_reserved_registers(const MachineFunction *function) {
    borrowed |= function->written & function->allocatable;
    for (MachineBlock *block = function->first_block; block && options.reserved_registers;
         block = block->next) {
        for (const MachineInstruction *at = block->first; at; at = at->next) {
            Opcode origin = ir_at(function->ir, at->origin)->opcode;
            if (origin == IR_ASM || origin == IR_ASM_GOTO || machine_has(at, CALLS))
                continue;
            bool passes_values = origin == IR_CALL || origin == IR_RETURN;
            refuse_reserved(function,
                            written_registers(at) &
                                ~(passes_values ? target_registers.caller_saved : 0),
                            at->position);
        }
    }
}

// At -O0 a function is written before the rest of the file is read.
void check_late_reservations(void) {
    Register reg = first_register(borrowed & options.reserved_registers);
    if (reg)
        report_error(
            "the global register variable in %s%s must be declared before any function that could use the register",
            target_registers.mark, whole_register_name(reg));
    borrowed = 0;
}

// The back end builds no frame for a function that seems to need none.
void strip_naked_function(MachineFunction *function) {
    function->written = 0;
    function->makes_calls = function->has_frame_pointer = false;
}

void check_naked_function(const MachineFunction *function) {
    if (function->locals_size || function->outgoing_size || function->moves_stack_pointer)
        report_in_function(SEVERITY_ERROR, function->ir, 0,
                           "'%s' is naked, but its code needs a stack frame",
                           function->ir->symbol->name);
}
