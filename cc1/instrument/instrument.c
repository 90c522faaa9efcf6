#include "cc1/instrument/instrument.h"

#include "cc1/instrument/address/address.h"
#include "cc1/instrument/unset.h"

// Before every constructor that a program may have, whose priorities start at 101.
enum { STARTING_PRIORITY = 99 };

static const IrSink *backend;

static void instrument_function(IrFunction *function) {
    static Arena scratch;
    if (!function->is_inline_only) {
        if (options.checks.enabled & CHECK_BIT(MEMORY))
            finish_unset_checks(function);
        check_calls(function);
        if (wants_checks(function, CHECK_BIT(ADDRESS)))
            check_accesses(function, &scratch);
        guard_frame(function, &scratch, backend);
        arena_reset(&scratch);
    }
    backend->function(function);
}

static void instrument_data(IrData *data) {
    guard_static(data);
    backend->data(data);
}

// Each file starts the runtime for itself, so that a checked library works in any program. When it
// is unloaded, it takes back its static objects.
static void write_constructor(IrSymbol *statics, bool is_destructor) {
    IrFunction function = {0};
    IrSymbol *symbol =
        ir_new_symbol(text_of(is_destructor ? "checks.stop" : "checks.start"), LINK_LOCAL);
    symbol->is_function = symbol->is_defined = true;
    ir_function_reset(&function, symbol);
    Settings settings = default_settings(options.target);
    function.settings = &settings;
    IrBuilder builder = {.function = &function};
    build_enter(&builder, ir_new_block(&function));
    Strings starters = list_check_starters(is_destructor ? 0 : reporting_checks(&options.checks));
    for (size_t i = 0; i < starters.count; i++)
        build_runtime_call(&builder, starters.items[i], IR_VOID, NULL, 0);
    if (!is_destructor && options.checks.enabled & CHECK_BIT(MEMORY))
        build_function_lists(&builder);
    if (statics)
        BUILD_RUNTIME_CALL(&builder,
                           is_destructor ? "__mini_forget_statics" : "__mini_guard_statics",
                           IR_VOID, ir_symbol_address(&function, statics));
    build_operation(&builder, IR_RETURN, IR_VOID, NULL, 0);
    build_end_block(&builder, NULL, 0);
    backend->function(&function);
    backend->constructor(symbol, STARTING_PRIORITY, is_destructor);
    VECTOR_FREE(starters);
    ir_function_free(&function);
}

static void finish(void) {
    IrSymbol *statics = write_guarded_statics(backend);
    write_constructor(statics, false);
    if (statics)
        write_constructor(statics, true);
    write_sites(backend);
    backend->finish();
}

const IrSink *instrumenting_begin(const IrSink *next) {
    static IrSink sink;
    backend = next;
    sink = *next;
    if (options.checks.enabled & HEAP_CHECKS)
        sink.function = instrument_function;
    if (options.checks.enabled & CHECK_BIT(ADDRESS))
        sink.data = instrument_data;
    sink.finish = finish;
    return &sink;
}
