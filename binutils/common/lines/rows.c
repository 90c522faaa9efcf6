#include "binutils/common/lines/rows.h"

#include <dwarf.h>

static uint64_t row_address(Dwarf_Lines *rows, size_t index) {
    Dwarf_Addr address = 0;
    dwarf_lineaddr(dwarf_onesrcline(rows, index), &address);
    return address;
}

static bool ends_sequence(Dwarf_Lines *rows, size_t index) {
    bool is_end = false;
    dwarf_lineendsequence(dwarf_onesrcline(rows, index), &is_end);
    return is_end;
}

static size_t count_rows_up_to(Dwarf_Lines *rows, size_t count, uint64_t address) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (row_address(rows, middle) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// libdw sorts the end of a run of code before the other rows at its address. Within the unit's
// code, those begin the next run; in padding, they belong to the run that ended.
Row find_row(DebugIndex *index, Unit *unit, uint64_t address, bool is_padding) {
    Dwarf_Lines *rows;
    size_t count;
    if (!dwarf_hasattr(&unit->entry, DW_AT_stmt_list))
        return (Row){0};
    if (dwarf_getsrclines(&unit->entry, &rows, &count) != 0) {
        report_damage(index);
        return (Row){0};
    }
    count = count_rows_up_to(rows, count, address);
    if (!count)
        return (Row){0};
    size_t last = count - 1, first = last;
    while (is_padding && first && row_address(rows, first - 1) == row_address(rows, last))
        first--;
    return ends_sequence(rows, first) ? (Row){0} : (Row){rows, last};
}

static size_t file_number(Row row, Dwarf_Files **files) {
    size_t number = 0;
    *files = NULL;
    dwarf_line_file(dwarf_onesrcline(row.table, row.number), files, &number);
    return number;
}

const char *row_file(Row row) {
    Dwarf_Files *files;
    size_t number = file_number(row, &files);
    return dwarf_filesrc(files, number, NULL, NULL);
}

// Marks the rows that are still in file 1, where their run of code started.
static void mark_rows_in_first_file(Unit *unit) {
    Dwarf_Lines *rows;
    Dwarf_Files *files;
    size_t count = 0;
    dwarf_getsrclines(&unit->entry, &rows, &count);
    for (size_t i = 0; i < count; i++) {
        bool has_named_none =
            !i || ends_sequence(rows, i - 1) || VECTOR_LAST(unit->rows_in_first_file);
        VECTOR_PUSH(unit->rows_in_first_file,
                    has_named_none && file_number((Row){rows, i}, &files) == 1);
    }
}

const char *row_file_like_gnu(Unit *unit, Row row) {
    if (unit_version(unit) < 5)
        return row_file(row);
    if (!unit->rows_in_first_file.count)
        mark_rows_in_first_file(unit);
    Dwarf_Files *files;
    size_t number = file_number(row, &files);
    return dwarf_filesrc(files, unit->rows_in_first_file.items[row.number] ? 0 : number, NULL,
                         NULL);
}
