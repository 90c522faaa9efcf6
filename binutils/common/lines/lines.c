#include "binutils/common/lines/lines.h"

#include "binutils/common/lines/code_symbols.h"
#include "binutils/common/lines/debug_info.h"
#include "binutils/common/lines/ranges.h"
#include "lib/base/intern.h"

#include <dwarf.h>

enum { DEEPEST_NESTING = 1000 };

#define NO_CALLER SIZE_MAX

typedef struct Function {
    Dwarf_Die entry;
    size_t caller;    // if this is an inlined copy, the function that holds it
    uint64_t start;   // of its first range
    const char *name; // set when the function is first found
} Function;

typedef struct Unit {
    Dwarf_Die entry;
    bool is_indexed;
    Ranges functions;                // the items index Lines.functions
    VECTOR(bool) rows_in_first_file; // see precedes_any_file
} Unit;

typedef struct Query {
    uint64_t address;         // as the DWARF knows it
    uint64_t shift;           // how far that is from the address in the object
    const CodeSymbol *symbol; // the last before it, or NULL
    bool is_padding;          // no unit claims the address
} Query;

struct Lines {
    const Object *object;
    DebugInfo info;
    CodeSymbols symbols;
    VECTOR(Unit) units;
    Ranges unit_ranges;
    VECTOR(Function) functions;
    bool wants_variables, found_damage, starts_in_own_file;
    VECTOR(Dwarf_Die) variables;
    Ranges variable_ranges;
    Interner paths;
    VECTOR(SourceFrame) frames;
};

static void report_damage(Lines *lines) {
    if (!lines->found_damage)
        object_error(lines->object, "the debugging information is damaged: %s", dwarf_errmsg(-1));
    lines->found_damage = true;
}

// Returns where the first range starts.
static uint64_t add_ranges(Ranges *ranges, Dwarf_Die *entry, size_t item) {
    size_t first = ranges->count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        ranges_add(ranges, start, end, item);
    return first < ranges->count ? ranges->items[first].start : 0;
}

// The index in .debug_aranges is optional, so the units are asked for their own ranges.
static void find_units(Lines *lines) {
    Dwarf_CU *handle = NULL;
    Unit unit = {0};
    uint8_t type;
    int status;
    while (!(status = dwarf_get_units(lines->info.dwarf, handle, &handle, NULL, &type, &unit.entry,
                                      NULL))) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        add_ranges(&lines->unit_ranges, &unit.entry, lines->units.count);
        VECTOR_PUSH(lines->units, unit);
    }
    if (status < 0)
        report_damage(lines);
    ranges_sort(&lines->unit_ranges);
}

Lines *lines_open(const Object *object) {
    Lines *lines = allocate_zeroed(1, sizeof *lines);
    lines->object = object;
    lines->paths.record_size = sizeof(Interned);
    debug_info_open(&lines->info, object);
    if (lines->info.dwarf)
        find_units(lines);
    // Stripping keeps the numbers of the sections, so a separate file's symbols fit the program.
    bool is_stripped = !object->symbols;
    lines->symbols = code_symbols_of(
        is_stripped && lines->info.separate.path ? &lines->info.separate.object : object);
    return lines;
}

void lines_ignore_dynamic_symbols(Lines *lines) {
    if (!lines->object->symbols && !lines->info.separate.path)
        lines->symbols.count = 0;
}

void lines_start_in_own_file(Lines *lines) {
    lines->starts_in_own_file = true;
}

void lines_close(Lines *lines) {
    for (size_t i = 0; i < lines->units.count; i++) {
        VECTOR_FREE(lines->units.items[i].functions);
        VECTOR_FREE(lines->units.items[i].rows_in_first_file);
    }
    arena_release(&lines->paths.arena);
    free(lines->paths.slots);
    VECTOR_FREE(lines->symbols);
    VECTOR_FREE(lines->units);
    VECTOR_FREE(lines->unit_ranges);
    VECTOR_FREE(lines->functions);
    VECTOR_FREE(lines->variables);
    VECTOR_FREE(lines->variable_ranges);
    VECTOR_FREE(lines->frames);
    debug_info_close(&lines->info);
    free(lines);
}

// Only a variable at a fixed address, or a fixed offset in each thread's storage, has a symbol.
static void index_variable(Lines *lines, Dwarf_Die *entry) {
    Dwarf_Attribute location;
    Dwarf_Op *steps;
    size_t count;
    if (!dwarf_attr(entry, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0)
        return;
    bool is_per_thread = count == 2 && (steps[1].atom == DW_OP_form_tls_address ||
                                        steps[1].atom == DW_OP_GNU_push_tls_address);
    if (!is_per_thread && (count != 1 || steps->atom != DW_OP_addr))
        return;
    uint64_t address = steps->number;
    ranges_add(&lines->variable_ranges, address, address + 1, lines->variables.count);
    VECTOR_PUSH(lines->variables, *entry);
}

static void index_children(Lines *lines, Unit *unit, Dwarf_Die *parent, size_t holder, int depth) {
    Dwarf_Die entry;
    int status = depth < DEEPEST_NESTING ? dwarf_child(parent, &entry) : -1;
    for (; status == 0; status = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        size_t inner_holder = holder;
        if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
            inner_holder = lines->functions.count;
            uint64_t start = add_ranges(&unit->functions, &entry, inner_holder);
            size_t caller = tag == DW_TAG_inlined_subroutine ? holder : NO_CALLER;
            VECTOR_PUSH(lines->functions, (Function){entry, caller, start, NULL});
        } else if (tag == DW_TAG_variable && lines->wants_variables) {
            index_variable(lines, &entry);
        }
        index_children(lines, unit, &entry, inner_holder, depth + 1);
    }
    if (status < 0)
        report_damage(lines);
}

static Unit *indexed_unit(Lines *lines, size_t number) {
    Unit *unit = &lines->units.items[number];
    if (!unit->is_indexed) {
        unit->is_indexed = true;
        unit->functions.count = 0;
        index_children(lines, unit, &unit->entry, NO_CALLER, 0);
        ranges_sort(&unit->functions);
    }
    return unit;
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

static const char *whole_path(Lines *lines, Unit *unit, const char *file) {
    if (!file || file[0] == '/')
        return file;
    const char *folder = string_attribute(&unit->entry, DW_AT_comp_dir);
    Dwarf_Half version = 0;
    dwarf_cu_info(unit->entry.cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    // Before DWARF 5, libdw has already put the folder before a file that names none of its own.
    if (!folder || (version < 5 && starts_with(file, folder) && file[strlen(folder)] == '/'))
        return file;
    char *path = format_string("%s/%s", folder, file);
    const Interned *kept = intern(&lines->paths, text_of(path));
    free(path);
    return kept->text;
}

// The file that an attribute names by its number in the line table of the attribute's own unit.
static const char *file_attribute(Lines *lines, Unit *unit, Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Die owner;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number) != 0 ||
        !dwarf_cu_die(attribute.cu, &owner, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&owner, &files, NULL) != 0)
        return NULL;
    return whole_path(lines, unit, dwarf_filesrc(files, number, NULL, NULL));
}

static const char *linkage_name(Dwarf_Die *entry) {
    const char *name = string_attribute(entry, DW_AT_linkage_name);
    return name ? name : string_attribute(entry, DW_AT_MIPS_linkage_name);
}

static bool mangles_names(Unit *unit) {
    switch (dwarf_srclang(&unit->entry)) {
    case DW_LANG_C89:
    case DW_LANG_C:
    case DW_LANG_C99:
    case DW_LANG_C11:
    case DW_LANG_Mips_Assembler: return false;
    default: return true;
    }
}

static const char *function_name(Function *function) {
    const char *name = function->name ? function->name : linkage_name(&function->entry);
    return name ? name : string_attribute(&function->entry, DW_AT_name);
}

// A static C++ function has no linkage name, and only its symbol says what it takes. GNU's tools
// answer with the last symbol before the address the first time that they meet such a function, and
// keep that name only if it starts where the function does. Scripts compare us with them.
static const char *innermost_name(Unit *unit, Function *function, const Query *query) {
    const CodeSymbol *symbol = query->symbol;
    if (function->name)
        return function->name;
    function->name = function_name(function);
    if (!symbol || linkage_name(&function->entry) || !mangles_names(unit))
        return function->name;
    if (symbol->address + query->shift == function->start)
        function->name = symbol->name;
    return symbol->name;
}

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

static size_t row_file(Dwarf_Lines *rows, size_t index, Dwarf_Files **files) {
    size_t number = 0;
    dwarf_line_file(dwarf_onesrcline(rows, index), files, &number);
    return number;
}

// Whether a DWARF 5 row is still in file 1, where its run of code started.
static bool precedes_any_file(Unit *unit, Dwarf_Lines *rows, size_t index) {
    Dwarf_Files *files;
    size_t count = 0;
    Dwarf_Half version = 0;
    dwarf_cu_info(unit->entry.cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    if (!unit->rows_in_first_file.count && dwarf_getsrclines(&unit->entry, &rows, &count) == 0) {
        for (size_t i = 0; i < count; i++) {
            bool has_named_none =
                !i || ends_sequence(rows, i - 1) || VECTOR_LAST(unit->rows_in_first_file);
            VECTOR_PUSH(unit->rows_in_first_file, has_named_none && row_file(rows, i, &files) == 1);
        }
    }
    return version >= 5 && unit->rows_in_first_file.items[index];
}

static const char *file_of_row(const Lines *lines, Unit *unit, Dwarf_Lines *rows, size_t index) {
    Dwarf_Files *files = NULL;
    size_t number = row_file(rows, index, &files);
    if (lines->starts_in_own_file && precedes_any_file(unit, rows, index))
        number = 0;
    return dwarf_filesrc(files, number, NULL, NULL);
}

// The last row at or before the address, or NULL if that ends a run of code. libdw sorts the end of
// a run before the other rows at its address. Within the unit's code, those begin the next run; in
// padding, they belong to the run that ended.
static Dwarf_Line *find_row(Lines *lines, Unit *unit, const Query *query, const char **file) {
    Dwarf_Lines *rows;
    size_t low = 0, high = 0;
    if (dwarf_hasattr(&unit->entry, DW_AT_stmt_list) &&
        dwarf_getsrclines(&unit->entry, &rows, &high) != 0) {
        report_damage(lines);
        return NULL;
    }
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (row_address(rows, middle) <= query->address)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low--)
        return NULL;
    size_t first = low;
    while (query->is_padding && first && row_address(rows, first - 1) == row_address(rows, low))
        first--;
    if (ends_sequence(rows, first))
        return NULL;
    *file = file_of_row(lines, unit, rows, low);
    return dwarf_onesrcline(rows, low);
}

static void find_frames(Lines *lines, Unit *unit, const Query *query) {
    SourceFrame frame = {0};
    Dwarf_Line *row = find_row(lines, unit, query, &frame.file);
    int line;
    if (row && dwarf_lineno(row, &line) == 0) {
        frame.file = whole_path(lines, unit, frame.file);
        frame.line = line;
        dwarf_linediscriminator(row, &frame.discriminator);
    }
    const Range *range = ranges_next(&unit->functions, query->address, NULL);
    if (!range && frame.file)
        VECTOR_PUSH(lines->frames, frame);
    for (size_t number = range ? range->item : NO_CALLER; number != NO_CALLER;) {
        Function *function = &lines->functions.items[number];
        frame.function =
            number == range->item ? innermost_name(unit, function, query) : function_name(function);
        VECTOR_PUSH(lines->frames, frame);
        number = function->caller;
        if (number != NO_CALLER) {
            frame.file = file_attribute(lines, unit, &function->entry, DW_AT_call_file);
            frame.line = number_attribute(&function->entry, DW_AT_call_line);
        }
    }
}

// The compiler adds to a name, as in count.0 and main.cold, so the symbol need only contain it.
static SourceFrame declaration_of(Lines *lines, Dwarf_Die *entry, const char *symbol_name) {
    const char *name = linkage_name(entry);
    if (!name)
        name = string_attribute(entry, DW_AT_name);
    Unit unit;
    if (!name || (symbol_name && !strstr(symbol_name, name)) ||
        !dwarf_diecu(entry, &unit.entry, NULL, NULL))
        return (SourceFrame){0};
    return (SourceFrame){.file = file_attribute(lines, &unit, entry, DW_AT_decl_file),
                         .line = number_attribute(entry, DW_AT_decl_line)};
}

// Units do not say which data they cover, so all of them must be read.
static void index_variables(Lines *lines) {
    lines->wants_variables = true;
    for (size_t i = 0; i < lines->units.count; i++) {
        lines->units.items[i].is_indexed = false;
        indexed_unit(lines, i);
    }
    ranges_sort(&lines->variable_ranges);
}

SourceFrame lines_find_declaration(Lines *lines, const Section *section, uint64_t address,
                                   const char *symbol_name) {
    if (!lines->wants_variables)
        index_variables(lines);
    address += lines->info.shifts[section - lines->object->sections];
    SourceFrame found = {0};
    for (const Range *at = NULL;
         !found.file && (at = ranges_next(&lines->variable_ranges, address, at));)
        found = declaration_of(lines, &lines->variables.items[at->item], symbol_name);
    const Range *unit = ranges_next(&lines->unit_ranges, address, NULL);
    for (const Range *at = NULL;
         unit && !found.file &&
         (at = ranges_next(&lines->units.items[unit->item].functions, address, at));)
        found = declaration_of(lines, &lines->functions.items[at->item].entry, symbol_name);
    return found;
}

static void find_code(Lines *lines, Query query) {
    const Range *range = NULL;
    uint64_t probe = query.is_padding ? query.symbol->address + query.shift : query.address;
    while (!lines->frames.count && (range = ranges_next(&lines->unit_ranges, probe, range)))
        find_frames(lines, indexed_unit(lines, range->item), &query);
}

SourceFrames lines_find(Lines *lines, const Section *section, uint64_t address) {
    size_t section_index = section - lines->object->sections;
    const CodeSymbol *symbol = code_symbol_before(&lines->symbols, section_index, address);
    uint64_t flags = section->header.sh_flags, shift = lines->info.shifts[section_index];
    lines->frames.count = 0;
    if (flags & SHF_EXECINSTR) {
        find_code(lines, (Query){address + shift, shift, symbol, .is_padding = false});
        // A unit may leave the padding after a function out of its ranges, but not out of its
        // lines.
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
