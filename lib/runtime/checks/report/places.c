// From an address in the code to its function, file and line, and those of the calls that were
// inlined there. Without debug information, a symbol may still give the function.
#include "lib/runtime/checks/report/debug.h"

typedef struct KnownPlace {
    const struct KnownPlace *next;
    uint64_t address;
    Place place;
} KnownPlace;

// A row lasts until the next. The linker leaves the sequences that it dropped at address 0.
static LineRow row_at(const Unit *unit, uint64_t address) {
    LineRow last = {.ends_sequence = true};
    bool is_dropped = false;
    for (LineMachine machine = line_machine_start(&unit->lines); line_machine_step(&machine);) {
        if (!machine.last.adds_row)
            continue;
        if (last.ends_sequence)
            is_dropped = !machine.row.address;
        else if (!is_dropped && last.address <= address && address < machine.row.address)
            return last;
        last = machine.row;
    }
    return (LineRow){0};
}

// As the compiler was given it. Folder 0 is the one that the compiler ran in.
static const char *file_name(const Unit *unit, uint64_t number) {
    const LineHeader *header = &unit->lines;
    if (number >= header->files.count || !header->files.items[number].name)
        return NULL;
    const LineFile *file = &header->files.items[number];
    if (*file->name == '/' || !file->folder || file->folder >= header->folders.count)
        return file->name;
    const char *folder = header->folders.items[file->folder].name;
    char *path = take_memory(strlen(folder) + 1 + strlen(file->name) + 1);
    stpcpy(stpcpy(stpcpy(path, folder), "/"), file->name);
    return path;
}

static void describe(Place *place, Unit *unit, uint64_t address) {
    static Scopes scopes;
    LineRow row = row_at(unit, address);
    if (!row.line)
        return;
    place->folder = unit->folder;
    place->file = file_name(unit, row.file);
    place->line = row.line;
    find_scopes(&scopes, unit, address);
    while (scopes.count) {
        const DebugEntry *scope = &scopes.items[--scopes.count];
        if (scope->tag == DW_TAG_lexical_block)
            continue;
        place->function = name_of(scope);
        if (scope->tag == DW_TAG_subprogram)
            return;
        Place *caller = take_memory(sizeof *caller);
        *caller = *place;
        caller->file = file_name(unit, number_of(scope, DW_AT_call_file));
        caller->line = number_of(scope, DW_AT_call_line);
        place->caller = caller;
        place = caller;
    }
}

const Place *place_of(uintptr_t address) {
    static const Place nowhere;
    Module *module = module_at(--address);
    if (!module)
        return &nowhere;
    address -= module->bias;
    const KnownPlace **list = &module->places[address % COUNT_OF(module->places)];
    for (const KnownPlace *known = *list; known; known = known->next)
        if (known->address == address)
            return &known->place;

    KnownPlace *known = take_memory(sizeof *known);
    const char *slash = strrchr(module->path, '/');
    *known = (KnownPlace){*list,
                          address,
                          {.function = function_symbol_at(module, address),
                           .library = slash ? slash + 1 : NULL,
                           .is_in_runtime = address - module->runtime_start < module->runtime_size,
                           .built = module->modified}};
    Unit *unit = unit_at(module, address);
    if (unit)
        describe(&known->place, unit, address);
    *list = known;
    return &known->place;
}

bool is_users(const Place *place) {
    static const char system_headers[] = "/usr/include/";
    return place->file && strncmp(place->file, system_headers, sizeof system_headers - 1) != 0;
}
