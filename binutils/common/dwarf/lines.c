// The reports of .debug_line. One shows each header and the instructions of its program, and the
// other the rows that the program makes. lib/dwarf/lines.h explains them, and does the reading.
#include "lib/dwarf/lines.h"

#include "binutils/common/dwarf/sections.h"
#include "binutils/common/dwarf/value_text.h"

enum { NAME_WIDTH = 35, TITLE_WIDTH = 29 };

// ---- The header

// The name is printed last, wherever it is stored.
static void put_column_titles(Buffer *out, const LineLayout *layout) {
    static const char *const titles[] = {[DW_LNCT_directory_index] = "\tDir",
                                         [DW_LNCT_timestamp] = "\tTime",
                                         [DW_LNCT_size] = "\tSize",
                                         [DW_LNCT_MD5] = "\tMD5\t\t\t"};
    put_string(out, "  Entry");
    for (size_t i = 0; i < layout->columns.count; i++) {
        uint64_t content = layout->columns.items[i].content;
        if (content < COUNT_OF(titles) && titles[content])
            put_string(out, titles[content]);
        else if (content != DW_LNCT_path)
            put_format(out, "\t(Unknown format content type %" PRIu64 ")", content);
    }
    put_string(out, "\tName\n");
}

static void put_fields(FormSizes sizes, const LineLayout *layout, LineFile file) {
    Unit unit = unit_of_sizes(sizes);
    FormValue name = {0};
    for (size_t i = 0; i < layout->columns.count; i++) {
        FormValue value = read_form(sizes, &file.fields, layout->columns.items[i].form);
        if (layout->columns.items[i].content == DW_LNCT_path)
            name = value;
        else
            put_value(&unit, &value, '\t');
    }
    if (file.name)
        put_value(&unit, &name, '\t');
}

static void print_list(Buffer *out, FormSizes sizes, const LineFiles *list,
                       const LineLayout *layout) {
    put_format(out, " (offset %#" PRIx64 ", lines %" PRIu64 ", columns %zu):\n", layout->offset,
               layout->count, layout->columns.count);
    put_column_titles(out, layout);
    for (size_t i = 0; i < list->count; i++) {
        put_format(out, "  %zu", i);
        put_fields(sizes, layout, list->items[i]);
        put_char(out, '\n');
    }
}

static void print_old_list(Buffer *out, const LineFiles *list, uint64_t offset, bool is_files) {
    enum { NUMBERS_OF_A_FILE = 3 };
    put_format(out, " (offset %#" PRIx64 "):\n%s", offset,
               is_files ? "  Entry\tDir\tTime\tSize\tName\n" : "");
    for (size_t i = 1; i < list->count; i++) {
        Reader fields = list->items[i].fields;
        const char *name = read_string(&fields);
        put_format(out, "  %zu\t", i);
        for (int column = 0; is_files && column < NUMBERS_OF_A_FILE; column++)
            put_format(out, "%" PRIu64 "\t", read_uleb(&fields));
        put_name(out, name);
        put_char(out, '\n');
    }
}

static void print_names(Buffer *out, const LineHeader *header, bool is_files) {
    const LineFiles *list = is_files ? &header->files : &header->folders;
    const LineLayout *layout = is_files ? &header->file_layout : &header->folder_layout;
    bool is_old = header->sizes.version < 5;
    put_string(out, is_files ? "\n The File Name Table" : "\n The Directory Table");
    if (is_old ? list->count == 1 : !layout->count)
        put_string(out, " is empty.\n");
    else if (is_old)
        print_old_list(out, list, layout->offset, is_files);
    else
        print_list(out, header->sizes, list, layout);
}

static void put_field(Buffer *out, const char *title, int64_t value) {
    put_format(out, "  %-*s%" PRId64 "\n", TITLE_WIDTH, title, value);
}

static void print_header(Buffer *out, const LineHeader *header) {
    put_format(out, "  %-*s%#" PRIx64 "\n", TITLE_WIDTH, "Offset:", header->offset);
    put_field(out, "Length:", header->length);
    put_field(out, "DWARF Version:", header->sizes.version);
    if (header->sizes.version >= 5) {
        put_field(out, "Address size (bytes):", header->sizes.address_size);
        put_field(out, "Segment selector (bytes):", header->segment_size);
    }
    put_field(out, "Prologue Length:", header->header_length);
    put_field(out, "Minimum Instruction Length:", header->instruction_length);
    if (header->sizes.version >= 4)
        put_field(out, "Maximum Ops per Instruction:", header->operations_per_instruction);
    put_field(out, "Initial value of 'is_stmt':", header->starts_as_statement);
    put_field(out, "Line Base:", header->line_base);
    put_field(out, "Line Range:", header->line_range);
    put_field(out, "Opcode Base:", header->opcode_base);
    put_string(out, "\n Opcodes:\n");
    Reader counts = header->argument_counts;
    for (unsigned opcode = 1; opcode < header->opcode_base; opcode++) {
        unsigned count = read_fixed(&counts, 1);
        put_format(out, "  Opcode %u has %u arg%s\n", opcode, count, count == 1 ? "" : "s");
    }
    print_names(out, header, false);
    print_names(out, header, true);
}

// ---- The instructions

static void put_extended(Buffer *out, const LineMachine *machine) {
    unsigned opcode = machine->last.opcode;
    Reader operands = machine->last.operands;
    put_format(out, "  Extended opcode %u: ", opcode);
    if (opcode == DW_LNE_end_sequence) {
        put_string(out, "End of Sequence\n");
    } else if (opcode == DW_LNE_set_address) {
        put_format(out, "set Address to %#" PRIx64, machine->row.address);
    } else if (opcode == DW_LNE_set_discriminator) {
        put_format(out, "set Discriminator to %u", machine->row.discriminator);
    } else {
        put_format(out, "%s: length %td [", opcode >= DW_LNE_lo_user ? "user defined" : "UNKNOWN",
                   operands.end - operands.at);
        for (; has_more(&operands); operands.at++)
            put_format(out, " %02x", *operands.at);
        put_char(out, ']');
    }
}

static void put_advance(Buffer *out, const LineMachine *machine, const char *manner) {
    put_format(out, "  Advance PC by %s%" PRIu64 " to %#" PRIx64, manner, machine->last.amount,
               machine->row.address);
}

static void put_standard(Buffer *out, const LineMachine *machine) {
    unsigned opcode = machine->last.opcode;
    uint64_t amount = machine->last.amount;
    Reader operands = machine->last.operands;
    switch (opcode) {
    case DW_LNS_copy: put_string(out, "  Copy"); break;
    case DW_LNS_advance_pc: put_advance(out, machine, ""); break;
    case DW_LNS_const_add_pc: put_advance(out, machine, "constant "); break;
    case DW_LNS_fixed_advance_pc: put_advance(out, machine, "fixed size amount "); break;
    case DW_LNS_advance_line:
        put_format(out, "  Advance Line by %" PRId64 " to %d", (int64_t)amount,
                   (int)machine->row.line);
        break;
    case DW_LNS_set_file:
        put_format(out, "  Set File Name to entry %" PRIu64 " in the File Name Table", amount);
        break;
    case DW_LNS_set_column: put_format(out, "  Set column to %" PRIu64, amount); break;
    case DW_LNS_negate_stmt: put_format(out, "  Set is_stmt to %d", machine->is_statement); break;
    case DW_LNS_set_basic_block: put_string(out, "  Set basic block"); break;
    case DW_LNS_set_prologue_end: put_string(out, "  Set prologue_end to true"); break;
    case DW_LNS_set_epilogue_begin: put_string(out, "  Set epilogue_begin to true"); break;
    case DW_LNS_set_isa: put_format(out, "  Set ISA to %" PRIu64, amount); break;
    default:
        put_format(out, "  Unknown opcode %u with operands: ", opcode);
        for (unsigned left = machine->header->argument_counts.at[opcode - 1]; left; left--)
            put_format(out, "%#" PRIx64 "%s", read_uleb(&operands), left > 1 ? ", " : "");
        break;
    }
}

static void print_instructions(Buffer *out, const LineHeader *header) {
    if (!has_more(&header->program)) {
        put_string(out, "\n No Line Number Statements.\n");
        return;
    }
    put_string(out, "\n Line Number Statements:\n");
    LineMachine machine = line_machine_start(header);
    const LineInstruction *last = &machine.last;
    while (has_more(&machine.program)) {
        put_format(out, "  [0x%08" PRIx64 "]", reader_offset(&machine.program));
        line_machine_step(&machine);
        if (last->kind == LINE_EXTENDED)
            put_extended(out, &machine);
        else if (last->kind == LINE_STANDARD)
            put_standard(out, &machine);
        else
            put_format(out,
                       "  Special opcode %u: advance Address by %" PRIu64 " to %#" PRIx64
                       " and Line by %d to %d",
                       last->opcode, last->amount, machine.row.address, last->lines,
                       (int)machine.row.line);
        if (last->adds_row && !machine.row.ends_sequence && machine.view)
            put_format(out, " (view %u)", machine.view);
        put_char(out, '\n');
    }
    put_char(out, '\n');
}

// ---- The rows

static const char *name_in(const LineFiles *list, uint64_t index) {
    return index < list->count && list->items[index].name ? list->items[index].name : "<unknown>";
}

static void print_row(Buffer *out, const LineMachine *machine) {
    const char *name = name_in(&machine->header->files, machine->row.file);
    if (!file_of(&machine->program)->request->wide && strlen(name) > NAME_WIDTH)
        name += strlen(name) - NAME_WIDTH;
    put_name_padded(out, name, NAME_WIDTH);
    if (machine->row.ends_sequence) {
        put_format(out, "  %11s  %#18" PRIx64 "\n\n", "-", machine->row.address);
        return;
    }
    put_format(out, "  %11d  %#18" PRIx64 "  ", (int)machine->row.line, machine->row.address);
    if (machine->view)
        put_format(out, "%6u", machine->view);
    else
        put_string(out, "      ");
    put_string(out, machine->is_statement ? "       x\n" : "\n");
}

static void print_file_change(Buffer *out, const LineHeader *header, uint64_t index) {
    uint64_t folder = index < header->files.count ? header->files.items[index].folder : 0;
    bool is_current_folder = !folder && header->sizes.version < 5;
    put_char(out, '\n');
    put_name(out, is_current_folder ? "." : name_in(&header->folders, folder));
    put_char(out, '/');
    put_name(out, name_in(&header->files, index));
    put_string(out, is_current_folder ? ":[++]\n" : ":\n");
}

static void print_table_heading(const LineHeader *header) {
    Buffer *out = file_of(&header->program)->out;
    size_t first = header->sizes.version < 5;
    if (header->files.count <= first) {
        put_string(out, "CU: No directory table\nCU: Empty file name table\n");
        return;
    }
    const LineFile *file = &header->files.items[first];
    if (header->folders.count <= first) {
        put_string(out, "CU: ");
    } else if (file_of(&header->program)->request->wide) {
        put_string(out, "CU: ");
        put_name(out, first && !file->folder ? "." : name_in(&header->folders, file->folder));
        put_char(out, '/');
    }
    put_name(out, file->name);
    put_string(out,
               ":\nFile name                            Line number    Starting address    View"
               "    Stmt\n");
}

static void print_rows(Buffer *out, const LineHeader *header) {
    print_table_heading(header);
    for (LineMachine machine = line_machine_start(header); line_machine_step(&machine);) {
        if (machine.last.adds_row)
            print_row(out, &machine);
        else if (machine.last.kind == LINE_STANDARD && machine.last.opcode == DW_LNS_set_file)
            print_file_change(out, header, machine.last.amount);
    }
    put_char(out, '\n');
}

// ---- The section

// A damaged header is shown as far as it goes, so the mark that would stop the printing is lifted.
static void print_any_header(DwarfFile *file, const LineHeader *header) {
    bool was_damaged = file->input.is_damaged;
    file->input.is_damaged = false;
    if (has_known_version(header))
        print_header(file->out, header);
    file->input.is_damaged |= was_damaged;
}

static void print_programs(Reader reader, bool shows_instructions) {
    DwarfFile *file = file_of(&reader);
    while (has_more(&reader)) {
        LineHeader header;
        line_header_read(&header, &reader, find_line_name);
        if (shows_instructions)
            print_any_header(file, &header);
        if (!file->input.is_damaged)
            (shows_instructions ? print_instructions : print_rows)(file->out, &header);
        line_header_free(&header);
    }
}

void print_line_programs(Reader reader, const Section *section) {
    DwarfFile *file = file_of(&reader);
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
