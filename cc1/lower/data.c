// The front end has already flattened an initialiser into a sorted list of scalars and strings.
// Each becomes a piece or two of an IrData, and the gaps between them are left to be zero.
#include "cc1/lower/data.h"

#include "cc1/ir/fold.h"
#include "cc1/lower/describe.h"
#include "cc1/lower/symbols.h"
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/constants/digits.h"

// A literal does not say how wide its characters are, but its terminator gives a bound.
static uint32_t string_alignment(const StringLiteral *string) {
    const char *end = string->bytes + string->size;
    if (string->size % 4 == 0 && !load32(end - 4))
        return 4;
    return string->size % 2 == 0 && !load16(end - 2) ? 2 : 1;
}

static IrSymbol *new_constant(uint64_t size, uint32_t alignment) {
    IrSymbol *symbol = ir_new_private_symbol(".LC");
    symbol->is_constant = true;
    symbol->size = size;
    symbol->alignment = alignment;
    return symbol;
}

IrSymbol *lower_string(Lowering *lower, StringLiteral *string) {
    if (!string->lowered)
        string->lowered = map_get(&lower->strings, (Text){string->bytes, string->size});
    if (string->lowered)
        return string->lowered;
    IrSymbol *symbol = new_constant(string->size, string_alignment(string));
    const char *bytes = arena_copy(&lower->arena, string->bytes, string->size);
    map_put(&lower->strings, (Text){bytes, string->size}, symbol);
    IrPiece piece = {.kind = PIECE_BYTES, .size = string->size, .bytes = bytes};
    lower->sink->data(&(IrData){symbol, &piece, 1, .is_string = true});
    return string->lowered = symbol;
}

static void add_integer(Lowering *lower, uint64_t offset, uint64_t size, uint64_t bits) {
    int64_t integer = ir_wrap(ir_integer_of_size(size), bits);
    VECTOR_PUSH(lower->pieces, (IrPiece){PIECE_INTEGER, offset, size, .integer = integer});
}

// A byte at a time, since neighbouring fields may share one. A big-endian field starts with its top
// bit, and fills each byte from the top.
static void add_bit_field(Lowering *lower, const InitializerItem *item, Bits value) {
    const Member *field = item->bit_field;
    for (unsigned done = 0; done < field->bit_width; done++) {
        unsigned place = field->bit_offset + done,
                 bit = item->is_reversed ? field->bit_width - 1 - done : done;
        uint64_t offset = item->offset + place / 8;
        if (!lower->pieces.count || VECTOR_LAST(lower->pieces).offset != offset)
            add_integer(lower, offset, 1, 0);
        int64_t is_set =
            integer_digit(value, item->value->type, bit / DIGIT_BITS) >> bit % DIGIT_BITS & 1;
        VECTOR_LAST(lower->pieces).integer |= is_set
                                              << (item->is_reversed ? 7 - place % 8 : place % 8);
    }
}

// Does the bulk of a long [first ... last] range in one piece. Returns how many copies that made.
static uint64_t add_repeated(Lowering *lower, const InitializerItem *item, uint64_t value) {
    enum { SHORTEST_RANGE = 1024 };
    if (item->count < SHORTEST_RANGE || item->size > 8)
        return 0;
    uint64_t pattern = ir_unsigned(ir_integer_of_size(item->size), (int64_t)value);
    for (uint64_t bits = 8 * item->size; bits < 64; bits *= 2)
        pattern |= pattern << bits;
    uint64_t size = item->count * item->size / 8 * 8;
    VECTOR_PUSH(lower->pieces, (IrPiece){PIECE_REPEATED, item->offset, size, .integer = pattern});
    return size / item->size;
}

// One that is multiword, or wide and reversed, a digit at a time.
static void add_digits(Lowering *lower, const InitializerItem *item, Bits value) {
    uint64_t step = DIGIT_BITS / 8, count = item->size / step;
    for (uint64_t i = 0; i < item->count * count; i++) {
        uint64_t index = item->is_reversed ? count - 1 - i % count : i % count;
        uint32_t digit = integer_digit(value, item->value->type, index);
        if (digit)
            add_integer(lower, item->offset + i * step, step,
                        item->is_reversed ? __builtin_bswap32(digit) : digit);
    }
}

// For a range that takes pieces for each copy. A _BitInt counts once for each 16 bytes.
static bool has_room_for(const InitializerItem *item) {
    bool has_room = item->count * MAX(item->size / WIDE_SIZE, 1) <= MOST_COPIED_VALUES;
    if (!has_room)
        report_long_range(item->value->range.start);
    return has_room;
}

static void add_number(Lowering *lower, const InitializerItem *item, Bits value) {
    if (item->count > 1 && !value.low && !value.high)
        return;
    if (item->size > 8 && !has_room_for(item))
        return;
    if (item->size > 8 && (item->is_reversed || is_multiword(item->value->type))) {
        add_digits(lower, item, value);
        return;
    }
    if (UNLIKELY(item->is_reversed))
        value.low = __builtin_bswap64(value.low) >> (64 - 8 * item->size);
    for (uint64_t i = add_repeated(lower, item, value.low); i < item->count; i++) {
        uint64_t offset = item->offset + i * item->size;
        add_integer(lower, offset, MIN(item->size, 8), value.low);
        if (item->size > 8)
            add_integer(lower, offset + 8, item->size - 8, value.high);
    }
}

static IrSymbol *label_symbol(Lowering *lower, Label *label) {
    return ir_block_label(&lower->function, label_block(lower, label));
}

static void add_address(Lowering *lower, const InitializerItem *item, const Constant *constant) {
    if (!has_room_for(item))
        return;
    IrPiece piece = {PIECE_ADDRESS, item->offset, item->size, .integer = constant->value.low};
    if (constant->kind == CONSTANT_SYMBOL) {
        piece.symbol = lower_address(lower, constant->symbol, item->value->range.start, NULL);
    } else if (constant->kind == CONSTANT_STRING) {
        piece.symbol = lower_string(lower, constant->string);
    } else {
        piece.symbol = label_symbol(lower, constant->label);
    }
    if (constant->kind == CONSTANT_LABEL_DIFFERENCE) {
        piece.kind = PIECE_DIFFERENCE;
        piece.minus = label_symbol(lower, constant->minus);
    }
    for (uint64_t i = 0; i < item->count; i++, piece.offset += item->size)
        VECTOR_PUSH(lower->pieces, piece);
}

static void add_item(Lowering *lower, const InitializerItem *item) {
    const Expr *value = item->value;
    if (value->kind == EXPR_STRING) {
        IrPiece piece = {PIECE_BYTES, item->offset, item->size, .bytes = value->string->bytes};
        if (item->size)
            VECTOR_PUSH(lower->pieces, piece);
        return;
    }
    Constant constant;
    bool is_known = evaluate_constant(value, &constant);
    if (is_known && constant.kind == CONSTANT_NUMBER && item->bit_field)
        add_bit_field(lower, item, constant.value);
    else if (is_known && constant.kind == CONSTANT_NUMBER)
        add_number(lower, item, constant.value);
    else if (is_known && !item->bit_field && !item->is_reversed && item->size <= 8)
        add_address(lower, item, &constant);
    else
        error_in(value->range, "the linker cannot compute this initializer");
}

static void send_data(Lowering *lower, IrSymbol *symbol, const Initializer *initializer) {
    lower->pieces.count = 0;
    for (size_t i = 0; initializer && i < initializer->count; i++)
        add_item(lower, &initializer->items[i]);
    if (!diag_error_count)
        lower->sink->data(
            &(IrData){symbol, lower->pieces.items, .piece_count = lower->pieces.count});
}

void lower_static_object(Lowering *lower, Symbol *symbol, const Initializer *initializer) {
    if (symbol->is_register || symbol->details->target)
        return;
    IrSymbol *object = lower_defined_symbol(lower, symbol);
    if (options.checks.enabled & CHECK_BIT(ADDRESS))
        object->site = site_of_object(symbol);
    object->stores_zeros = initializer && options.stores_zeros && !symbol->details->section;
    if (initializer)
        object->size = initializer->size;
    if (options.debug_level && symbol->linkage != LINKAGE_NONE)
        describe_global(symbol, object);
    send_data(lower, object, initializer);
    if (object->section) {
        IrData data = {object, lower->pieces.items, .piece_count = lower->pieces.count};
        claim_section(lower, symbol,
                      object->is_thread_local      ? "thread-local data"
                      : ir_data_is_writable(&data) ? "writable data"
                                                   : "read-only data");
    }
}

IrSymbol *lower_constant_object(Lowering *lower, const Initializer *initializer,
                                uint32_t alignment) {
    IrSymbol *symbol = new_constant(initializer->size, alignment);
    send_data(lower, symbol, initializer);
    return symbol;
}
