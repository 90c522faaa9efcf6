// The order of static objects. Handouts show what lies after an array that overflows, and print
// the addresses of globals, so the order is the one that gcc was seen to have:
//
//  - objects at file scope as they are defined, and then the statics of functions;
//  - all that backwards when optimising;
//  - and in .bss, the external ones before the static ones.
//
// An object in a section of the user's is never moved, as it may be a row of a table.
#include "cc1/print/data_order.h"

#include "cc1/ir/copy.h"

static struct {
    VECTOR(IrData *) objects;
    Arena arena;
} held;

static bool is_backwards(void) {
    return options.file_settings.optimization != OPTIMIZE_NONE;
}

// Tentative definitions arrive at the end of the file, so all that is zero must wait for them.
bool must_hold_data(const IrData *data) {
    const IrSymbol *symbol = data->symbol;
    return symbol->location && !symbol->section && !options.keeps_order &&
           (is_backwards() || symbol->is_in_function || is_all_zero(data));
}

// It will be written. That is enough for the debug information, and for forced inlining, which
// keeps only the bodies that something refers to.
void hold_data(const IrData *data) {
    data->symbol->is_written = true;
    for (size_t i = 0; i < data->piece_count; i++) {
        const IrPiece *piece = &data->pieces[i];
        if ((piece->kind == PIECE_ADDRESS && !piece->is_optional) ||
            piece->kind == PIECE_DIFFERENCE)
            piece->symbol->is_referenced = true;
    }
    VECTOR_PUSH(held.objects, ir_copy_data(&held.arena, data));
}

void print_data_in_turn(Printer *printer, const IrData *data) {
    if (must_hold_data(data))
        hold_data(data);
    else
        print_data(printer, data);
}

static bool is_static_zero(const IrData *data) {
    return data->symbol->linkage == LINK_LOCAL && !data->piece_count;
}

static int compare_objects(const void *a, const void *b) {
    const IrData *first = *(IrData *const *)a, *second = *(IrData *const *)b;
    const IrSymbol *one = first->symbol, *other = second->symbol;
    if (is_static_zero(first) != is_static_zero(second))
        return is_static_zero(first) ? 1 : -1;
    bool is_earlier = one->is_in_function != other->is_in_function ? other->is_in_function
                      : one->location != other->location           ? one->location < other->location
                                                                   : one->index < other->index;
    return is_earlier != is_backwards() ? -1 : 1;
}

void print_held_data(Printer *printer) {
    for (size_t i = 0; i < held.objects.count; i++)
        if (is_all_zero(held.objects.items[i]))
            held.objects.items[i]->piece_count = 0;
    if (held.objects.count)
        qsort(held.objects.items, held.objects.count, sizeof *held.objects.items, compare_objects);
    for (size_t i = 0; i < held.objects.count; i++)
        print_data(printer, held.objects.items[i]);
    held.objects.count = 0;
}
