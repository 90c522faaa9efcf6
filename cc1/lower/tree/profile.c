// Which functions are profiled and how, and the calls that profiling adds or redirects.
#include "cc1/lower/tree/profile.h"

#include "cc1/instrument/build.h"
#include "cc1/ir/report.h"
#include "cc1/lower/symbols.h"

// Each list is of parts of names, with commas between them. \, is a comma within a part.
static bool is_listed(const Strings *lists, const char *name) {
    Buffer part = {0};
    bool is_found = false;
    for (size_t i = 0; i < lists->count && !is_found; i++) {
        for (const char *at = lists->items[i]; *at && !is_found; at += *at == ',') {
            for (part.length = 0; *at && *at != ','; at++) {
                at += starts_with(at, "\\,");
                put_char(&part, *at);
            }
            is_found = part.length && strstr(name, buffer_string(&part));
        }
    }
    buffer_free(&part);
    return is_found;
}

static bool wants_hooks(const Symbol *symbol) {
    return options.profiling.calls_hooks && !symbol_has(symbol, ATTRIBUTE_NO_INSTRUMENT_FUNCTION) &&
           !is_listed(&options.profiling.unhooked_functions, name_text(symbol->name)) &&
           !is_listed(&options.profiling.unhooked_files,
                      origin_line(ir_origins, symbol->location).file);
}

static void call_hook(Lowering *lower, const char *hook) {
    IrFunction *function = &lower->function;
    BUILD_RUNTIME_CALL(
        &lower->ir, hook, IR_VOID, ir_symbol_address(function, function->symbol),
        build_return_address(
            lower, build_operation(&lower->ir, IR_FRAME_ADDRESS, function->pointer_type, NULL, 0)));
}

void call_exit_hook(Lowering *lower) {
    call_hook(lower, "__cyg_profile_func_exit");
}

void begin_profiling(Lowering *lower, const Function *definition) {
    const Symbol *symbol = definition->symbol;
    IrFunction *function = &lower->function;
    // The bodies that the system's headers offer for inlining are no part of the user's program.
    if (definition->is_inline_only && origin_line(ir_origins, symbol->location).in_system_header)
        return;
    function->calls_profiler =
        options.profiling.calls_profiler && !symbol_has(symbol, ATTRIBUTE_NO_INSTRUMENT_FUNCTION);
    function->has_marks = lower->state.is_covered =
        wants_coverage() && !symbol_has(symbol, ATTRIBUTE_ARTIFICIAL) &&
        !symbol_has(symbol, ATTRIBUTE_NO_PROFILE_INSTRUMENT_FUNCTION);
    mark_line(lower, symbol->location);
    // A function that is only ever inlined has no address to give to a hook.
    lower->state.calls_hooks =
        wants_hooks(symbol) && !(definition->is_inline_only && function->always_inline);
    if (lower->state.calls_hooks)
        call_hook(lower, "__cyg_profile_func_enter");
}

// A child must not report its parent's counts again, and an exec would lose them.
IrSymbol *counting_stand_in(const Symbol *function) {
    static const char *const stand_ins[] = {"__gcov_fork",   "__gcov_execl", "__gcov_execlp",
                                            "__gcov_execle", "__gcov_execv", "__gcov_execvp",
                                            "__gcov_execve"};
    if (!options.profiling.counts_arcs || function->has_body || options.freestanding)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (string_equal(name_text(function->name), stand_ins[i] + strlen("__gcov_")))
            return ir_runtime_function(stand_ins[i]);
    return NULL;
}
