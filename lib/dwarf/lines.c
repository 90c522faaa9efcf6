#include "lib/dwarf/lines.h"

enum { EXTENDED_OPCODE = 0, LAST_OPCODE = 255 };

// ---- The header

static LineFile read_file(Reader *reader, FormSizes sizes, const LineLayout *layout,
                          NameFinder *find_name) {
    LineFile file = {.fields = *reader};
    FormValue name = {0};
    for (size_t i = 0; i < layout->columns.count; i++) {
        LineColumn column = layout->columns.items[i];
        FormValue value = read_form(sizes, reader, column.form);
        if (column.content == DW_LNCT_path)
            name = value;
        else if (column.content == DW_LNCT_directory_index)
            file.folder = value.number;
    }
    if (name.form && reader->at != name.block.at)
        file.name = find_name(sizes, &name);
    if (!file.name)
        reader_fail(reader);
    return file;
}

// From DWARF 5, a list begins by describing its own columns.
static void read_list(Reader *reader, FormSizes sizes, LineFiles *list, LineLayout *layout,
                      NameFinder *find_name) {
    for (unsigned left = read_fixed(reader, 1); left; left--) {
        LineColumn column = {.content = read_uleb(reader)};
        column.form = read_uleb(reader);
        VECTOR_PUSH(layout->columns, column);
    }
    layout->count = read_uleb(reader);
    layout->offset = reader_offset(reader);
    while (list->count < layout->count && !reader->input->is_damaged) {
        LineFile file = read_file(reader, sizes, layout, find_name);
        VECTOR_PUSH(*list, file);
    }
}

// An empty name ends the list.
static void read_old_list(Reader *reader, LineFiles *list, LineLayout *layout, bool is_files) {
    layout->offset = reader_offset(reader);
    VECTOR_PUSH(*list, (LineFile){0});
    for (LineFile file = {.fields = *reader}; *(file.name = read_string(reader));
         file.fields = *reader) {
        if (is_files) {
            file.folder = read_uleb(reader);
            read_uleb(reader); // its date
            read_uleb(reader); // and its size
        }
        VECTOR_PUSH(*list, file);
    }
}

static void read_constants(LineHeader *header, Reader *reader) {
    header->instruction_length = read_fixed(reader, 1);
    if (header->sizes.version >= 4)
        header->operations_per_instruction = read_fixed(reader, 1);
    header->starts_as_statement = read_fixed(reader, 1);
    header->line_base = read_fixed_signed(reader, 1);
    header->line_range = read_fixed(reader, 1);
    header->opcode_base = read_fixed(reader, 1);
    if (!header->line_range || !header->opcode_base)
        reader_fail(reader);
    header->argument_counts = *reader;
    read_part(reader, header->opcode_base - 1);
}

bool line_header_read(LineHeader *header, Reader *section, NameFinder *find_name) {
    *header = (LineHeader){.offset = reader_offset(section)};
    FormSizes *sizes = &header->sizes;
    Reader table = read_table(section, &sizes->offset_size);
    header->length = table.end - table.at;
    sizes->version = read_fixed(&table, 2);
    if (!has_known_version(header))
        return reader_fail(&table);
    if (sizes->version >= 5) {
        sizes->address_size = read_fixed(&table, 1);
        header->segment_size = read_fixed(&table, 1);
    }
    Reader rest = read_part(&table, read_fixed(&table, sizes->offset_size));
    header->header_length = rest.end - rest.at;
    header->program = table;
    read_constants(header, &rest);
    if (sizes->version >= 5) {
        read_list(&rest, *sizes, &header->folders, &header->folder_layout, find_name);
        read_list(&rest, *sizes, &header->files, &header->file_layout, find_name);
    } else {
        read_old_list(&rest, &header->folders, &header->folder_layout, false);
        read_old_list(&rest, &header->files, &header->file_layout, true);
    }
    return !section->input->is_damaged;
}

void line_header_free(LineHeader *header) {
    VECTOR_FREE(header->folders);
    VECTOR_FREE(header->files);
    VECTOR_FREE(header->folder_layout.columns);
    VECTOR_FREE(header->file_layout.columns);
}

// ---- The program

static void start_sequence(LineMachine *machine) {
    machine->row = (LineRow){.file = 1, .line = 1};
    machine->view = 0;
    machine->is_statement = machine->header->starts_as_statement;
}

LineMachine line_machine_start(const LineHeader *header) {
    LineMachine machine = {.header = header, .program = header->program};
    start_sequence(&machine);
    return machine;
}

static void advance(LineMachine *machine, uint64_t instructions) {
    uint64_t bytes = instructions * machine->header->instruction_length;
    machine->last.amount = bytes;
    machine->row.address += bytes;
    machine->view = bytes ? 0 : machine->view;
}

static void run_special(LineMachine *machine, unsigned opcode) {
    const LineHeader *header = machine->header;
    LineInstruction *last = &machine->last;
    last->kind = LINE_SPECIAL;
    last->opcode = opcode;
    last->adds_row = true;
    last->lines = (int)(opcode % header->line_range) + header->line_base;
    machine->row.line += last->lines;
    advance(machine, opcode / header->line_range);
}

static void run_extended(LineMachine *machine) {
    Reader operands = read_part(&machine->program, read_uleb(&machine->program));
    LineInstruction *last = &machine->last;
    last->kind = LINE_EXTENDED;
    last->opcode = read_fixed(&operands, 1);
    last->operands = operands;
    if (last->opcode == DW_LNE_end_sequence) {
        last->adds_row = machine->row.ends_sequence = true;
    } else if (last->opcode == DW_LNE_set_address) {
        machine->row.address = read_fixed(&operands, operands.end - operands.at);
        machine->view = 0;
    } else if (last->opcode == DW_LNE_set_discriminator) {
        machine->row.discriminator = read_uleb(&operands);
    }
}

static void run_standard(LineMachine *machine, unsigned opcode) {
    const LineHeader *header = machine->header;
    Reader *reader = &machine->program;
    LineInstruction *last = &machine->last;
    last->kind = LINE_STANDARD;
    last->opcode = opcode;
    switch (opcode) {
    case DW_LNS_copy: last->adds_row = true; break;
    case DW_LNS_advance_pc: advance(machine, read_uleb(reader)); break;
    case DW_LNS_const_add_pc:
        advance(machine, (LAST_OPCODE - header->opcode_base) / header->line_range);
        break;
    case DW_LNS_fixed_advance_pc:
        machine->row.address += last->amount = read_fixed(reader, 2);
        break;
    case DW_LNS_advance_line: machine->row.line += last->amount = read_sleb(reader); break;
    case DW_LNS_set_file: machine->row.file = last->amount = read_uleb(reader); break;
    case DW_LNS_negate_stmt: machine->is_statement = !machine->is_statement; break;
    case DW_LNS_set_column:
    case DW_LNS_set_isa: last->amount = read_uleb(reader); break;
    case DW_LNS_set_basic_block:
    case DW_LNS_set_prologue_end:
    case DW_LNS_set_epilogue_begin: break;
    default: // the header says how to step over an opcode that we do not know
        last->operands = *reader;
        for (unsigned left = header->argument_counts.at[opcode - 1]; left; left--)
            read_uleb(reader);
        break;
    }
}

// What follows from adding a row is put off until the caller has seen that row.
static void leave_row(LineMachine *machine) {
    machine->last.adds_row = false;
    machine->row.discriminator = 0;
    machine->view++;
    if (machine->row.ends_sequence)
        start_sequence(machine);
}

bool line_machine_step(LineMachine *machine) {
    if (!has_more(&machine->program))
        return false;
    if (machine->last.adds_row)
        leave_row(machine);
    unsigned opcode = *machine->program.at++;
    if (opcode >= machine->header->opcode_base)
        run_special(machine, opcode - machine->header->opcode_base);
    else if (opcode == EXTENDED_OPCODE)
        run_extended(machine);
    else
        run_standard(machine, opcode);
    return true;
}

void read_line_rows(LineRows *rows, const LineHeader *header) {
    for (LineMachine machine = line_machine_start(header); line_machine_step(&machine);) {
        if (!machine.last.adds_row)
            continue;
        const LineRow *previous = rows->count ? &VECTOR_LAST(*rows) : NULL;
        if (previous && previous->address == machine.row.address && !previous->ends_sequence)
            rows->count--;
        VECTOR_PUSH(*rows, machine.row);
    }
}
