// Which function, blocks and inlined calls hold an address, and where a variable is while the code
// is there. Both are told by lists of ranges of addresses.
#include "lib/runtime/checks/report/debug.h"

typedef struct RangeList {
    const Unit *unit;
    Reader reader;
    bool has_expressions; // one after each range, as a list of locations has
    uint64_t base, low, high;
} RangeList;

static RangeList open_list(Unit *unit, uint64_t offset, bool has_expressions) {
    SectionId id = unit->sizes.version >= 5
                       ? (has_expressions ? SECTION_LOCATIONS : SECTION_RANGES)
                       : (has_expressions ? SECTION_OLD_LOCATIONS : SECTION_OLD_RANGES);
    Reader reader = reader_at(reader_over(&unit->input, unit->module->sections[id]), offset);
    return (RangeList){unit, reader, has_expressions, .base = unit->base_address};
}

static uint64_t next_address(RangeList *list) {
    return read_fixed(&list->reader, list->unit->sizes.address_size);
}

// Before DWARF 5 every item is two addresses. All ones in the first make the second the base.
static bool next_old_range(RangeList *list) {
    uint64_t low = next_address(list), high = next_address(list);
    if (low == UINTPTR_MAX) {
        list->base = high;
        return next_old_range(list);
    }
    list->low = list->base + low;
    list->high = list->base + high;
    return low || high;
}

static bool next_range(RangeList *list) {
    if (list->unit->sizes.version < 5)
        return next_old_range(list);
    uint64_t kind = read_fixed(&list->reader, 1);
    if (list->has_expressions && kind > DW_LLE_offset_pair) // the same kinds, after one more
        kind = kind == DW_LLE_default_location ? DW_RLE_end_of_list : kind - 1;
    switch (kind) {
    case DW_RLE_base_address: list->base = next_address(list); return next_range(list);
    case DW_RLE_offset_pair:
        list->low = list->base + read_uleb(&list->reader);
        list->high = list->base + read_uleb(&list->reader);
        return true;
    case DW_RLE_start_end:
    case DW_RLE_start_length:
        list->low = next_address(list);
        list->high =
            kind == DW_RLE_start_end ? next_address(list) : list->low + read_uleb(&list->reader);
        return true;
    default: return false;
    }
}

// The linker leaves what it dropped at address 0.
static bool is_within(uint64_t address, uint64_t low, uint64_t high) {
    return low && low <= address && address < high;
}

static bool holds_address(const DebugEntry *scope, uint64_t address) {
    FormValue ranges = attribute_of(scope, DW_AT_ranges);
    if (ranges.form == DW_FORM_sec_offset) {
        for (RangeList list = open_list(scope->unit, ranges.number, false); next_range(&list);)
            if (is_within(address, list.low, list.high))
                return true;
        return false;
    }
    uint64_t low = number_of(scope, DW_AT_low_pc);
    FormValue high = attribute_of(scope, DW_AT_high_pc);
    return is_within(address, low, high.form == DW_FORM_addr ? high.number : low + high.number);
}

static bool is_scope(const DebugEntry *entry) {
    return entry->tag == DW_TAG_subprogram || entry->tag == DW_TAG_lexical_block ||
           entry->tag == DW_TAG_inlined_subroutine;
}

// If they are too deep to keep, none is given, since the outer ones alone would mislead.
void find_scopes(Scopes *scopes, Unit *unit, uint64_t address) {
    DebugEntry root = root_entry(unit);
    scopes->count = 0;
    for (DebugEntry entry = first_child(&root); entry.tag;) {
        if (!is_scope(&entry) || !holds_address(&entry, address)) {
            entry = next_sibling(&entry);
        } else if (scopes->count < DEEPEST_SCOPE) {
            scopes->items[scopes->count++] = entry;
            entry = first_child(&entry);
        } else {
            scopes->count = 0;
            return;
        }
    }
}

Reader location_of(const DebugEntry *variable, uint64_t address) {
    Unit *unit = variable->unit;
    FormValue location = attribute_of(variable, DW_AT_location);
    if (is_block_form(location.form))
        return location.block;
    if (location.form == DW_FORM_sec_offset) {
        for (RangeList list = open_list(unit, location.number, true); next_range(&list);) {
            Reader *reader = &list.reader;
            uint64_t size = unit->sizes.version >= 5 ? read_uleb(reader) : read_fixed(reader, 2);
            Reader expression = read_part(reader, size);
            if (is_within(address, list.low, list.high))
                return expression;
        }
    }
    return (Reader){.input = &unit->input};
}
