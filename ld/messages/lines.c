// Finding a source line for a message, from an object's DWARF line table (versions 2 to 5). The
// table is a program for a small machine, whose output is rows of (address, file, line). In an
// object its addresses and strings are still relocations, which we look up as we meet them.
#include "ld/messages/site.h"

#include "ld/input/compressed.h"
#include "ld/input/elf_file.h"

#include <dwarf.h>

enum { MOST_FIELDS = 16, EXTENDED_OPCODE = 0, LAST_OPCODE = 255 };

// Reading past the end gives zeros, and leaves nothing more to read.
typedef struct Reader {
    const InputSection *section;
    uint64_t at, end;
} Reader;

typedef struct Name {
    const char *path;
    uint64_t folder;
} Name;

typedef VECTOR(Name) Names;

typedef struct Unit {
    unsigned version, address_step, line_range, opcode_base;
    int line_base;
    const char *operand_counts;
    Names folders, files;
} Unit;

typedef struct Row {
    uint32_t section, line;
    uint64_t offset, file;
} Row;

// ---- Reading

static const char *take(Reader *reader, uint64_t size) {
    bool has_room = range_fits(reader->at, size, reader->end);
    reader->at = has_room ? reader->at + size : reader->end;
    return has_room ? reader->section->data + reader->at - size : NULL;
}

static uint64_t read_number(Reader *reader, unsigned size) {
    uint64_t value = 0;
    const char *bytes = take(reader, size);
    if (bytes)
        memcpy(&value, bytes, MIN(size, sizeof value));
    return value;
}

static uint64_t read_leb128(Reader *reader, bool is_signed) {
    uint64_t value = 0, byte, shift = 0;
    do {
        byte = read_number(reader, 1);
        value |= shift < 64 ? (byte & 0x7f) << shift : 0;
        shift += 7;
    } while (byte & 0x80);
    return is_signed && byte & 0x40 && shift < 64 ? value | UINT64_MAX << shift : value;
}

static const char *read_string(Reader *reader) {
    size_t length = strnlen(reader->section->data + reader->at, reader->end - reader->at);
    const char *string = take(reader, length + 1);
    return string ? string : "";
}

static int compare_with_offset(const void *key, const void *item) {
    return compare_numbers(*(const uint64_t *)key, ((const Relocation *)item)->offset);
}

// A relocated field, as the index of a section and an offset in it.
static uint32_t read_reference(Reader *reader, unsigned size, uint64_t *offset) {
    const InputSection *section = reader->section;
    const Relocation *relocation =
        bsearch(&reader->at, section->relocations, section->relocation_count, sizeof(Relocation),
                compare_with_offset);
    take(reader, size);
    if (!relocation || relocation->symbol >= section->file->symbol_count)
        return 0;
    *offset = section->file->elf_symbols[relocation->symbol].value + relocation->addend;
    return elf_symbol_section(section->file, relocation->symbol);
}

static Reader open_section(InputSection *section) {
    bool is_readable = section && section->data &&
                       (!(section->flags & SHF_COMPRESSED) || decompress_section(section));
    return (Reader){section, 0, is_readable ? section->input_size : 0};
}

static const char *read_string_elsewhere(Reader *reader) {
    uint64_t offset = 0;
    uint32_t index = read_reference(reader, sizeof(uint32_t), &offset);
    Reader strings = open_section(reader->section->file->sections[index]);
    strings.at = offset;
    return offset < strings.end ? read_string(&strings) : "";
}

// ---- The header

static void read_field(Reader *reader, uint64_t content, uint64_t form, Name *name) {
    const char *string = NULL;
    uint64_t number = 0;
    switch (form) {
    case DW_FORM_string: string = read_string(reader); break;
    case DW_FORM_strp:
    case DW_FORM_line_strp: string = read_string_elsewhere(reader); break;
    case DW_FORM_udata: number = read_leb128(reader, false); break;
    case DW_FORM_data1: number = read_number(reader, 1); break;
    case DW_FORM_data2: number = read_number(reader, 2); break;
    case DW_FORM_data4: number = read_number(reader, 4); break;
    case DW_FORM_data8: number = read_number(reader, 8); break;
    case DW_FORM_data16: take(reader, 16); break;
    default: reader->at = reader->end; break;
    }
    if (content == DW_LNCT_path && string)
        name->path = string;
    else if (content == DW_LNCT_directory_index)
        name->folder = number;
}

// In version 5 a list begins by describing its own fields.
static void read_described_names(Reader *reader, Names *names) {
    uint64_t contents[MOST_FIELDS], forms[MOST_FIELDS], fields = read_number(reader, 1);
    if (!fields || fields > MOST_FIELDS)
        return;
    for (uint64_t i = 0; i < fields; i++) {
        contents[i] = read_leb128(reader, false);
        forms[i] = read_leb128(reader, false);
    }
    for (uint64_t count = read_leb128(reader, false); count && reader->at < reader->end; count--) {
        Name name = {"", 0};
        for (uint64_t i = 0; i < fields; i++)
            read_field(reader, contents[i], forms[i], &name);
        VECTOR_PUSH(*names, name);
    }
}

static void read_older_names(Reader *reader, Names *names, bool are_files) {
    VECTOR_PUSH(*names, (Name){"", 0}); // they count from 1
    for (const char *path; *(path = read_string(reader));) {
        Name name = {path, are_files ? read_leb128(reader, false) : 0};
        for (int i = 0; i < 2 && are_files; i++) // its date and size
            read_leb128(reader, false);
        VECTOR_PUSH(*names, name);
    }
}

// Leaves the reader at the program.
static bool read_unit_header(Reader *reader, Unit *unit) {
    unit->version = read_number(reader, 2);
    take(reader, unit->version >= 5 ? 2 : 0); // the sizes of an address and a segment
    uint64_t length = read_number(reader, 4);
    Reader header = *reader;
    take(reader, length);
    header.end = reader->at;
    unit->address_step = read_number(&header, 1);
    take(&header, unit->version >= 4 ? 2 : 1); // operations per instruction, and is_stmt
    unit->line_base = (int8_t)read_number(&header, 1);
    unit->line_range = read_number(&header, 1);
    unit->opcode_base = read_number(&header, 1);
    unit->operand_counts = take(&header, unit->opcode_base - 1);
    if (unit->version >= 5) {
        read_described_names(&header, &unit->folders);
        read_described_names(&header, &unit->files);
    } else {
        read_older_names(&header, &unit->folders, false);
        read_older_names(&header, &unit->files, true);
    }
    return unit->version <= 5 && unit->line_range && unit->operand_counts;
}

// ---- The program

typedef enum Step { NO_ROW, NEW_ROW, LAST_ROW } Step;

static Step run_extended(Reader *reader, Row *row) {
    uint64_t length = read_leb128(reader, false);
    Reader operands = *reader;
    take(reader, length);
    uint64_t opcode = read_number(&operands, 1);
    if (opcode == DW_LNE_set_address)
        row->section = read_reference(&operands, WORD_SIZE, &row->offset);
    return opcode == DW_LNE_end_sequence ? LAST_ROW : NO_ROW;
}

static Step run_instruction(Reader *reader, const Unit *unit, Row *row) {
    unsigned opcode = read_number(reader, 1);
    if (opcode >= unit->opcode_base) {
        row->offset += (opcode - unit->opcode_base) / unit->line_range * unit->address_step;
        row->line += unit->line_base + (opcode - unit->opcode_base) % unit->line_range;
        return NEW_ROW;
    }
    switch (opcode) {
    case EXTENDED_OPCODE: return run_extended(reader, row);
    case DW_LNS_copy: return NEW_ROW;
    case DW_LNS_advance_pc: row->offset += read_leb128(reader, false) * unit->address_step; break;
    case DW_LNS_advance_line: row->line += read_leb128(reader, true); break;
    case DW_LNS_set_file: row->file = read_leb128(reader, false); break;
    case DW_LNS_const_add_pc:
        row->offset += (LAST_OPCODE - unit->opcode_base) / unit->line_range * unit->address_step;
        break;
    case DW_LNS_fixed_advance_pc: row->offset += read_number(reader, 2); break;
    default:
        for (int i = 0; i < unit->operand_counts[opcode - 1]; i++)
            read_leb128(reader, false);
    }
    return NO_ROW;
}

// Folder 0 is where the compiler ran, which is most likely where the user is.
static Place place_of(const Unit *unit, Row row) {
    if (row.file >= unit->files.count || !*unit->files.items[row.file].path)
        return (Place){0};
    Name name = unit->files.items[row.file];
    if (name.path[0] != '/' && name.folder && name.folder < unit->folders.count)
        name.path = format_string("%s/%s", unit->folders.items[name.folder].path, name.path);
    return (Place){.file = name.path, .line = row.line};
}

static Place search_unit(Reader *reader, uint32_t section, uint64_t offset) {
    const Row first = {.line = 1, .file = 1};
    Unit unit = {0};
    Place place = {0};
    bool is_sound = read_unit_header(reader, &unit);
    for (Row row = first, previous = {0}; is_sound && !place.line && reader->at < reader->end;) {
        Step step = run_instruction(reader, &unit, &row);
        if (step == NO_ROW)
            continue;
        if (previous.section == section && previous.offset <= offset && offset < row.offset)
            place = place_of(&unit, previous);
        if (step == LAST_ROW)
            row = first;
        previous = row;
    }
    VECTOR_FREE(unit.folders);
    VECTOR_FREE(unit.files);
    return place;
}

Place find_line(const InputFile *file, uint32_t section_index, uint64_t offset) {
    InputSection *table = NULL;
    for (uint32_t i = 0; file->sections && i < file->section_count && !table; i++)
        if (file->sections[i] && string_equal(file->sections[i]->name, ".debug_line"))
            table = file->sections[i];
    Place place = {0};
    if (!table || !table->relocations || !section_index)
        return place;
    for (Reader units = open_section(table); units.at < units.end && !place.line;) {
        uint64_t length = read_number(&units, 4);
        Reader unit = units;
        take(&units, length);
        unit.end = units.at;
        place = search_unit(&unit, section_index, offset);
    }
    return place;
}
