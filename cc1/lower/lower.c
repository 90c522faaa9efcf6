// The consumer that the parser hands its definitions to.
#include "cc1/lower/lower.h"

#include "cc1/lower/aarch64/machine.h"
#include "cc1/lower/data.h"
#include "cc1/lower/describe.h"
#include "cc1/lower/riscv/machine.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/tree.h"
#include "cc1/lower/x86/machine.h"

static void take_function(void *context, Function *function) {
    follow_renamings(context);
    lower_function(context, function);
}

static void take_object(void *context, Symbol *symbol, Initializer *initializer) {
    follow_renamings(context);
    lower_static_object(context, symbol, initializer);
}

static void take_assembly(void *context, Text text) {
    const Lowering *lower = context;
    lower->sink->assembly(text);
}

static void take_type(void *context, Type *type) {
    (void)context;
    if (options.debug_level)
        describe_type(type);
}

static void finish(void *context, Symbol *symbols) {
    Lowering *lower = context;
    lower->catch_up(true);
    if (!diag_error_count)
        finish_symbols(lower, symbols);
    if (!diag_error_count)
        lower->sink->finish();
}

static void let_writer_catch_up(void *context) {
    const Lowering *lower = context;
    lower->catch_up(false);
}

// The optimiser finds out for itself. Lowering skips what cannot be reached, and so never asks for
// the symbols that are named there.
static bool needs_function(const Symbol *function) {
    return options.file_settings.optimization || function->lowered;
}

Consumer lowering_consumer(const IrSink *sink, CatchUp *catch_up) {
    static const MachineLowering *const machines[ARCHITECTURE_COUNT] = {
        [ARCHITECTURE_X86_64] = &x86_lowering,
        [ARCHITECTURE_I386] = &x86_lowering,
        [ARCHITECTURE_AARCH64] = &aarch64_lowering,
        [ARCHITECTURE_RISCV64] = &riscv_lowering,
    };
    Lowering *lower = allocate_zeroed(1, sizeof *lower);
    lower->machine = machines[options.target->architecture];
    lower->sink = sink;
    lower->catch_up = catch_up;
    return (Consumer){lower,     take_function, take_object,         take_assembly,
                      take_type, finish,        let_writer_catch_up, needs_function};
}
