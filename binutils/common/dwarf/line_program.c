// The reports of .debug_line. The table from addresses to source lines is stored as a program for a
// small machine, some of whose instructions add a row. One report shows the instructions, and the
// other the rows. Both come from running it, as do the rows in which addresses are looked up.
#include "binutils/common/dwarf/line_header.h"
#include "binutils/common/dwarf/line_rows.h"
#include "binutils/common/dwarf/sections.h"

enum { NAME_WIDTH = 35, LAST_OPCODE = 255 };

typedef struct Machine {
    const LineHeader *header;
    Buffer *out;
    bool shows_instructions; // or else rows
    LineRows *kept;          // if set, the rows go here and nothing is shown
    uint64_t address, file;
    uint32_t line, discriminator;
    unsigned view; // counts the rows at one address
    bool is_statement;
} Machine;

// A macro, so that a machine that is only searched pays for no call. The arguments must have no
// effects, since they may not be evaluated.
#define NARRATE(machine, ...)                                                                      \
    ((machine)->shows_instructions ? (void)put_format((machine)->out, __VA_ARGS__) : (void)0)

static void reset(Machine *machine) {
    machine->address = machine->view = machine->discriminator = 0;
    machine->file = machine->line = 1;
    machine->is_statement = machine->header->starts_as_statement;
}

static const char *name_in(const LineFiles *list, uint64_t index) {
    return index < list->count && list->items[index].name ? list->items[index].name : "<unknown>";
}

static void print_row(const Machine *machine, bool ends_sequence) {
    Buffer *out = machine->out;
    const char *name = name_in(&machine->header->files, machine->file);
    if (!machine->header->program.file->request->wide && strlen(name) > NAME_WIDTH)
        name += strlen(name) - NAME_WIDTH;
    put_name_padded(out, name, NAME_WIDTH);
    if (ends_sequence) {
        put_format(out, "  %11s  %#18" PRIx64 "\n\n", "-", machine->address);
        return;
    }
    put_format(out, "  %11d  %#18" PRIx64 "  %6.0u%s\n", (int)machine->line, machine->address,
               machine->view, machine->is_statement ? "       x" : "");
}

static void deliver_row(const Machine *machine, bool ends_sequence) {
    if (machine->kept)
        VECTOR_PUSH(*machine->kept, (LineRow){machine->address, machine->file, machine->line,
                                              machine->discriminator, ends_sequence});
    else if (!machine->shows_instructions)
        print_row(machine, ends_sequence);
}

static void add_row(Machine *machine) {
    NARRATE(machine, machine->view ? " (view %u)\n" : "\n", machine->view);
    deliver_row(machine, false);
    machine->discriminator = 0;
    machine->view++;
}

static uint64_t advance(Machine *machine, uint64_t instructions) {
    uint64_t bytes = instructions * machine->header->instruction_length;
    machine->address += bytes;
    machine->view = bytes ? 0 : machine->view;
    return bytes;
}

// One byte that advances both the address and the line, and adds a row.
static void run_special(Machine *machine, unsigned number) {
    uint64_t bytes = advance(machine, number / machine->header->line_range);
    int lines = (int)(number % machine->header->line_range) + machine->header->line_base;
    machine->line += lines;
    NARRATE(machine,
            "  Special opcode %u: advance Address by %" PRIu64 " to %#" PRIx64
            " and Line by %d to %d",
            number, bytes, machine->address, lines, (int)machine->line);
    add_row(machine);
}

static void run_extended(Machine *machine, Reader operands) {
    unsigned opcode = read_fixed(&operands, 1);
    NARRATE(machine, "  Extended opcode %u: ", opcode);
    switch (opcode) {
    case DW_LNE_end_sequence:
        NARRATE(machine, "End of Sequence\n\n");
        deliver_row(machine, true);
        reset(machine);
        break;
    case DW_LNE_set_address:
        machine->address = read_fixed(&operands, operands.end - operands.at);
        machine->view = 0;
        NARRATE(machine, "set Address to %#" PRIx64 "\n", machine->address);
        break;
    case DW_LNE_set_discriminator:
        machine->discriminator = read_uleb(&operands);
        NARRATE(machine, "set Discriminator to %u\n", machine->discriminator);
        break;
    default:
        NARRATE(machine, "%s: length %td [", opcode >= DW_LNE_lo_user ? "user defined" : "UNKNOWN",
                operands.end - operands.at);
        for (; has_more(&operands); operands.at++)
            NARRATE(machine, " %02x", *operands.at);
        NARRATE(machine, "]\n");
        break;
    }
}

static void set_file(Machine *machine, uint64_t index) {
    const LineHeader *header = machine->header;
    Buffer *out = machine->out;
    machine->file = index;
    NARRATE(machine, "  Set File Name to entry %" PRIu64 " in the File Name Table\n", index);
    if (machine->shows_instructions || machine->kept)
        return;
    uint64_t folder = index < header->files.count ? header->files.items[index].folder : 0;
    bool is_current_folder = !folder && header->unit.version < 5;
    put_char(out, '\n');
    put_name(out, is_current_folder ? "." : name_in(&header->folders, folder));
    put_char(out, '/');
    put_name(out, name_in(&header->files, index));
    put_string(out, is_current_folder ? ":[++]\n" : ":\n");
}

static void narrate_advance(const Machine *machine, const char *manner, uint64_t bytes) {
    NARRATE(machine, "  Advance PC by %s%" PRIu64 " to %#" PRIx64 "\n", manner, bytes,
            machine->address);
}

static void run_standard(Machine *machine, Reader *reader, unsigned opcode) {
    const LineHeader *header = machine->header;
    uint64_t amount;
    switch (opcode) {
    case DW_LNS_copy:
        NARRATE(machine, "  Copy");
        add_row(machine);
        break;
    case DW_LNS_advance_pc:
        narrate_advance(machine, "", advance(machine, read_uleb(reader)));
        break;
    case DW_LNS_const_add_pc:
        amount = advance(machine, (LAST_OPCODE - header->opcode_base) / header->line_range);
        narrate_advance(machine, "constant ", amount);
        break;
    case DW_LNS_fixed_advance_pc:
        machine->address += amount = read_fixed(reader, 2);
        narrate_advance(machine, "fixed size amount ", amount);
        break;
    case DW_LNS_advance_line:
        machine->line += amount = read_sleb(reader);
        NARRATE(machine, "  Advance Line by %" PRId64 " to %d\n", (int64_t)amount,
                (int)machine->line);
        break;
    case DW_LNS_set_file: set_file(machine, read_uleb(reader)); break;
    case DW_LNS_set_column:
        amount = read_uleb(reader);
        NARRATE(machine, "  Set column to %" PRIu64 "\n", amount);
        break;
    case DW_LNS_negate_stmt:
        machine->is_statement = !machine->is_statement;
        NARRATE(machine, "  Set is_stmt to %d\n", machine->is_statement);
        break;
    case DW_LNS_set_basic_block: NARRATE(machine, "  Set basic block\n"); break;
    case DW_LNS_set_prologue_end: NARRATE(machine, "  Set prologue_end to true\n"); break;
    case DW_LNS_set_epilogue_begin: NARRATE(machine, "  Set epilogue_begin to true\n"); break;
    case DW_LNS_set_isa:
        amount = read_uleb(reader);
        NARRATE(machine, "  Set ISA to %" PRIu64 "\n", amount);
        break;
    default:
        NARRATE(machine, "  Unknown opcode %u with operands: ", opcode);
        for (unsigned left = header->argument_counts[opcode - 1]; left; left--) {
            amount = read_uleb(reader);
            NARRATE(machine, "%#" PRIx64 "%s", amount, left > 1 ? ", " : "");
        }
        NARRATE(machine, "\n");
        break;
    }
}

static void run(Machine *machine) {
    Reader reader = machine->header->program;
    reset(machine);
    while (has_more(&reader)) {
        NARRATE(machine, "  [0x%08" PRIx64 "]", reader_offset(&reader));
        unsigned opcode = read_fixed(&reader, 1);
        if (opcode >= machine->header->opcode_base)
            run_special(machine, opcode - machine->header->opcode_base);
        else if (opcode == 0)
            run_extended(machine, read_part(&reader, read_uleb(&reader)));
        else
            run_standard(machine, &reader, opcode);
    }
}

void read_line_rows(LineRows *rows, const LineHeader *header) {
    run(&(Machine){header, .kept = rows});
}

static void print_table_heading(const LineHeader *header) {
    Buffer *out = header->program.file->out;
    size_t first = header->unit.version < 5;
    if (header->files.count <= first) {
        put_string(out, "CU: No directory table\nCU: Empty file name table\n");
        return;
    }
    const LineFile *file = &header->files.items[first];
    if (header->folders.count <= first) {
        put_string(out, "CU: ");
    } else if (header->program.file->request->wide) {
        put_string(out, "CU: ");
        put_name(out, first && !file->folder ? "." : name_in(&header->folders, file->folder));
        put_char(out, '/');
    }
    put_name(out, file->name);
    put_string(out,
               ":\nFile name                            Line number    Starting address    View"
               "    Stmt\n");
}

static void print_programs(Reader reader, bool shows_instructions) {
    Buffer *out = reader.file->out;
    while (has_more(&reader)) {
        LineHeader header;
        if (line_header_read(&header, &reader, shows_instructions ? out : NULL)) {
            bool is_empty = !has_more(&header.program);
            if (shows_instructions)
                put_string(out, is_empty ? "\n No Line Number Statements.\n"
                                         : "\n Line Number Statements:\n");
            else
                print_table_heading(&header);
            if (!is_empty || !shows_instructions) {
                run(&(Machine){&header, out, .shows_instructions = shows_instructions});
                put_char(out, '\n');
            }
        }
        line_header_free(&header);
    }
}

void print_line_programs(Reader reader, const Section *section) {
    DwarfFile *file = reader.file;
    if (file->request->reports & DWARF_RAW_LINES) {
        put_format(file->out, "Raw dump of debug contents of section %s", section->name);
        end_section_heading(file);
        print_programs(reader, true);
    }
    if (file->request->reports & DWARF_DECODED_LINES) {
        put_section_heading(file, section);
        print_programs(reader, false);
    }
}
