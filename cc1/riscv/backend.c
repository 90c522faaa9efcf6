// All that the rest of the compiler knows of RISC-V. It is as plain as a load/store machine can be.
// Its oddities are what it lacks: there are no flags, no conditional move, no index in an address,
// and no comparison of fewer than 64 bits. A constant in an instruction has only 12 bits. Common
// instructions have a second encoding of half the size, which the assembler picks by itself.
#include "cc1/riscv/backend.h"

#include "cc1/ir/report.h"

static const InstructionRow instructions[RV_OPCODE_COUNT] = {
#define MACHINE(id, roles, traits) INSTRUCTION_ROW(roles, traits)
#include "cc1/machine/opcodes.def"
#undef MACHINE
#define RISC(id, roles, traits) INSTRUCTION_ROW(roles, traits)
#include "cc1/machine/risc/opcodes.def"
#undef RISC
#define RV(id, name, immediate_name, roles, traits) INSTRUCTION_ROW(roles, traits)
#include "cc1/riscv/instructions.def"
#undef RV
};

static const uint8_t opposite_conditions[] = {
#define CONDITION(id, name, opposite, ...) IF_##opposite,
#include "cc1/ir/conditions.def"
#undef CONDITION
};

// A handler saves all that it or its callees may change, of the registers that exist.
static void note_interrupted_registers(MachineFunction *function) {
    const Settings *settings = function->ir->settings;
    if (function->makes_calls && riscv_float_argument_size(&settings->features) < WORD)
        function->written |= SAVED_F_REGISTERS;
    if (!settings_have(settings, RISCV_F))
        function->written &= X_REGISTERS;
    else if (!settings_have(settings, RISCV_D) && function->written & F_REGISTERS)
        report_in_function(
            SEVERITY_ERROR, function->ir, 0,
            "an interrupt handler that makes calls or uses floats is not supported with the extension 'f' but not 'd'");
}

// A jump reaches 1 MiB, so nearly every function can be spared the measuring.
static bool may_be_huge(const MachineFunction *function) {
    enum { SAFE_COUNT = 4096 };
    unsigned count = 0;
    for (const MachineBlock *block = function->first_block; block; block = block->next)
        for (const MachineInstruction *at = block->first; at; at = at->next)
            if (++count > SAFE_COUNT || at->opcode == MACHINE_ASM)
                return true;
    return false;
}

static void build_frame(MachineFunction *function) {
    function->code_alignment = settings_have(function->ir->settings, RISCV_C) ? 2 : 4;
    if (function->ir->settings->manners & HANDLES_INTERRUPTS)
        note_interrupted_registers(function);
    risc_build_frame(function);
    if (may_be_huge(function))
        repair_branches(function);
}

static void settle_options(void) {
    if (!options.link_jobs)
        riscv_follow_abi(&options.file_settings);
}

const Backend riscv_backend = {
    .registers = &riscv_registers,
    .costs = &riscv_costs,
    .instructions = instructions,
    .opposite_conditions = opposite_conditions,
    .integer_move = RISC_MOVE,
    .stack_alignment = RISCV_STACK_ALIGNMENT,
    .farthest_from_symbol = 1 << 24,
    .packs_code = true,
    .settle_options = settle_options,
    .select = riscv_select,
    .move_for = risc_move_for,
    .improve = riscv_improve,
    .build_frame = build_frame,
    .syntax = &riscv_syntax,
    .risc = &riscv_machine,
};
