#include "binutils/common/dwarf/lists.h"

#include "binutils/common/dwarf/values.h"

static int compare_references(const void *left, const void *right) {
    const Reference *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static bool refers_to_list(const Unit *unit, ListKind kind, uint64_t attribute, uint64_t form) {
    if (kind == LIST_OF_RANGES)
        return attribute == DW_AT_ranges;
    return attribute != DW_AT_loclists_base && is_location_list(unit, attribute, form);
}

static void collect_from_unit(References *references, const Unit *unit, ListKind kind) {
    Reader reader = unit->entries;
    Reference reference = {.unit = *unit};
    while (has_more(&reader)) {
        const Abbreviation *entry = read_abbreviation(unit, &reader);
        if (entry && entry->tag == DW_TAG_subprogram)
            reference.has_frame_base = false;
        for (size_t i = 0; entry && i < entry->spec_count; i++) {
            uint64_t attribute = spec_at(unit, entry, i)->attribute;
            FormValue value = read_value(unit, &reader, spec_at(unit, entry, i));
            reference.has_frame_base |= attribute == DW_AT_frame_base;
            if (attribute == DW_AT_GNU_locviews && kind == LIST_OF_LOCATIONS && references->count) {
                VECTOR_LAST(*references).views_offset = value.number;
            } else if (refers_to_list(unit, kind, attribute, value.form)) {
                reference.offset = value_resolved(unit, &value);
                reference.views_offset = NO_VIEWS;
                VECTOR_PUSH(*references, reference);
            }
        }
    }
}

References collect_references(DwarfFile *file, ListKind kind, bool is_version_5) {
    References references = {0};
    Reader units = named_reader(file, "info");
    for (Unit unit = {0}; unit_next(&unit, &units, false);)
        if ((unit.version >= 5) == is_version_5)
            collect_from_unit(&references, &unit, kind);
    VECTOR_SORT(references, compare_references);
    return references;
}

static uint64_t read_indexed_address(List *list) {
    FormValue index = {
        .form = DW_FORM_addrx, .number = read_uleb(&list->reader), .block = list->reader};
    return value_resolved(list->unit, &index);
}

static Item read_old_item(List *list, Item item) {
    unsigned size = list->unit->address_size;
    item.start = read_fixed(&list->reader, size);
    item.end = read_fixed(&list->reader, size);
    if (!item.start && !item.end) {
        item.kind = ITEM_END;
    } else if (item.start == UINT64_MAX >> (64 - 8 * size)) {
        item.kind = ITEM_BASE;
        list->base = item.end;
    } else {
        item.start += list->base;
        item.end += list->base;
    }
    return item;
}

// GNU's form for the locations in a .dwo file of version 4, as gcc and mini write it.
static Item read_old_split_item(List *list, Item item) {
    unsigned code = read_fixed(&list->reader, 1);
    if (code == DW_LLE_startx_length) {
        item.start = read_indexed_address(list);
        item.end = item.start + read_fixed(&list->reader, 4);
    } else {
        item.kind = ITEM_END;
        if (code != DW_LLE_end_of_list)
            reader_fail(&list->reader);
    }
    return item;
}

Item read_item(List *list) {
    Reader *reader = &list->reader;
    unsigned size = list->unit->address_size;
    Item item = {.kind = ITEM_RANGE, .offset = reader_offset(reader)};
    if (list->unit->version < 5)
        return file_of(reader)->is_split ? read_old_split_item(list, item)
                                         : read_old_item(list, item);
    unsigned code = read_fixed(reader, 1);
    // The two kinds of list have the same codes, but that ranges lack one in the middle.
    code += list->kind == LIST_OF_RANGES && code >= DW_LLE_default_location;
    switch (code) {
    case DW_LLE_base_addressx:
        item.kind = ITEM_INDEXED_BASE;
        item.start = read_uleb(&(Reader){reader->input, reader->start, reader->at, reader->end});
        list->base = item.end = read_indexed_address(list);
        break;
    case DW_LLE_base_address:
        item.kind = ITEM_BASE;
        list->base = item.end = read_fixed(reader, size);
        break;
    case DW_LLE_offset_pair:
        item.start = list->base + read_uleb(reader);
        item.end = list->base + read_uleb(reader);
        break;
    case DW_LLE_startx_endx:
    case DW_LLE_startx_length:
        item.start = read_indexed_address(list);
        item.end = code == DW_LLE_startx_endx ? read_indexed_address(list)
                                              : item.start + read_uleb(reader);
        break;
    case DW_LLE_start_end:
    case DW_LLE_start_length:
        item.start = read_fixed(reader, size);
        item.end =
            code == DW_LLE_start_end ? read_fixed(reader, size) : item.start + read_uleb(reader);
        break;
    case DW_LLE_default_location: break;
    case DW_LLE_end_of_list: item.kind = ITEM_END; break;
    default: reader_fail(reader); break;
    }
    item.kind = reader->input->is_damaged ? ITEM_END : item.kind;
    return item;
}
