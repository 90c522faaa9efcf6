// Writing one unit of the optimised program. Its functions and objects stay in it, so its new
// object can take the old one's place in the link, with the same options, and its own compilation
// unit for a debugger.
//
// But inlined code may now mention another unit's static symbol, which no assembler can reach. Such
// a symbol is *shared*: its owner gives it a second name, which is global and hidden.
//
//     a.s:  count:                          b.s:  incl count.lto_shared.3(%rip)
//           .globl  count.lto_shared.3
//           .hidden count.lto_shared.3
//           .set    count.lto_shared.3, count
//
// Each symbol is changed to what it is from this unit's side, and is put back for the next.
#include "cc1/backend.h"
#include "cc1/lto/program.h"
#include "cc1/opt/analysis/mentions.h"
#include "lib/base/file.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/elf/ir_section.h"

static char *shared_name(const LinkedUnit *unit, const char *name) {
    return format_string("%s" SHARED_NAME_MARK "%lu", name + (starts_with(name, ".L") ? 1 : 0),
                         unit->number);
}

void find_shared_symbols(void) {
    IrSymbols mentioned = {0};
    for (size_t i = 0; i < ir_symbols.count; i++) {
        const IrSymbol *user = ir_symbols.items[i];
        const LinkedUnit *owner = membership_of(user)->owner;
        if (user->mentions)
            list_mentions(user, &mentioned);
        while (mentioned.count) {
            Membership *membership = membership_of(VECTOR_POP(mentioned));
            membership->is_shared |= membership->owner != owner;
        }
    }
    VECTOR_FREE(mentioned);
}

// ---- The symbols of other units

typedef struct Emitter {
    const LinkedUnit *unit;
    VECTOR(IrSymbol) originals;
    IrSymbols others;  // not the unit's own, but known to its code or its notes
    VECTOR(Item) made; // objects that passes have made, of which each unit has its own copy
} Emitter;

static bool is_foreign(const Emitter *emitter, const IrSymbol *symbol) {
    const LinkedUnit *owner = membership_of(symbol)->owner;
    return owner && owner != emitter->unit;
}

static bool holds_addresses(const IrData *data) {
    for (size_t i = 0; i < data->piece_count; i++)
        if (data->pieces[i].kind == PIECE_ADDRESS)
            return true;
    return false;
}

// The passes that are still to run must not fetch an address from another unit's table, since it is
// too late to share what that leads to.
static void meet(Emitter *emitter, IrSymbol *symbol) {
    Membership *membership = membership_of(symbol);
    if (membership->owner == emitter->unit || membership->is_met)
        return;
    membership->is_met = true;
    VECTOR_PUSH(emitter->others, symbol);
    VECTOR_PUSH(emitter->originals, *symbol);
    symbol->mentions = 0;
    if (!membership->owner)
        return;
    if (symbol->data && holds_addresses(symbol->data))
        symbol->data = NULL;
    if (!membership->has_unique_name)
        symbol->name = shared_name(membership->owner, symbol->name);
}

static void meet_all_in(Emitter *emitter, const IrSymbol *user) {
    IrSymbols mentioned = {0};
    list_mentions(user, &mentioned);
    const Notes *notes = body_of(user) ? user->function->notes : NULL;
    for (size_t i = 0; notes && i < notes->terms.count; i++)
        if (notes->terms.items[i].opcode == IR_SYMBOL)
            VECTOR_PUSH(mentioned, notes->terms.items[i].symbol);
    for (size_t i = 0; i < mentioned.count; i++)
        meet(emitter, mentioned.items[i]);
    VECTOR_FREE(mentioned);
}

// ---- The last stage

// As count_mentions does for a file, but it looks no further than the unit.
static void finish_functions(Emitter *emitter) {
    const IrSymbols *owned = &emitter->unit->owned;
    IrSymbols pending = {0};
    for (size_t i = owned->count; i--;) {
        IrSymbol *symbol = owned->items[i];
        VECTOR_PUSH(emitter->originals, *symbol);
        if (symbol->mentions)
            meet_all_in(emitter, symbol);
        if (symbol->mentions && (is_root(symbol) || membership_of(symbol)->is_shared))
            VECTOR_PUSH(pending, symbol);
        symbol->mentions = 0;
    }
    while (pending.count) {
        IrSymbol *symbol = VECTOR_POP(pending);
        meet(emitter, symbol);
        if (symbol->mentions++ || is_foreign(emitter, symbol))
            continue;
        if (symbol->data && !membership_of(symbol)->owner)
            VECTOR_PUSH(emitter->made, (Item){ITEM_DATA, .symbol = symbol});
        if (finish_symbol(symbol))
            list_mentions(symbol, &pending);
    }
    VECTOR_FREE(pending);
}

static void share(const LinkedUnit *unit, IrSymbol *symbol) {
    if (!membership_of(symbol)->has_unique_name) {
        char *name = shared_name(unit, symbol->name);
        IrSymbol *alias = ir_new_symbol(text_of(name), LINK_LOCAL);
        free(name);
        alias->alias_of = symbol;
        alias->is_defined = true;
        symbol = alias;
    }
    symbol->linkage = LINK_GLOBAL;
    symbol->visibility = VISIBILITY_HIDDEN;
}

// Returns all that the file is to know of.
static IrSymbols settle_symbols(const Emitter *emitter) {
    const IrSymbols *owned = &emitter->unit->owned;
    size_t first_alias = ir_symbols.count;
    IrSymbols known = {0};
    for (size_t i = 0; i < owned->count; i++) {
        IrSymbol *symbol = owned->items[i];
        if (membership_of(symbol)->is_shared && ir_symbol_is_internal(symbol))
            share(emitter->unit, symbol);
        VECTOR_PUSH(known, symbol);
    }
    for (size_t i = first_alias; i < ir_symbols.count; i++)
        VECTOR_PUSH(known, ir_symbols.items[i]);
    for (size_t i = 0; i < emitter->others.count; i++) {
        IrSymbol *symbol = emitter->others.items[i];
        symbol->alias_of = NULL;
        // So that a debugger finds the static variables of what has been inlined.
        symbol->is_written =
            symbol->mentions && ir_symbol_is_internal(symbol) && is_foreign(emitter, symbol);
        VECTOR_PUSH(known, symbol);
    }
    return known;
}

static void restore_symbols(Emitter *emitter) {
    for (const IrSymbol *at = emitter->originals.items; at < VECTOR_END(emitter->originals); at++) {
        *ir_symbols.items[at->index] = *at;
        membership_of(at)->is_met = false;
    }
    VECTOR_FREE(emitter->originals);
    VECTOR_FREE(emitter->others);
    VECTOR_FREE(emitter->made);
}

// The link decides what the code must be fit for, and what is shown or checked along the way.
static void take_options(const Options *stored, Options link) {
    options = *stored;
    options.input = link.input;
    options.output = link.output;
    options.link_jobs = link.link_jobs;
    options.target = link.target;
    options.file_settings.processor = link.file_settings.processor;
    options.dump_ir = link.dump_ir;
    options.verify |= link.verify;
    options.lists_stack_usage = false;
    options.tls_model = TLS_GLOBAL_DYNAMIC; // each variable has its own
    if (program.product == PRODUCT_SHARED)
        options.code_model = CODE_PIC;
    else if (program.product == PRODUCT_PIE && options.code_model == CODE_FIXED)
        options.code_model = CODE_PIE;
}

void emit_unit(const LinkedUnit *unit, const char *path) {
    const StoredUnit *stored = &unit->stored;
    Options link = options;
    take_options(&stored->options, link);
    origin_choose_main_file(program.origins, stored->source, stored->folder);
    char *text = arena_allocate(&program.arena, stored->directives.length + FILE_PADDING);
    memcpy(text, stored->directives.bytes, stored->directives.length);
    origin_choose_text(program.origins, (Text){text, stored->directives.length});
    described_globals = stored->globals;
    described_types = stored->types;

    Emitter emitter = {unit, .others = {0}};
    finish_functions(&emitter);
    IrSymbols known = settle_symbols(&emitter);

    Output *output = output_open(path, OUTPUT_PLAIN);
    const IrSink *sink = backend_begin(&output->buffer, program.origins, &known);
    send_items(sink, stored->items.items, stored->items.count);
    send_items(sink, emitter.made.items, emitter.made.count);
    if (!diag_error_count)
        sink->finish();
    if (diag_error_count)
        output_discard(output);
    else
        output_close(output);
    VECTOR_FREE(known);
    restore_symbols(&emitter);
    options = link;
}
