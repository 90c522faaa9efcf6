// The optimiser's view of the whole file: what is kept, and in which order the functions go through
// the stages of pipeline.h.
#include "cc1/opt/optimize.h"

#include "cc1/ir/copy.h"
#include "cc1/ir/edit.h"
#include "cc1/ir/parse.h"
#include "cc1/ir/print.h"
#include "cc1/opt/analysis/mentions.h"
#include "cc1/opt/analysis/summary.h"
#include "cc1/opt/calls/expansion.h"
#include "cc1/opt/calls/propagate_arguments.h"
#include "cc1/opt/pipeline.h"
#include "lib/diag/diag.h"

// Every function's parts are in the one arena, which is lent to each while it is worked on: a
// function's own would be larger than most functions.
static struct {
    const IrSink *backend;
    ItemWatcher *watcher;
    VECTOR(Item) items;
    Arena arena, scratch;
} unit;

static void work_on(IrFunction *function, void (*work)(IrFunction *function, Arena *scratch)) {
    function->arena = unit.arena;
    work(function, &unit.scratch);
    arena_reset(&unit.scratch);
    unit.arena = function->arena;
    function->arena = (Arena){0};
}

// ---- Keeping

void attach_body(IrFunction *function) {
    function->symbol->function = function;
    FOR_EACH_BLOCK (block, function)
        if (ir_block(function, block)->label)
            ir_block(function, block)->label->function = function;
}

static void keep_function(IrFunction *lowered) {
    ir_link_blocks(lowered);
    run_first_stage(lowered, &unit.scratch);
    IrFunction *function = ARENA_NEW(&unit.arena, IrFunction);
    function->arena = unit.arena;
    ir_copy_function(function, lowered, &unit.scratch);
    arena_reset(&unit.scratch);
    unit.arena = function->arena;
    function->arena = (Arena){0};
    if (!function->symbol->function)
        VECTOR_PUSH(unit.items, (Item){ITEM_FUNCTION, .symbol = function->symbol});
    attach_body(function);
}

static void keep_data(IrData *lowered) {
    IrData *data = ir_copy_data(&unit.arena, lowered);
    data->symbol->data = data;
    VECTOR_PUSH(unit.items, (Item){ITEM_DATA, .symbol = data->symbol});
}

static void keep_assembly(Text text) {
    text.bytes = arena_copy(&unit.arena, text.bytes, text.length);
    VECTOR_PUSH(unit.items, (Item){ITEM_ASSEMBLY, .assembly = text});
}

static void keep_constructor(IrSymbol *function, unsigned priority, bool is_destructor) {
    VECTOR_PUSH(unit.items, (Item){ITEM_CONSTRUCTOR, function, .priority = priority,
                                   .is_destructor = is_destructor});
}

// ---- The inlining stage

// Keeps the counts of mentions true, so that the last call of a static function is known as such.
// A function that has lost its last mention is freed, and takes its own mentions with it.
static void inline_into(IrFunction *function) {
    IrSymbols before = {0}, after = {0};
    list_mentions(function->symbol, &before);
    work_on(function, run_inlining_stage);
    work_on(function, summarize);
    list_mentions(function->symbol, &after);
    for (size_t i = 0; i < after.count; i++)
        if (!after.items[i]->mentions++) // a function that a pass has begun to call
            list_mentions(after.items[i], &after);
    while (before.count) {
        IrSymbol *symbol = VECTOR_POP(before);
        if (--symbol->mentions)
            continue;
        list_mentions(symbol, &before);
        if (body_of(symbol)) {
            ir_function_free(symbol->function);
            symbol->function = NULL;
        }
    }
    VECTOR_FREE(before);
    VECTOR_FREE(after);
}

// In a circle of calls some function must come before its callee. That must not be the caller of an
// always_inline function, so the search enters one of those again if it is not yet done.
static bool should_enter(const IrSymbol *symbol, uint8_t entries) {
    const IrFunction *function = body_of(symbol);
    return !entries || (entries == 1 && function && function->always_inline && !function->summary);
}

// A depth-first search, in which a NULL on the stack says that the symbol below it has had all that
// it mentions dealt with.
static void inline_callees_first(void) {
    uint8_t *entries = allocate_zeroed(ir_symbols.count, sizeof *entries);
    size_t count = ir_symbols.count;
    IrSymbols pending = {0};
    for (size_t i = count; i--;)
        if (is_root(ir_symbols.items[i]))
            VECTOR_PUSH(pending, ir_symbols.items[i]);
    while (pending.count) {
        IrSymbol *symbol = VECTOR_POP(pending);
        if (!symbol) {
            IrFunction *function = VECTOR_POP(pending)->function;
            if (function && !function->summary)
                inline_into(function);
        } else if (symbol->index < count && should_enter(symbol, entries[symbol->index])) {
            entries[symbol->index]++;
            if (body_of(symbol)) {
                VECTOR_PUSH(pending, symbol);
                VECTOR_PUSH(pending, NULL);
            }
            list_mentions(symbol, &pending);
        }
    }
    VECTOR_FREE(pending);
    free(entries);
}

void work_on_each(void (*work)(IrFunction *function, Arena *scratch)) {
    for (size_t i = 0; i < ir_symbols.count; i++)
        if (body_of(ir_symbols.items[i]))
            work_on(ir_symbols.items[i]->function, work);
}

void inline_everywhere(void) {
    count_mentions(NULL);
    find_unshared_objects(&unit.scratch);
    inline_callees_first();
}

// ---- The last stage

// A debugger is told of a variable only if its slot always holds its value.
static void forget_lost_variables(IrFunction *function) {
    measure_frame(function);
    for (size_t i = 0; i < function->variables.count; i++) {
        SlotId *slot = &function->variables.items[i].slot;
        if (function->slots.items[*slot].is_dead || function->slots.items[*slot].is_stale)
            *slot = 0;
    }
}

bool finish_symbol(IrSymbol *symbol) {
    IrFunction *function = body_of(symbol);
    if (!function || function->is_inline_only)
        return !function;
    report_argument_packs(function);
    work_on(function, run_last_stage);
    forget_lost_variables(function);
    return true;
}

static void send_function(IrFunction *function, Arena *scratch) {
    (void)scratch;
    unit.backend->function(function);
}

static void send_item(const Item *item) {
    IrSymbol *symbol = item->symbol;
    if (item->kind == ITEM_ASSEMBLY)
        unit.backend->assembly(item->assembly);
    else if (item->kind == ITEM_CONSTRUCTOR)
        unit.backend->constructor(symbol, item->priority, item->is_destructor);
    else if (symbol->mentions && item->kind == ITEM_DATA)
        unit.backend->data(symbol->data);
    else if (symbol->mentions && symbol->function)
        work_on(symbol->function, send_function);
}

void send_items(const IrSink *backend, const Item *items, size_t count) {
    unit.backend = backend;
    for (size_t i = 0; i < count && !diag_error_count; i++)
        send_item(&items[i]);
}

// Lists the passes' own tables, from this symbol on. Returns where to go on from.
static size_t keep_new_data(size_t first) {
    for (size_t i = first; i < ir_symbols.count; i++)
        if (ir_symbols.items[i]->data)
            VECTOR_PUSH(unit.items, (Item){ITEM_DATA, .symbol = ir_symbols.items[i]});
    return ir_symbols.count;
}

static void finish(void) {
    size_t lowered_count = ir_symbols.count;
    work_on_each(follow_profile);
    inline_everywhere();
    size_t inlined_count = keep_new_data(lowered_count);
    if (unit.watcher) {
        count_mentions(NULL);
        unit.watcher(unit.items.items, unit.items.count);
    }
    count_mentions(finish_symbol);
    keep_new_data(inlined_count);
    send_items(unit.backend, unit.items.items, unit.items.count);
    if (!diag_error_count)
        unit.backend->finish();
}

void optimize_alone(IrFunction *function, Arena *scratch, const IrSink *backend) {
    size_t first_new = ir_symbols.count;
    run_first_stage(function, scratch);
    run_inlining_stage(function, scratch);
    run_last_stage(function, scratch);
    forget_lost_variables(function);
    for (size_t i = first_new; i < ir_symbols.count; i++)
        if (ir_symbols.items[i]->data)
            backend->data(ir_symbols.items[i]->data);
}

const IrSink *optimizer_begin(const IrSink *backend, ItemWatcher *watcher) {
    static const IrSink sink = {keep_function, keep_data, keep_assembly, keep_constructor, finish};
    unit.backend = backend;
    unit.watcher = watcher;
    return &sink;
}

// ---- Chosen passes on IR that is written as text, so that each can be tried by itself

void optimize_text(Buffer *out, Text text, const char *pass_names) {
    IrFunctions functions = ir_parse(options.input, text);
    Arena scratch = {0};
    if (starts_with(pass_names, "propagate_arguments,")) { // this one needs all the functions
        propagate_arguments();
        pass_names = strchr(pass_names, ',') + 1;
    }
    for (size_t i = 0; i < functions.count; i++) {
        IrFunction *function = functions.items[i];
        summarize(function, &scratch);
        for (const char *at = pass_names; *at; at += *at == ',') {
            Text name = {at, strcspn(at, ",")};
            if (!run_named_pass(function, &scratch, name))
                fatal("there is no pass called '%.*s'", TEXT_ARGUMENTS(name));
            at += name.length;
        }
        summarize(function, &scratch);
        put_string(out, i ? "\n" : "");
        ir_print_function(out, function);
    }
    arena_release(&scratch);
    VECTOR_FREE(functions);
}
