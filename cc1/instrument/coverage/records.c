// What the runtime is told of a file's counters. The records are laid out as gcc 12's are, so
// objects from the two compilers work with either's runtime. lib/runtime/coverage/coverage.h
// declares them in C.
#include "cc1/instrument/build.h"
#include "cc1/instrument/coverage/unit.h"

// Before the program's own constructors, and after its destructors.
enum { COVERAGE_PRIORITY = 100 };

// All the records lie in one object, and are added to it a field at a time.
typedef struct Records {
    IrSymbol *symbol;
    VECTOR(IrPiece) pieces;
    unsigned pointer_size;
} Records;

static uint64_t align_records(Records *records, unsigned alignment) {
    return records->symbol->size += -records->symbol->size % alignment;
}

static void add_piece(Records *records, IrPiece piece) {
    piece.offset = align_records(records, piece.kind == PIECE_BYTES ? 1 : piece.size);
    records->symbol->size += piece.size;
    VECTOR_PUSH(records->pieces, piece);
}

static void add_word(Records *records, uint32_t word) {
    add_piece(records, (IrPiece){PIECE_INTEGER, .size = GCOV_WORD_SIZE, .integer = word});
}

// A null pointer if `symbol` is.
static void add_pointer(Records *records, IrSymbol *symbol, uint64_t offset) {
    add_piece(records,
              (IrPiece){symbol ? PIECE_ADDRESS : PIECE_INTEGER, .size = records->pointer_size,
                        .integer = offset, .symbol = symbol});
}

static void add_counter_range(Records *records, const CountedUnit *unit, uint32_t first,
                              uint32_t count) {
    align_records(records, records->pointer_size);
    add_word(records, count);
    add_pointer(records, unit->counters, (uint64_t)first * GCOV_COUNT_SIZE);
}

static void add_function(Records *records, const CountedUnit *unit,
                         const CountedFunction *function) {
    add_pointer(records, records->symbol, 0);
    add_word(records, function->identity);
    add_word(records, function->line_checksum);
    add_word(records, function->graph_checksum);
    add_counter_range(records, unit, function->first_counter, function->counter_count);
    if (!counts_callees())
        return;
    add_counter_range(records, unit, function->first_counter + function->counter_count,
                      function->callee_counter_count);
    // The optimiser must stay free to remove the function, which may call one that no file defines.
    add_pointer(records, function->symbol, 0);
    VECTOR_LAST(records->pieces).is_optional =
        function->symbol && options.file_settings.optimization != OPTIMIZE_NONE;
}

// The unit's record comes first. After it are the file's name, the functions, and a list of those.
static void add_records(Records *records, const CountedUnit *unit, const char *path) {
    IrSymbol *self = records->symbol;
    add_word(records, GCOV_VERSION);
    add_pointer(records, NULL, 0);
    add_word(records, unit->stamp);
    add_word(records, unit->stamp); // which serves as the checksum too
    size_t name_piece = records->pieces.count;
    add_pointer(records, self, 0);
    add_pointer(records, ir_runtime_function("__gcov_merge_add"), 0);
    for (int kind = 1; kind < GCOV_COUNTER_KINDS; kind++)
        add_pointer(records,
                    kind == GCOV_CALLEES_KIND && counts_callees()
                        ? ir_runtime_function("__mini_merge_callees")
                        : NULL,
                    0);
    add_word(records, unit->functions.count);
    size_t list_piece = records->pieces.count;
    add_pointer(records, self, 0);

    records->pieces.items[name_piece].integer = self->size;
    add_piece(records, (IrPiece){PIECE_BYTES, .size = strlen(path) + 1, .bytes = path});
    uint64_t first = align_records(records, records->pointer_size);
    for (size_t i = 0; i < unit->functions.count; i++)
        add_function(records, unit, &unit->functions.items[i]);
    uint64_t size_of_each = (self->size - first) / unit->functions.count;
    records->pieces.items[list_piece].integer = self->size;
    for (size_t i = 0; i < unit->functions.count; i++)
        add_pointer(records, self, first + i * size_of_each);
}

// With records it starts the runtime, and with NULL it stops it.
static void write_constructor(const IrSink *sink, IrSymbol *records) {
    static Settings settings;
    settings = default_settings(options.target);
    IrSymbol *symbol =
        ir_new_symbol(text_of(records ? "coverage.start" : "coverage.stop"), LINK_LOCAL);
    symbol->is_function = symbol->is_defined = symbol->is_kept = true;
    IrFunction function = {0};
    ir_function_reset(&function, symbol);
    function.settings = &settings;
    IrBuilder builder = {.function = &function};
    build_enter(&builder, ir_new_block(&function));
    if (records)
        BUILD_RUNTIME_CALL(&builder, "__gcov_init", IR_VOID, ir_symbol_address(&function, records));
    else
        build_runtime_call(&builder, "__gcov_exit", IR_VOID, NULL, 0);
    build_dead_end(&builder, IR_RETURN);
    sink->function(&function);
    sink->constructor(symbol, COVERAGE_PRIORITY, !records);
    ir_function_free(&function);
}

void write_counters(const CountedUnit *unit, const IrSink *sink) {
    unit->counters->size = (uint64_t)MAX(unit->counter_count, 1) * GCOV_COUNT_SIZE;
    sink->data(&(IrData){.symbol = unit->counters});

    Records records = {ir_new_private_symbol(".Lcoverage"),
                       .pointer_size = options.target->shapes[C_POINTER].size};
    records.symbol->is_defined = true;
    records.symbol->alignment = records.pointer_size;
    add_records(&records, unit, name_counts_file());
    sink->data(
        &(IrData){records.symbol, records.pieces.items, .piece_count = records.pieces.count});
    write_constructor(sink, records.symbol);
    write_constructor(sink, NULL);
    VECTOR_FREE(records.pieces);
}
