// The parser hands on most always_inline functions just before their first caller. They are kept,
// and each caller takes them in and is written at once.
//
// Other bodies come at the end of the file, such as those of the system's headers. A function that
// calls one has to wait until then. All the code after it waits too, because at -O0 programs may
// count on the order of their functions and asm declarations.
//
// No pass is run, so variables stay in their slots, where a debugger finds them. The exception is a
// function that `optimize` gives a higher level. It waits too, and is optimised after the inlining.
#include "cc1/opt/forced_inlining.h"

#include "cc1/ir/copy.h"
#include "cc1/ir/edit.h"
#include "cc1/ir/report.h"
#include "cc1/opt/analysis/mentions.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/expansion.h"
#include "cc1/opt/optimize.h"
#include "lib/diag/diag.h"

// A function, or else an asm declaration.
typedef struct Waiting {
    IrFunction *function;
    Text assembly;
} Waiting;

// The one arena is lent to each function while it is worked on.
static struct {
    const IrSink *backend;
    VECTOR(Waiting) waiting;
    VECTOR(Waiting) bodies;    // of static inline functions, which have no place in that order
    const IrFunction *passing; // is being written at once, and has an arena of its own
    Arena arena, scratch;
} unit;

static void lend_arena(IrFunction *function) {
    if (function != unit.passing)
        function->arena = unit.arena;
}

static void take_back_arena(IrFunction *function) {
    if (function != unit.passing) {
        unit.arena = function->arena;
        function->arena = (Arena){0};
    }
    arena_reset(&unit.scratch);
}

static void inline_into(IrFunction *function);

static void pass_on(IrFunction *lowered) {
    if (lowered->calls_always_inline) {
        unit.passing = lowered;
        ir_link_blocks(lowered);
        inline_into(lowered);
        unit.passing = NULL;
        if (report_argument_packs(lowered))
            return;
    }
    unit.backend->function(lowered);
}

static void take_function(IrFunction *lowered) {
    if (!unit.waiting.count && !lowered->always_inline && !lowered->awaits_callee &&
        level_of(lowered) == OPTIMIZE_NONE) {
        pass_on(lowered);
        return;
    }
    IrFunction *function = ARENA_NEW(&unit.arena, IrFunction);
    lend_arena(function);
    ir_link_blocks(lowered);
    ir_copy_function(function, lowered, &unit.scratch);
    take_back_arena(function);
    function->symbol->function = function;
    if (function->always_inline && function->declared_inline &&
        function->symbol->linkage == LINK_LOCAL)
        VECTOR_PUSH(unit.bodies, (Waiting){.function = function});
    else
        VECTOR_PUSH(unit.waiting, (Waiting){.function = function});
}

static void take_assembly(Text text) {
    if (!unit.waiting.count) {
        unit.backend->assembly(text);
        return;
    }
    text.bytes = arena_copy(&unit.arena, text.bytes, text.length);
    VECTOR_PUSH(unit.waiting, (Waiting){.assembly = text});
}

// Without arguments to store, the line of the call would have no code for a breakpoint.
static void mark_line_of_call(IrFunction *function, Value call) {
    static IrAsm nothing = {.text = "nop", .is_volatile = true, .is_basic = true};
    if (ir_at(function, call)->operand_count > 1)
        return;
    IrBuilder builder = ir_before(function, call);
    Value mark = build_operation(&builder, IR_ASM, IR_VOID, NULL, 0);
    ir_at(function, mark)->assembly = &nothing;
}

// Callees are done first. One that has no summary after that is part of a circle of calls. Tells
// whether any takes `...`.
static bool inline_calls_once(IrFunction *function, bool only_variadic) {
    VECTOR(Value) calls = {0};
    bool has_variadic = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            IrFunction *callee = forced_callee(function, value);
            if (!callee || (only_variadic && !callee->is_variadic))
                continue;
            inline_into(callee);
            if (callee->summary &&
                !obstacle_to_expanding(function, ir_at(function, value), callee)) {
                VECTOR_PUSH(calls, value);
                has_variadic |= callee->is_variadic;
            }
        }
    }
    lend_arena(function);
    while (calls.count) { // going backwards, no instruction is moved to a new block twice
        Value call = VECTOR_POP(calls);
        mark_line_of_call(function, call);
        expand_call(function, call, forced_callee(function, call), &unit.scratch);
        arena_reset(&unit.scratch);
    }
    ir_settle(function);
    take_back_arena(function);
    VECTOR_FREE(calls);
    return has_variadic;
}

static void inline_into(IrFunction *function) {
    if (function->has_forced_callees)
        return;
    function->has_forced_callees = true;
    for (int depth = 0; depth < DEEPEST_FORWARDING; depth++)
        if (!inline_calls_once(function, depth > 0))
            break;
    if (!function->always_inline)
        return;
    lend_arena(function);
    summarize(function, &unit.scratch);
    take_back_arena(function);
}

// Static data has been written already, and may hold the address of the function or of a label.
static bool must_be_written(const IrFunction *function) {
    bool is_needed = !function->always_inline || function->symbol->is_referenced;
    FOR_EACH_BLOCK (block, function)
        is_needed |=
            ir_block(function, block)->label && ir_block(function, block)->label->is_referenced;
    return is_needed;
}

// A call that came before the attribute may have been written already. That does no harm unless the
// function means to work in its caller's frame.
static void check_early_calls(const IrFunction *function) {
    const Summary *summary = function->summary;
    const IrSymbol *symbol = function->symbol;
    if (function->always_inline && symbol->has_plain_call && symbol->is_referenced &&
        (function->calls_alloca || (summary->needs_own_frame && !summary->grows_stack)))
        report_in_function(
            SEVERITY_ERROR, function, 0,
            "'%s' uses its caller's frame, so at -O0 it must be declared always_inline before it is called",
            symbol->name);
}

static void send(const Waiting *item) {
    IrFunction *function = item->function;
    if (!function) {
        unit.backend->assembly(item->assembly);
        return;
    }
    if (function->symbol->mentions && !report_argument_packs(function)) {
        lend_arena(function);
        if (level_of(function) != OPTIMIZE_NONE)
            optimize_alone(function, &unit.scratch, unit.backend);
        unit.backend->function(function);
        take_back_arena(function);
    }
}

static void finish(void) {
    for (size_t i = 0; i < unit.bodies.count; i++)
        VECTOR_PUSH(unit.waiting, unit.bodies.items[i]);
    for (size_t i = 0; i < unit.waiting.count; i++) {
        IrFunction *function = unit.waiting.items[i].function;
        if (function) {
            inline_into(function);
            check_early_calls(function);
            function->symbol->is_kept |= must_be_written(function);
        }
    }
    if (unit.waiting.count)
        count_mentions(NULL);
    for (size_t i = 0; i < unit.waiting.count && !diag_error_count; i++)
        send(&unit.waiting.items[i]);
    if (!diag_error_count)
        unit.backend->finish();
}

const IrSink *forced_inlining_begin(const IrSink *backend) {
    static IrSink sink;
    sink = (IrSink){take_function, backend->data, take_assembly, backend->constructor, finish};
    unit.backend = backend;
    return &sink;
}
