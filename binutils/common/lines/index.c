#include "binutils/common/lines/index.h"

#include <dwarf.h>

enum { DEEPEST_NESTING = 1000 };

void report_damage(DebugIndex *index) {
    if (!index->found_damage)
        object_error(index->object, "the debugging information is damaged: %s", dwarf_errmsg(-1));
    index->found_damage = true;
}

// Returns where the first range starts.
static uint64_t add_ranges(Ranges *ranges, Dwarf_Die *entry, size_t item) {
    size_t first = ranges->count;
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        ranges_add(ranges, start, end, item);
    return first < ranges->count ? ranges->items[first].start : 0;
}

static void find_units(DebugIndex *index, Dwarf *dwarf) {
    Dwarf_CU *handle = NULL;
    Unit unit = {0};
    uint8_t type;
    int status;
    while (!(status = dwarf_get_units(dwarf, handle, &handle, NULL, &type, &unit.entry, NULL))) {
        if (type != DW_UT_compile && type != DW_UT_skeleton)
            continue;
        add_ranges(&index->unit_ranges, &unit.entry, index->units.count);
        VECTOR_PUSH(index->units, unit);
    }
    if (status < 0)
        report_damage(index);
    ranges_sort(&index->unit_ranges);
}

void index_open(DebugIndex *index, const Object *object, Dwarf *dwarf) {
    *index = (DebugIndex){.object = object};
    if (dwarf)
        find_units(index, dwarf);
}

void index_close(DebugIndex *index) {
    for (size_t i = 0; i < index->units.count; i++) {
        VECTOR_FREE(index->units.items[i].functions);
        VECTOR_FREE(index->units.items[i].rows_in_first_file);
    }
    VECTOR_FREE(index->units);
    VECTOR_FREE(index->unit_ranges);
    VECTOR_FREE(index->functions);
    VECTOR_FREE(index->variables);
    VECTOR_FREE(index->variable_ranges);
}

// Only a variable at a fixed address, or a fixed offset in each thread's storage, has a symbol.
static void index_variable(DebugIndex *index, Dwarf_Die *entry) {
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
    ranges_add(&index->variable_ranges, address, address + 1, index->variables.count);
    VECTOR_PUSH(index->variables, *entry);
}

static void index_children(DebugIndex *index, Unit *unit, Dwarf_Die *parent, size_t holder,
                           int depth) {
    Dwarf_Die entry;
    int status = dwarf_child(parent, &entry);
    if (status == 0 && depth == DEEPEST_NESTING) {
        if (!index->found_damage)
            object_error(index->object, "the debugging information nests more than %d deep",
                         DEEPEST_NESTING);
        index->found_damage = true;
        return;
    }
    for (; status == 0; status = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        size_t inner_holder = holder;
        if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
            inner_holder = index->functions.count;
            uint64_t start = add_ranges(&unit->functions, &entry, inner_holder);
            size_t caller = tag == DW_TAG_inlined_subroutine ? holder : NO_CALLER;
            VECTOR_PUSH(index->functions, (Function){entry, caller, start, NULL});
        } else if (tag == DW_TAG_variable && index->has_variables) {
            index_variable(index, &entry);
        }
        index_children(index, unit, &entry, inner_holder, depth + 1);
    }
    if (status < 0)
        report_damage(index);
}

Unit *indexed_unit(DebugIndex *index, size_t number) {
    Unit *unit = &index->units.items[number];
    if (!unit->is_indexed) {
        unit->is_indexed = true;
        unit->functions.count = 0;
        index_children(index, unit, &unit->entry, NO_CALLER, 0);
        ranges_sort(&unit->functions);
    }
    return unit;
}

// Units do not say which data they cover, so all of them must be read.
void index_variables(DebugIndex *index) {
    if (index->has_variables)
        return;
    index->has_variables = true;
    for (size_t i = 0; i < index->units.count; i++) {
        index->units.items[i].is_indexed = false;
        indexed_unit(index, i);
    }
    ranges_sort(&index->variable_ranges);
}
