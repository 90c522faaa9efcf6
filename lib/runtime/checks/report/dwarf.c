// The tools' readers of DWARF, with their arrays grown in the reports' own memory.
#include "lib/runtime/checks/report/debug.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "lib/dwarf/forms.c"
#include "lib/dwarf/lines.c"
#include "lib/dwarf/reader.c"
// NOLINTEND(bugprone-suspicious-include)

void *vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t room = MAX(needed, 2 * *capacity + 8);
    void *larger = take_memory(room * item_size);
    if (items)
        memcpy(larger, items, *capacity * item_size);
    *capacity = room;
    return larger;
}
