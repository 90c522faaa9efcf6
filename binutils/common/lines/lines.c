#include "binutils/common/lines/lines.h"

#include "binutils/common/lines/code_symbols.h"
#include "binutils/common/lines/debug_info.h"
#include "binutils/common/lines/rows.h"
#include "lib/base/intern.h"

#include <dwarf.h>

typedef struct Query {
    uint64_t address;         // as the DWARF knows it
    uint64_t shift;           // how far that is from the address in the object
    const CodeSymbol *symbol; // the last before it, or NULL
    bool is_padding;          // no unit claims the address
} Query;

// Asking libdw for a name is slow, and the next address is likely to need the same ones.
enum { RECENT_NAMES = 251 };

typedef struct Name {
    uint64_t offset; // of the entry that it was looked for from
    const char *text;
    bool is_linkage_name;
} Name;

struct Lines {
    const Object *object;
    DebugInfo info;
    CodeSymbols symbols;
    DebugIndex index;
    Interner paths;
    Name recent_names[RECENT_NAMES]; // by the remainder of the offset
    Buffer path;
    VECTOR(SourceFrame) frames;
};

Lines *lines_open(const Object *object) {
    Lines *lines = allocate_zeroed(1, sizeof *lines);
    lines->object = object;
    lines->paths.record_size = sizeof(Interned);
    debug_info_open(&lines->info, object);
    // Stripping keeps the numbers of the sections, so a separate file's symbols fit the program.
    bool is_stripped = !object->symbols;
    lines->symbols = code_symbols_of(
        is_stripped && lines->info.separate.path ? &lines->info.separate.object : object);
    index_open(&lines->index, object, &lines->info, &lines->symbols);
    return lines;
}

void lines_ignore_dynamic_symbols(Lines *lines) {
    if (!lines->object->symbols && !lines->info.separate.path)
        lines->symbols.count = 0;
}

void lines_close(Lines *lines) {
    index_close(&lines->index);
    arena_release(&lines->paths.arena);
    free(lines->paths.slots);
    buffer_free(&lines->path);
    VECTOR_FREE(lines->symbols);
    VECTOR_FREE(lines->frames);
    debug_info_close(&lines->info);
    free(lines);
}

static const char *string_attribute(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

static unsigned number_attribute(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &value);
    return value;
}

static const char *joined_path(Lines *lines, const char *folder, const char *file) {
    if (!folder || !file || file[0] == '/')
        return file;
    Buffer *path = &lines->path;
    path->length = 0;
    put_string(path, folder);
    put_char(path, '/');
    put_string(path, file);
    const Interned *kept = intern(&lines->paths, text_of(buffer_string(path)));
    return kept->text;
}

// A file of the unit's line table, which find_row has read.
static const char *numbered_file(Lines *lines, IndexedUnit *unit, uint64_t number) {
    const LineHeader *header = &unit->line_header;
    if (number >= header->files.count)
        return NULL;
    if (!unit->paths.count)
        VECTOR_ZERO(unit->paths, header->files.count);
    if (unit->paths.items[number])
        return unit->paths.items[number];
    const LineFile *file = &header->files.items[number];
    const char *folder =
        file->folder < header->folders.count ? header->folders.items[file->folder].name : NULL;
    const char *path = joined_path(lines, folder, file->name);
    path = joined_path(lines, string_attribute(&unit->entry, DW_AT_comp_dir), path);
    return unit->paths.items[number] = path;
}

static const char *declared_file(Lines *lines, Dwarf_Die *entry) {
    Dwarf_Die unit;
    Dwarf_Half version;
    const char *file = declaring_file(entry);
    if (!file || !dwarf_cu_die(entry->cu, &unit, &version, NULL, NULL, NULL, NULL, NULL))
        return NULL;
    const char *folder = string_attribute(&unit, DW_AT_comp_dir);
    // Before DWARF 5, libdw has already put the folder before a file that names none of its own.
    if (folder && version < 5 && starts_with(file, folder) && file[strlen(folder)] == '/')
        return file;
    return joined_path(lines, folder, file);
}

static const char *linkage_name(Dwarf_Die *entry) {
    const char *name = string_attribute(entry, DW_AT_linkage_name);
    return name ? name : string_attribute(entry, DW_AT_MIPS_linkage_name);
}

static bool mangles_names(int language) {
    switch (language) {
    case DW_LANG_C89:
    case DW_LANG_C:
    case DW_LANG_C99:
    case DW_LANG_C11:
    case DW_LANG_Mips_Assembler: return false;
    default: return true;
    }
}

static Name function_name(Lines *lines, const Function *function) {
    Name *name = &lines->recent_names[function->name_offset % RECENT_NAMES];
    if (name->offset == function->name_offset)
        return *name;
    *name = (Name){.offset = function->name_offset};
    Dwarf_Die entry;
    if (dwarf_offdie(lines->info.dwarf, name->offset, &entry)) {
        const char *linked = linkage_name(&entry);
        name->text = linked ? linked : string_attribute(&entry, DW_AT_name);
        name->is_linkage_name = linked;
    }
    return *name;
}

// A static C++ function has no linkage name, and only its symbol says what it takes.
static const char *innermost_name(Lines *lines, IndexedUnit *unit, const Function *function,
                                  const Query *query) {
    const CodeSymbol *symbol = query->symbol;
    Name name = function_name(lines, function);
    if (symbol && symbol->address + query->shift == function->start &&
        function->caller == NO_CALLER && !name.is_linkage_name && mangles_names(unit->language))
        return symbol->name;
    return name.text;
}

static SourceFrame find_line(Lines *lines, IndexedUnit *unit, const Query *query) {
    const LineRow *row = find_row(&lines->index, unit, query->address);
    if (!row)
        return (SourceFrame){0};
    return (SourceFrame){.file = numbered_file(lines, unit, row->file),
                         .line = row->line,
                         .discriminator = row->discriminator};
}

static void find_frames(Lines *lines, IndexedUnit *unit, const Query *query) {
    SourceFrame frame = find_line(lines, unit, query);
    const Range *range = ranges_next(&unit->functions, query->address, NULL);
    if (!range && frame.file)
        VECTOR_PUSH(lines->frames, frame);
    for (size_t number = range ? range->item : NO_CALLER; number != NO_CALLER;) {
        const Function *function = &lines->index.functions.items[number];
        frame.function = number == range->item ? innermost_name(lines, unit, function, query)
                                               : function_name(lines, function).text;
        VECTOR_PUSH(lines->frames, frame);
        number = function->caller;
        if (number != NO_CALLER) {
            frame.file = numbered_file(lines, unit, function->call_file);
            frame.line = function->call_line;
        }
    }
}

// The compiler adds to a name, as in count.0 and main.cold, so the symbol need only contain it.
static SourceFrame declaration_of(Lines *lines, Dwarf_Die *entry, const char *symbol_name) {
    const char *name = linkage_name(entry);
    if (!name)
        name = string_attribute(entry, DW_AT_name);
    if (!name || (symbol_name && !strstr(symbol_name, name)))
        return (SourceFrame){0};
    return (SourceFrame){.file = declared_file(lines, entry),
                         .line = number_attribute(entry, DW_AT_decl_line)};
}

SourceFrame lines_find_declaration(Lines *lines, const Section *section, uint64_t address,
                                   const char *symbol_name) {
    DebugIndex *index = &lines->index;
    index_variables(index);
    address += lines->info.shifts[section - lines->object->sections];
    SourceFrame found = {0};
    const Range *range = NULL;
    while (!found.file && (range = ranges_next(&index->variable_ranges, address, range)))
        found = declaration_of(lines, &index->variables.items[range->item], symbol_name);
    const Range *unit = found.file ? NULL : ranges_next(&index->unit_ranges, address, NULL);
    if (!unit)
        return found;
    const Ranges *functions = &index->units.items[unit->item].functions;
    Dwarf_Die entry;
    while (!found.file && (range = ranges_next(functions, address, range)))
        if (dwarf_offdie(index->dwarf, index->functions.items[range->item].offset, &entry))
            found = declaration_of(lines, &entry, symbol_name);
    return found;
}

static void find_code(Lines *lines, Query query) {
    const Range *range = NULL;
    uint64_t probe = query.is_padding ? query.symbol->address + query.shift : query.address;
    while (!lines->frames.count && (range = ranges_next(&lines->index.unit_ranges, probe, range)))
        find_frames(lines, indexed_unit(&lines->index, range->item), &query);
}

SourceFrames lines_find(Lines *lines, const Section *section, uint64_t address) {
    size_t section_index = section - lines->object->sections;
    const CodeSymbol *symbol = code_symbol_before(&lines->symbols, section_index, address);
    uint64_t flags = section->header.sh_flags, shift = lines->info.shifts[section_index];
    lines->frames.count = 0;
    if (flags & SHF_EXECINSTR) {
        find_code(lines, (Query){address + shift, shift, symbol, .is_padding = false});
        // A unit's ranges may leave out the padding after a function, which its lines cover.
        if (symbol)
            find_code(lines, (Query){address + shift, shift, symbol, .is_padding = true});
    } else if (flags & SHF_ALLOC) {
        SourceFrame variable = lines_find_declaration(lines, section, address, NULL);
        if (variable.file)
            VECTOR_PUSH(lines->frames, variable);
    }
    if (symbol && !lines->frames.count)
        VECTOR_PUSH(lines->frames, (SourceFrame){.file = symbol->file});
    if (symbol && !lines->frames.items[0].function)
        lines->frames.items[0].function = symbol->name;
    return (SourceFrames){lines->frames.items, lines->frames.count};
}

void put_discriminator(Buffer *out, const SourceFrame *frame) {
    if (!frame->line || !frame->discriminator)
        return;
    put_string(out, " (discriminator ");
    put_unsigned(out, frame->discriminator);
    put_char(out, ')');
}
