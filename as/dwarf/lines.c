// Collecting the files and rows of the line table.
#include "as/assembler.h"

#include <unistd.h>

void lines_start(Assembler *as) {
    as->lines.version = as->options.dwarf_version;
    as->lines.describes_source = as->options.describes_source || as->options.lines_for_linker;
    as->lines.latest.flags = ROW_IS_STATEMENT;
}

// The last map that fits wins.
const char *debug_path(const Assembler *as, const char *path) {
    for (size_t i = as->options.prefix_maps.count; i-- > 0;) {
        const char *map = as->options.prefix_maps.items[i];
        size_t length = strcspn(map, "=");
        if (strncmp(path, map, length) == 0)
            return format_string("%s%s", map + length + 1, path + length);
    }
    return path;
}

const char *debug_current_folder(const Assembler *as) {
    const char *folder = get_current_dir_name();
    return debug_path(as, folder ? folder : ".");
}

bool lines_set_file(Assembler *as, uint16_t number, LineFile file) {
    while (as->lines.files.count <= number)
        VECTOR_PUSH(as->lines.files, (LineFile){0});
    LineFile *entry = &as->lines.files.items[number];
    if (entry->name)
        return string_equal(entry->name, file.name);
    *entry = file;
    return true;
}

void lines_add_row(Assembler *as) {
    Section *section = as->current.section;
    Position here = current_position(as);
    LineRow *row = &as->lines.latest;
    row->fragment = here.fragment;
    row->offset = here.offset;
    row->order = section->rows.count;
    if (!section->rows.count)
        VECTOR_PUSH(as->lines.code, section);
    VECTOR_PUSH(section->rows, *row);
    as->lines.has_pending = false;
}

static uint16_t number_of_file(Assembler *as, const char *name) {
    Lines *lines = &as->lines;
    uint16_t **number = (uint16_t **)map_slot(&lines->numbers_by_name, text_of(name));
    if (!*number) {
        if (lines->files.count > UINT16_MAX)
            reject(as, as->statement, "there are more than %d source files", UINT16_MAX);
        *number = ARENA_NEW(&as->arena, uint16_t);
        **number = MAX(lines->files.count, 1);
        lines_set_file(as, **number, (LineFile){.name = name});
    }
    return **number;
}

void lines_note_instruction(Assembler *as) {
    if (as->lines.describes_source) {
        const Section *section = as->current.section;
        if (!(section->flags & SHF_EXECINSTR))
            return;
        Place place = source_statement_place(as);
        uint16_t file = number_of_file(as, place.file);
        if (section->rows.count && VECTOR_LAST(section->rows).line == place.line &&
            VECTOR_LAST(section->rows).file == file)
            return;
        as->lines.latest.file = file;
        as->lines.latest.line = place.line;
    }
    lines_add_row(as);
}
