// Finds the functions of a linked program, and has the frame of each worked out.
#include "binutils/common/lines/debug_info.h"
#include "binutils/explain/frame/internal.h"
#include "lib/base/file.h"

#include <dwarf.h>

enum { DEEPEST_NESTING = 100 };

typedef struct Search {
    Frames frames;
    const Object *program;
    const char *name;
    Unwinding unwinding;
    Map entries; // the addresses of the functions that have been found
} Search;

// A function that the linker dropped keeps its debugging information, with addresses of no code.
static void add_code(const Search *search, Frame *frame, uint64_t start, uint64_t end) {
    const Section *section = section_at(search->program, start);
    if (section && section->header.sh_flags & SHF_EXECINSTR &&
        bytes_at(search->program, start, end - start))
        ranges_add(&frame->code, start, end, 0);
}

static void add_frame(Search *search, Frame frame, Dwarf_Die *function) {
    if (!frame.code.count)
        return;
    void **seen = map_slot(&search->entries, address_key(&frame.code.items[0].start));
    if (*seen)
        return;
    *seen = search;
    walk_code(&search->frames, &search->unwinding, &frame);
    if (function)
        place_variables(&search->frames, &frame, function);
    complete_slots(&search->frames, &frame);
    VECTOR_PUSH(search->frames.all, frame);
}

static void add_function(Search *search, Dwarf_Die *function) {
    Frame frame = {.name = entry_name(function)};
    if (!frame.name || (search->name && !string_equal(frame.name, search->name)))
        return;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(function, at, &base, &start, &end)) > 0;)
        add_code(search, &frame, start, end);
    const char *file = declaring_file(function);
    int line;
    frame.file = file ? path_base_name(file) : NULL;
    frame.line = dwarf_decl_line(function, &line) == 0 ? line : 0;
    add_frame(search, frame, function);
}

static void add_functions(Search *search, Dwarf_Die *parent, int depth) {
    Dwarf_Die entry;
    for (int status = dwarf_child(parent, &entry); status == 0 && depth < DEEPEST_NESTING;
         status = dwarf_siblingof(&entry, &entry)) {
        if (dwarf_tag(&entry) == DW_TAG_subprogram)
            add_function(search, &entry);
        add_functions(search, &entry, depth + 1);
    }
}

// The unwinding table and the instructions still say much of a function with no debugging
// information. A function written in assembly may have no size, and then ends at the next name.
static void add_symbols(Search *search, const Module *program) {
    const Symbol *end = VECTOR_END(program->symbols);
    for (const Symbol *symbol = program->symbols.items; symbol < end; symbol++) {
        if (!symbol->section || !string_equal(symbol->name, search->name))
            continue;
        uint64_t limit = symbol->section->header.sh_addr + symbol->section->header.sh_size;
        for (const Symbol *other = program->symbols.items; other < end; other++)
            if (other->value > symbol->value && (other->is_global || other->size))
                limit = MIN(limit, other->value);
        Frame frame = {.name = symbol->name};
        add_code(search, &frame, symbol->value,
                 symbol->size ? symbol->value + symbol->size : limit);
        add_frame(search, frame, NULL);
    }
}

static int compare_frames(const void *one, const void *other) {
    uint64_t a = ((const Frame *)one)->code.items[0].start;
    uint64_t b = ((const Frame *)other)->code.items[0].start;
    return (a > b) - (a < b);
}

Frames read_frames(const Build *build, const char *name) {
    const Object *program = &build->program->object;
    Search search = {{build, .reader = code_reader_of(program)}, program, .name = name};
    if (!search.frames.reader)
        return search.frames;
    DebugInfo *info = allocate(sizeof *info); // the frames keep its strings
    debug_info_open(info, program);
    search.unwinding = (Unwinding){{dwarf_getcfi_elf(program->elf), dwarf_getcfi(info->dwarf)}};
    Dwarf_CU *unit = NULL;
    Dwarf_Die root, split;
    uint8_t type;
    while (info->dwarf && !dwarf_get_units(info->dwarf, unit, &unit, NULL, &type, &root, &split))
        add_functions(&search, type == DW_UT_skeleton && split.addr ? &split : &root, 0);
    if (name)
        add_symbols(&search, build->program);
    VECTOR_SORT(search.frames.all, compare_frames);
    return search.frames;
}
