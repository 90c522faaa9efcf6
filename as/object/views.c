// Several rows of the line table may share an address, and a "view" says which of them is meant.
// Compilers store views as LEB128 numbers, whose sizes vary, so layout needs their values.
#include "as/assembler.h"
#include "as/object/layout.h"

void number_views(Assembler *as) {
    for (size_t i = 0; as->lines.has_views && i < as->lines.code.count; i++) {
        const Section *section = as->lines.code.items[i];
        uint64_t view = 0;
        for (size_t j = 0; j < section->rows.count; j++) {
            const LineRow *row = &section->rows.items[j];
            bool continues =
                j && row_address(row) == row_address(row - 1) && !(row->flags & ROW_RESETS_VIEW);
            view = continues ? view + 1 : 0;
            if (row->view) {
                row->view->kind = SYMBOL_CONSTANT;
                row->view->value = view;
            }
        }
    }
}
