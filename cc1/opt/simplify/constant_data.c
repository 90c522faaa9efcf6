// Reading, at compile time, static objects that never change.
#include "cc1/ir/vector.h"
#include "cc1/opt/simplify/simplifier.h"

// The object that the address is at a known offset in, or NULL.
static const IrData *constant_object(const Simplifier *simplifier, Value address, int64_t *offset) {
    Instruction base = peek(simplifier, strip_offset(simplifier->function, address, offset));
    if (base.opcode != IR_SYMBOL || !(base.symbol->is_constant || base.symbol->is_unchanged) ||
        !is_final_definition(base.symbol))
        return NULL;
    return base.symbol->data;
}

// The first piece that ends after the offset.
static const IrPiece *piece_from(const IrData *data, uint64_t offset) {
    size_t first = 0, end = data->piece_count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (data->pieces[middle].offset + data->pieces[middle].size <= offset)
            first = middle + 1;
        else
            end = middle;
    }
    return data->pieces + first;
}

// A label's address cannot be used outside its function.
static Value load_address(Simplifier *simplifier, const IrPiece *piece) {
    if (piece->kind != PIECE_ADDRESS ||
        (piece->symbol->linkage == LINK_PRIVATE && !piece->symbol->data))
        return 0;
    return make_immediate(simplifier, IR_ADD,
                          ir_symbol_address(simplifier->function, piece->symbol), piece->integer);
}

Value load_constant_data(Simplifier *simplifier, IrType type, Value address) {
    int64_t start = 0;
    const IrData *data = constant_object(simplifier, address, &start);
    uint64_t offset = start, size = ir_size(type);
    uint8_t bytes[LARGEST_VECTOR] = {0};
    if (!data || (ir_is_wide(type) && !ir_is_vector(type)) ||
        !range_fits(offset, size, data->symbol->size))
        return 0;
    for (const IrPiece *piece = piece_from(data, offset);
         piece < data->pieces + data->piece_count && piece->offset < offset + size; piece++) {
        if (piece->kind != PIECE_INTEGER && piece->kind != PIECE_BYTES)
            return type == simplifier->function->pointer_type && piece->offset == offset &&
                           piece->size == size
                       ? load_address(simplifier, piece)
                       : 0;
        for (uint64_t at = MAX(offset, piece->offset);
             at < offset + size && at < piece->offset + piece->size; at++) {
            uint64_t index = at - piece->offset;
            bytes[at - offset] =
                piece->kind == PIECE_BYTES ? piece->bytes[index] : piece->integer >> 8 * index;
        }
    }
    return ir_is_vector(type) ? ir_vector_constant(simplifier->function, type, bytes)
                              : make_constant(simplifier, type, read_lane(bytes, type, 0));
}

bool read_constant_string(Simplifier *simplifier, Value address, Text *string) {
    int64_t offset = 0;
    const IrData *data = constant_object(simplifier, address, &offset);
    if (!data || data->piece_count != 1 || data->pieces->kind != PIECE_BYTES ||
        data->pieces->offset || (uint64_t)offset >= data->pieces->size)
        return false;
    string->bytes = data->pieces->bytes + offset;
    string->length = strnlen(string->bytes, data->pieces->size - offset);
    return offset + string->length < data->symbol->size;
}
