// The lists by which the runtime knows guarded objects, and the margins of the static ones.
#include "cc1/instrument/address/address.h"

enum { WORDS_PER_OBJECT = 3, LARGEST_GUARDED_ALIGNMENT = 256 };

static VECTOR(Guarded) statics;

IrSymbol *write_guarded(const IrSink *sink, const Guarded *objects, size_t count) {
    uint64_t word = target_pointer_size(options.target);
    VECTOR(IrPiece) pieces = {0};
    for (size_t i = 0; i < count; i++) {
        const Guarded *object = &objects[i];
        uint64_t at = i * WORDS_PER_OBJECT * word;
        VECTOR_PUSH(pieces, (IrPiece){object->start ? PIECE_ADDRESS : PIECE_INTEGER, at, word,
                                      (int64_t)object->offset, .symbol = object->start});
        VECTOR_PUSH(pieces,
                    (IrPiece){PIECE_INTEGER, at + word, word, .integer = (int64_t)object->size});
        if (object->site)
            VECTOR_PUSH(pieces, (IrPiece){PIECE_ADDRESS, at + 2 * word, word,
                                          site_offset(object->site), .symbol = site_block()});
    }
    IrSymbol *list = ir_new_private_symbol(".Lguarded");
    list->is_constant = list->is_defined = true;
    list->alignment = word;
    list->size = (count * WORDS_PER_OBJECT + 1) * word;
    sink->data(&(IrData){list, pieces.items, .piece_count = pieces.count});
    VECTOR_FREE(pieces);
    return list;
}

// A section of the user's may be a table, which must have no gaps. The list names each object by a
// private label, because the linker may give the object's own name to another copy.
void guard_static(IrData *data) {
    IrSymbol *symbol = data->symbol;
    if ((!symbol->site && !data->is_string) || symbol->section || symbol->is_thread_local ||
        symbol->is_common || symbol->alignment > LARGEST_GUARDED_ALIGNMENT)
        return;
    symbol->alignment = MAX(symbol->alignment, GRANULE);
    data->margin_after = margin_after(symbol->size);
    if (symbol->site) {
        data->margin_before = MAX(symbol->alignment, FRONT_MARGIN);
        data->label = ir_new_private_symbol(".Lobject");
    }
    VECTOR_PUSH(statics,
                (Guarded){data->label ? data->label : symbol, 0, symbol->size, symbol->site});
}

IrSymbol *write_guarded_statics(const IrSink *sink) {
    return statics.count ? write_guarded(sink, statics.items, statics.count) : NULL;
}
