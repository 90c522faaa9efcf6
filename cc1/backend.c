// The steps from IR to assembly, in order. man/internals/back-end.md is the guide.
#include "cc1/backend.h"

#include "cc1/ir/print.h"
#include "cc1/print/print.h"
#include "cc1/regalloc/regalloc.h"
#include "cc1/x86/constants.h"
#include "cc1/x86/passes.h"

static Printer printer;

// One MachineFunction serves every function in turn, and keeps its memory between them.
static void write_function(IrFunction *function) {
    static Arena arena;
    static MachineFunction machine = {.arena = &arena};
    bool optimizing = level_of(function) != OPTIMIZE_NONE;
    if (function->is_inline_only)
        return;

    if (options.dump_ir && !optimizing)
        ir_dump_function(function, "lowering");
    select_instructions(&machine, function);
    if (diag_error_count)
        return;
    // Only the optimiser finds the loops and splits the edges, as the global allocator needs.
    if (function->loops)
        allocate_globally(&machine);
    else
        allocate_locally(&machine);
    if (options.verify)
        check_allocation(&machine);
    resolve_copies(&machine);
    if (level_of(function) == OPTIMIZE_SPEED)
        return_before_prologue(&machine);
    if (optimizing) {
        improve_instructions(&machine);
        shorten_paths(&machine);
    }
    use_fall_through(&machine);
    build_frame(&machine);
    print_function(&printer, &machine);
}

static void write_data(IrData *data) {
    print_data(&printer, data);
}

static void write_assembly(Text text) {
    print_top_level_asm(&printer, text);
}

static void write_constructor(IrSymbol *function, unsigned priority, bool is_destructor) {
    print_constructor(&printer, function, priority, is_destructor);
}

static void finish(void) {
    drain_constant_pool(write_data);
    print_file_end(&printer);
}

const IrSink *backend_begin(Buffer *assembly, Origins *origins) {
    static const IrSink sink = {write_function, write_data, write_assembly, write_constructor,
                                finish};
    printer.out = assembly;
    print_file_start(&printer, origins);
    return &sink;
}
