// Writes .debug_line. The table is stored as a program for a small machine whose registers are the
// columns of a row. Most rows take one byte: a "special opcode" that moves both the address and
// the line a little. See section 6.2 of the DWARF 5 standard.
#include "as/assembler.h"
#include "as/dwarf/format.h"
#include "as/dwarf/line_header.h"

// The most that a special opcode can advance the address, which DW_LNS_const_add_pc also adds.
enum { LONGEST_SPECIAL_ADVANCE = (UINT8_MAX - OPCODE_BASE) / LINE_RANGE };

static void put_operation(Buffer *bytes, uint8_t opcode, uint64_t operand) {
    put_char(bytes, opcode);
    put_uleb128(bytes, operand);
}

static void put_extended(Buffer *bytes, uint8_t opcode, unsigned operand_size) {
    put_bytes(bytes, (char[]){0, 1 + operand_size, opcode}, 3);
}

// Everything but the address and the line.
static void put_changes(Buffer *bytes, const LineRow *previous, const LineRow *row) {
    if (row->file != previous->file)
        put_operation(bytes, DW_LNS_set_file, row->file);
    if (row->column != previous->column)
        put_operation(bytes, DW_LNS_set_column, row->column);
    if (row->discriminator) {
        put_extended(bytes, DW_LNE_set_discriminator, uleb128_size(row->discriminator));
        put_uleb128(bytes, row->discriminator);
    }
    if (row->isa != previous->isa)
        put_operation(bytes, DW_LNS_set_isa, row->isa);
    if ((row->flags ^ previous->flags) & ROW_IS_STATEMENT)
        put_char(bytes, DW_LNS_negate_stmt);
    if (row->flags & ROW_BEGINS_BLOCK)
        put_char(bytes, DW_LNS_set_basic_block);
    if (row->flags & ROW_ENDS_PROLOGUE)
        put_char(bytes, DW_LNS_set_prologue_end);
    if (row->flags & ROW_BEGINS_EPILOGUE)
        put_char(bytes, DW_LNS_set_epilogue_begin);
}

// Moves the address and the line, and adds a row.
static void put_step(Buffer *bytes, uint64_t advance, int64_t lines) {
    bool lines_are_apart = lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE;
    if (lines_are_apart) {
        put_char(bytes, DW_LNS_advance_line);
        put_sleb128(bytes, lines);
        lines = 0;
    }
    uint64_t opcode = OPCODE_BASE + lines - LINE_BASE;
    uint64_t reach = (UINT8_MAX - opcode) / LINE_RANGE;
    if (advance > reach + LONGEST_SPECIAL_ADVANCE) {
        put_operation(bytes, DW_LNS_advance_pc, advance);
        put_char(bytes, lines_are_apart ? DW_LNS_copy : opcode);
        return;
    }
    if (advance > reach) {
        put_char(bytes, DW_LNS_const_add_pc);
        advance -= LONGEST_SPECIAL_ADVANCE;
        put_char(bytes, opcode + advance * LINE_RANGE);
    } else {
        put_char(bytes, advance || lines ? opcode + advance * LINE_RANGE : DW_LNS_copy);
    }
}

static int compare_rows(const void *one, const void *other) {
    const LineRow *a = one, *b = other;
    if (row_address(a) != row_address(b))
        return row_address(a) < row_address(b) ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

// One sequence covers one section of code. Setting the address anew also restarts the views.
static void put_sequence(Assembler *as, Section *table, Section *code) {
    Buffer *bytes = &table->bytes;
    if (code->subsections.count)
        VECTOR_SORT(code->rows, compare_rows);
    const LineRow *previous = &(LineRow){.file = 1, .line = 1, .flags = ROW_IS_STATEMENT};
    uint64_t address = 0;
    for (size_t i = 0; i < code->rows.count; i++) {
        const LineRow *row = &code->rows.items[i];
        put_changes(bytes, previous, row);
        if (i == 0 || (row->flags & ROW_RESETS_VIEW && row_address(row) == address)) {
            address = row_address(row);
            put_extended(bytes, DW_LNE_set_address, ADDRESS_SIZE);
            put_reference(as, table, code, address, ADDRESS_SIZE);
        }
        put_step(bytes, row_address(row) - address, (int64_t)row->line - previous->line);
        address = row_address(row);
        previous = row;
    }
    uint64_t rest = section_end(code) - address;
    if (rest == LONGEST_SPECIAL_ADVANCE)
        put_char(bytes, DW_LNS_const_add_pc);
    else if (rest)
        put_operation(bytes, DW_LNS_advance_pc, rest);
    put_extended(bytes, DW_LNE_end_sequence, 0);
}

static bool has_contents(Assembler *as, const char *name) {
    const Section *section = section_find(as, name);
    return section && section_end(section);
}

void lines_generate(Assembler *as) {
    bool has_rows = as->lines.code.count, has_unit = has_contents(as, ".debug_info");
    if (!as->lines.files.count || (!has_rows && !has_unit))
        return;
    if (has_contents(as, ".debug_line")) {
        if (has_rows && !as->lines.describes_source)
            report_error(
                "the source has both .loc directives and a .debug_line section of its own");
        return;
    }
    Section *table = section_named(as, ".debug_line");
    size_t mark = begin_length(&table->bytes);
    put_line_header(as, table);
    for (size_t i = 0; i < as->lines.code.count; i++)
        put_sequence(as, table, as->lines.code.items[i]);
    end_length(&table->bytes, mark);
    if (has_unit)
        return;
    if (as->lines.describes_source && !as->options.describes_source)
        table->flags |= SHF_EXCLUDE;
    else
        unit_generate(as, table);
}
