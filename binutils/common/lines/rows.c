// libdw can search a line table too, but it sorts the rows of all sequences together. Those of a
// function that the linker dropped start at address 0, and would be mixed with those of real code.
#include "binutils/common/lines/rows.h"

#include "binutils/common/dwarf/values.h"

static bool read_table_at(DebugIndex *index, IndexedUnit *unit, Dwarf_Attribute *attribute) {
    Dwarf_Word offset;
    if (dwarf_formudata(attribute, &offset) != 0)
        return false;
    index->file.input.is_damaged = false;
    Reader reader = reader_at(named_reader(&index->file, "line"), offset);
    if (line_header_read(&unit->line_header, &reader, find_line_name))
        read_line_rows(&unit->rows, &unit->line_header);
    return !index->file.input.is_damaged;
}

static void read_sequences(DebugIndex *index, IndexedUnit *unit) {
    Dwarf_Attribute attribute;
    unit->has_rows = true;
    if (dwarf_attr(&unit->entry, DW_AT_stmt_list, &attribute) &&
        !read_table_at(index, unit, &attribute)) {
        report_damage(index, "a line table cannot be read");
        return;
    }
    const LineRow *rows = unit->rows.items;
    for (size_t first = 0, last = 0; last < unit->rows.count; last++) {
        if (!rows[last].ends_sequence)
            continue;
        if (!was_dropped(index, rows[first].address, rows[last].address))
            ranges_add(&unit->sequence_ranges, rows[first].address, rows[last].address,
                       unit->sequences.count);
        VECTOR_PUSH(unit->sequences, (Sequence){first, last});
        first = last + 1;
    }
    ranges_sort(&unit->sequence_ranges);
}

const LineRow *find_row(DebugIndex *index, IndexedUnit *unit, uint64_t address) {
    if (!unit->has_rows)
        read_sequences(index, unit);
    const Range *range = ranges_next(&unit->sequence_ranges, address, NULL);
    if (!range)
        return NULL;
    // The row at `low` starts at or before the address, and the one at `high` after it.
    Sequence sequence = unit->sequences.items[range->item];
    size_t low = sequence.first, high = sequence.last;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (unit->rows.items[middle].address <= address)
            low = middle;
        else
            high = middle;
    }
    return &unit->rows.items[low];
}
