#include "cc1/instrument/instrument.h"

#include "cc1/instrument/build.h"

// Before every constructor that a program may have, whose priorities start at 101.
enum { STARTING_PRIORITY = 99 };

static const IrSink *backend;

// Each file starts the runtime for itself, so that a checked library works in any program.
static void write_constructor(void) {
    IrFunction function = {0};
    IrSymbol *symbol = ir_new_symbol(text_of("checks.start"), LINK_LOCAL);
    symbol->is_function = symbol->is_defined = true;
    ir_function_reset(&function, symbol);
    Settings settings = default_settings(options.target);
    function.settings = &settings;
    IrBuilder builder = {.function = &function};
    build_enter(&builder, ir_new_block(&function));
    Strings starters = list_check_starters(options.checks.enabled);
    for (size_t i = 0; i < starters.count; i++)
        build_runtime_call(&builder, starters.items[i], IR_VOID, NULL, 0);
    build_operation(&builder, IR_RETURN, IR_VOID, NULL, 0);
    build_end_block(&builder, NULL, 0);
    backend->function(&function);
    backend->constructor(symbol, STARTING_PRIORITY, false);
    VECTOR_FREE(starters);
    ir_function_free(&function);
}

static void finish(void) {
    write_constructor();
    write_sites(backend);
    backend->finish();
}

const IrSink *instrumenting_begin(const IrSink *next) {
    static IrSink sink;
    backend = next;
    sink = *next;
    sink.finish = finish;
    return &sink;
}
