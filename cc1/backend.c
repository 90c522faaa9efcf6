// The steps from IR to assembly, in order. man/internals/back-end.md is the guide.
#include "cc1/backend.h"

#include "cc1/aarch64/aarch64.h"
#include "cc1/debug/tracking/tracking.h"
#include "cc1/ir/print.h"
#include "cc1/ir/report.h"
#include "cc1/ir/vector.h"
#include "cc1/machine/constants.h"
#include "cc1/machine/frame.h"
#include "cc1/machine/passes.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/passes.h"
#include "cc1/print/data_order.h"
#include "cc1/print/stack_usage.h"
#include "cc1/regalloc/regalloc.h"
#include "cc1/riscv/backend.h"
#include "cc1/x86/backend.h"

static Printer printer;
static uint32_t usual_alignment; // of the stack

void choose_backend(const Target *target) {
    static const Backend *const backends[ARCHITECTURE_COUNT] = {
        [ARCHITECTURE_X86_64] = &x86_backend,
        [ARCHITECTURE_I386] = &i386_backend,
        [ARCHITECTURE_AARCH64] = &aarch64_backend,
        [ARCHITECTURE_RISCV64] = &riscv_backend,
    };
    use_backend(backends[target->architecture]);
    usual_alignment = backend.stack_alignment;
    reserve_named_registers();
    if (backend.settle_options)
        backend.settle_options();
}

static void clear_registers(MachineFunction *machine) {
    if (backend.clear_registers)
        backend.clear_registers(machine);
    else
        report_in_function(SEVERITY_ERROR, machine->ir, 0,
                           "-fzero-call-used-regs is not supported for %s", options.target->name);
}

// One MachineFunction serves every function in turn, and keeps its memory between them.
static void write_function(IrFunction *function) {
    static Arena arena;
    static MachineFunction machine = {.arena = &arena};
    bool optimizing = level_of(function) != OPTIMIZE_NONE;
    if (function->is_inline_only)
        return;

    if (options.dump_ir && !optimizing)
        ir_dump_function(function, "lowering");
    if (function->settings->hooks && !function->loops)
        add_hooks(function, &arena);
    unsigned largest_vector = ir_largest_vector(function);
    if (largest_vector && !function->loops) // the optimiser has not seen to it
        legalize_vectors(function, NULL);
    if (target_costs->has_only_basics && !function->loops)
        expand_operations(function, &arena);
    if (needs_pairs() && (!function->loops || legalizes_late()))
        split_wide_integers(function, &arena);
    if (target_costs->has_register_for && (!function->loops || legalizes_late()))
        demote_phis(function, &arena);
    backend.stack_alignment = options.stack_alignment ? options.stack_alignment : usual_alignment;
    machine_reset(&machine, function);
    machine.widest_vector = largest_vector ? MIN(largest_vector, widest_vector(function)) : 0;
    backend.select(&machine);
    if (ir_has_errors())
        return;
    // Only the optimiser finds the loops and splits the edges, as the global allocator needs.
    if (function->loops)
        allocate_globally(&machine);
    else
        allocate_locally(&machine);
    if (ir_has_errors())
        return;
    if (options.verify)
        check_allocation(&machine);
    align_frame_for_spills(&machine);
    if (function->notes)
        track_variables(&machine);
    resolve_copies(&machine);
    check_reserved_registers(&machine);
    bool is_naked = function->settings->manners & IS_NAKED;
    if (is_naked)
        strip_naked_function(&machine);
    if (level_of(function) == OPTIMIZE_SPEED && !delay_prologue(&machine))
        return_before_prologue(&machine);
    if (optimizing) {
        backend.improve(&machine);
        shorten_paths(&machine);
    }
    use_fall_through(&machine);
    backend.build_frame(&machine);
    if (is_naked)
        check_naked_function(&machine);
    if (function->settings->cleared_registers)
        clear_registers(&machine);
    if (is_final_definition(function->symbol))
        note_spared_registers(&machine);
    note_stack_usage(&machine);
    print_function(&printer, &machine);
}

static void write_data(IrData *data) {
    print_data_in_turn(&printer, data);
}

static void write_assembly(Text text) {
    print_top_level_asm(&printer, text);
}

static void write_constructor(IrSymbol *function, unsigned priority, bool is_destructor) {
    print_constructor(&printer, function, priority, is_destructor);
}

static void finish(void) {
    forget_spared_registers();
    check_late_reservations();
    print_held_data(&printer);
    drain_constant_pool(write_data);
    print_file_end(&printer);
    report_stack_usage();
}

const IrSink *backend_begin(Buffer *assembly, Origins *origins, const IrSymbols *symbols) {
    static const IrSink sink = {write_function, write_data, write_assembly, write_constructor,
                                finish};
    printer = (Printer){assembly, symbols, .debug = NULL};
    print_file_start(&printer, origins);
    return &sink;
}
