#include "cc1/lto/stored_unit.h"

#include "cc1/ir/copy.h"

static void transfer_symbols(Stream *stream) {
    size_t count = transfer_count(stream, stream->symbols.count);
    if (is_reading(stream)) {
        IrSymbol *symbols = ARENA_ARRAY(stream->arena, IrSymbol, count);
        for (size_t i = 0; i < count; i++)
            VECTOR_PUSH(stream->symbols, &symbols[i]);
    }
    for (size_t i = 0; i < count; i++) {
        IrSymbol *symbol = stream->symbols.items[i];
        TRANSFER(stream, IrSymbol, symbol);
        require(stream,
                symbol->name && symbol->index == i && symbol->linkage <= LINK_WEAK &&
                    symbol->visibility <= VISIBILITY_INTERNAL,
                "a symbol makes no sense");
    }
}

bool transfer_head(StoredUnit *unit) {
    Stream *stream = &unit->stream;
    uint64_t digest = hash_mix(build_digest(), text_hash(text_of(options.target->triple)));
    if (transfer_number(stream, digest) != digest)
        return false;
    transfer_words(stream, layout_of(RECORD_Options), &unit->options);
    unit->source = transfer_string(stream, unit->source);
    unit->folder = transfer_string(stream, unit->folder);
    require(stream, unit->source && unit->folder, "it names no source file");
    Text *directives = &unit->directives;
    directives->length = transfer_count(stream, directives->length);
    directives->bytes = transfer_bytes(stream, directives->bytes, directives->length);
    transfer_symbols(stream);
    return true;
}

static void write_function(Stream *stream, const IrFunction *function) {
    static Arena parts, scratch;
    IrFunction copy = {.arena = parts};
    ir_copy_function(&copy, function, &scratch);
    transfer_function(stream, &copy);
    parts = copy.arena;
    copy.arena = (Arena){0};
    ir_function_free(&copy);
    arena_reset(&parts);
    arena_reset(&scratch);
}

// Each returns the symbol that it has defined, or NULL.
static IrSymbol *read_function(StoredUnit *unit, Wanted *is_wanted) {
    IrFunction *function = ARENA_NEW(unit->stream.arena, IrFunction);
    transfer_function(&unit->stream, function);
    if (!is_wanted(unit, function->symbol)) {
        ir_function_free(function);
        return NULL;
    }
    attach_body(function);
    return function->symbol;
}

static IrSymbol *read_data(StoredUnit *unit, Wanted *is_wanted) {
    IrData *data = ARENA_NEW(unit->stream.arena, IrData);
    transfer_data(&unit->stream, data);
    if (!is_wanted(unit, data->symbol))
        return NULL;
    data->symbol->data = data;
    return data->symbol;
}

static void transfer_item(StoredUnit *unit, Item *item, Wanted *is_wanted) {
    Stream *stream = &unit->stream;
    item->kind = transfer_number(stream, item->kind);
    if (item->kind == ITEM_CONSTRUCTOR) {
        item->symbol = transfer_symbol(stream, item->symbol);
        require(stream, item->symbol, "a constructor has no function");
        item->priority = transfer_number(stream, item->priority);
        item->is_destructor = transfer_number(stream, item->is_destructor);
    } else if (is_reading(stream)) {
        require(stream, item->kind == ITEM_FUNCTION || item->kind == ITEM_DATA,
                "a definition is of no known kind");
        item->symbol = (item->kind == ITEM_DATA ? read_data : read_function)(unit, is_wanted);
    } else if (item->kind == ITEM_DATA) {
        transfer_data(stream, item->symbol->data);
    } else {
        write_function(stream, item->symbol->function);
    }
}

void transfer_body(StoredUnit *unit, Wanted *is_wanted) {
    Stream *stream = &unit->stream;
    TRANSFER_LENGTH(stream, unit->items);
    size_t kept = 0;
    for (size_t i = 0; i < unit->items.count; i++) {
        transfer_item(unit, &unit->items.items[i], is_wanted);
        if (unit->items.items[i].symbol)
            unit->items.items[kept++] = unit->items.items[i];
    }
    unit->items.count = kept;
    TRANSFER_LENGTH(stream, unit->globals);
    for (DebugVariable **at = unit->globals.items; at < VECTOR_END(unit->globals); at++) {
        *at = transfer_described(stream, DESCRIBED_VARIABLE, *at);
        require(stream, *at, "a variable is missing");
    }
    TRANSFER_LENGTH(stream, unit->types);
    for (Type **at = unit->types.items; at < VECTOR_END(unit->types); at++)
        *at = transfer_needed_type(stream, *at);
    transfer_descriptions(stream);
}
