// Finding the functions, inlined calls and variables of one unit.
//
// Entries have no lengths, so the only way to the next is through every value of this one. libdw
// takes that walk again for each attribute that it is asked for, and again for each sibling. Here
// it is taken once. Most entries describe types, and most of those have values of fixed sizes,
// which their abbreviation can add up in advance.
#include "binutils/common/lines/index.h"

#include "binutils/common/dwarf/lists.h"
#include "binutils/common/dwarf/values.h"

#define DROPPED (SIZE_MAX - 1) // in place of a function, for one that the linker left out

typedef enum Role { ROLE_UNKNOWN, ROLE_NONE, ROLE_FUNCTION, ROLE_VARIABLE } Role;

// What is the same for all the entries of one abbreviation.
typedef struct Shape {
    Role role;
    size_t size; // of their values; or VARYING_SIZE
} Shape;

typedef struct Scan {
    DebugIndex *index;
    IndexedUnit *indexed;
    const Unit *unit;
    Reader reader;
} Scan;

// The attributes that say where a function's code is. One that is absent has the form 0.
typedef struct Extent {
    uint64_t low, high, list;
    uint64_t low_form, high_form, list_form;
} Extent;

static Shape shape_of(const Scan *scan, const Abbreviation *abbreviation) {
    size_t size = 0;
    bool has_code = false, has_location = false, is_abstract = false;
    for (size_t i = 0; i < abbreviation->spec_count; i++) {
        const AttributeSpec *spec = spec_at(scan->unit, abbreviation, i);
        size_t own = form_size(sizes_of(scan->unit), spec->form);
        size = size == VARYING_SIZE || own == VARYING_SIZE ? VARYING_SIZE : size + own;
        has_code |= spec->attribute == DW_AT_low_pc || spec->attribute == DW_AT_ranges;
        has_location |= spec->attribute == DW_AT_location && is_block_form(spec->form);
        is_abstract |= spec->attribute == DW_AT_declaration || spec->attribute == DW_AT_inline;
    }
    uint64_t tag = abbreviation->tag;
    if (tag == DW_TAG_inlined_subroutine ||
        (tag == DW_TAG_subprogram && (has_code || !is_abstract)))
        return (Shape){ROLE_FUNCTION, size};
    bool is_wanted = tag == DW_TAG_variable && has_location && scan->index->has_variables;
    return (Shape){is_wanted ? ROLE_VARIABLE : ROLE_NONE, size};
}

static void skip_values(Scan *scan, const Abbreviation *abbreviation, Shape shape) {
    if (shape.size != VARYING_SIZE) {
        skip_bytes(&scan->reader, shape.size);
        return;
    }
    for (size_t i = 0; i < abbreviation->spec_count; i++)
        read_form(sizes_of(scan->unit), &scan->reader, spec_at(scan->unit, abbreviation, i)->form);
}

// An entry with no name of its own, as an inlined call is, takes that of its origin.
static Extent read_function(Scan *scan, const Abbreviation *abbreviation, Function *function) {
    const Unit *unit = scan->unit;
    Extent extent = {0};
    uint64_t origin = function->offset;
    bool is_named = false;
    for (size_t i = 0; i < abbreviation->spec_count; i++) {
        const AttributeSpec *spec = spec_at(unit, abbreviation, i);
        FormValue value = read_value(unit, &scan->reader, spec);
        switch (spec->attribute) {
        case DW_AT_low_pc:
            extent.low = value_resolved(unit, &value);
            extent.low_form = value.form;
            break;
        case DW_AT_high_pc:
            extent.high = value_resolved(unit, &value);
            extent.high_form = value.form;
            break;
        case DW_AT_ranges:
            extent.list = value_resolved(unit, &value);
            extent.list_form = value.form;
            break;
        case DW_AT_call_file: function->call_file = value.number; break;
        case DW_AT_call_line: function->call_line = value.number; break;
        case DW_AT_abstract_origin:
            if (is_local_reference_form(value.form) && value.number < unit->length)
                origin = unit->offset + value.number;
            break;
        case DW_AT_name:
        case DW_AT_linkage_name:
        case DW_AT_MIPS_linkage_name: is_named = true; break;
        }
    }
    function->name_offset = is_named ? function->offset : origin;
    return extent;
}

// An inlined call is dropped only together with its caller.
static void add_range(Scan *scan, uint64_t start, uint64_t end, bool is_inlined) {
    if (is_inlined || !was_dropped(scan->index, start, end))
        ranges_add(&scan->indexed->functions, start, end, scan->index->functions.count);
}

// Returns whether there were any, dropped or not.
static bool add_ranges(Scan *scan, Extent extent, bool is_inlined) {
    if (extent.low_form && extent.high_form) {
        bool is_address =
            extent.high_form == DW_FORM_addr || is_address_index_form(extent.high_form);
        add_range(scan, extent.low, is_address ? extent.high : extent.low + extent.high,
                  is_inlined);
        return true;
    }
    if (!extent.list_form)
        return false;
    const Unit *unit = scan->unit;
    Reader lists = named_reader(&scan->index->file, unit->version < 5 ? "ranges" : "rnglists");
    List list = {reader_at(lists, extent.list), unit, unit->base_address, LIST_OF_RANGES};
    bool has_any = false;
    for (Item item; (item = read_item(&list)).kind != ITEM_END;) {
        if (item.kind == ITEM_RANGE)
            add_range(scan, item.start, item.end, is_inlined);
        has_any |= item.kind == ITEM_RANGE;
    }
    return has_any;
}

// Returns the function's number, or DROPPED.
static size_t add_function(Scan *scan, const Abbreviation *abbreviation, uint64_t offset,
                           size_t holder) {
    bool is_inlined = abbreviation->tag == DW_TAG_inlined_subroutine;
    Function function = {.offset = offset, .caller = is_inlined ? holder : NO_CALLER};
    const Ranges *ranges = &scan->indexed->functions;
    size_t first = ranges->count;
    bool had_code = add_ranges(scan, read_function(scan, abbreviation, &function), is_inlined);
    if (first < ranges->count)
        function.start = ranges->items[first].start;
    else if (had_code && !is_inlined)
        return DROPPED;
    VECTOR_PUSH(scan->index->functions, function);
    return scan->index->functions.count - 1;
}

// An entry's children follow it, and a 0 follows them. `holders` has an item for each list of
// children that is open: the function that they lie in.
static void scan_entries(Scan *scan, Shape *shapes) {
    VECTOR(size_t) holders = {0};
    size_t holder = NO_CALLER;
    do {
        uint64_t offset = reader_offset(&scan->reader);
        const Abbreviation *abbreviation = read_abbreviation(scan->unit, &scan->reader);
        if (!abbreviation) {
            holder = holders.count ? VECTOR_POP(holders) : NO_CALLER;
            continue;
        }
        Shape *shape = &shapes[abbreviation - scan->unit->abbreviations.list.items];
        if (shape->role == ROLE_UNKNOWN)
            *shape = shape_of(scan, abbreviation);
        size_t inner_holder = holder;
        if (shape->role == ROLE_FUNCTION && holder != DROPPED)
            inner_holder = add_function(scan, abbreviation, offset, holder);
        else
            skip_values(scan, abbreviation, *shape);
        if (shape->role == ROLE_VARIABLE && holder != DROPPED)
            index_variable(scan->index, offset);
        if (abbreviation->has_children) {
            VECTOR_PUSH(holders, holder);
            holder = inner_holder;
        }
    } while (holders.count && has_more(&scan->reader));
    VECTOR_FREE(holders);
}

void scan_unit(DebugIndex *index, IndexedUnit *indexed) {
    Unit *unit = &index->last_scanned;
    uint64_t offset = dwarf_dieoffset(&indexed->entry) - dwarf_cuoffset(&indexed->entry);
    index->file.input.is_damaged = false;
    Reader units = reader_at(index->entries, offset);
    if (unit_next(unit, &units, false) && has_more(&unit->entries)) {
        Scan scan = {index, indexed, unit, unit->entries};
        Shape *shapes = allocate_zeroed(unit->abbreviations.list.count, sizeof *shapes);
        scan_entries(&scan, shapes);
        free(shapes);
    }
    if (index->file.input.is_damaged)
        report_damage(index, "the entries of a unit cannot be read");
}
