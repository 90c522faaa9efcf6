// The reports of location lists and range lists. Both give stretches of addresses: where a variable
// is kept, or where a scope's code lies. Before DWARF 5 such a section has no headers, so the lists
// in it are found through the attributes that refer to them.
#include "binutils/common/dwarf/sections.h"
#include "binutils/common/dwarf/units.h"

#define NO_VIEWS UINT64_MAX

typedef struct Reference {
    uint64_t offset, views_offset; // gcc numbers the states at one address, as "views"
    Unit unit;                     // without its abbreviations
    bool has_frame_base;
} Reference;

typedef VECTOR(Reference) References;

typedef enum ItemKind { ITEM_END, ITEM_BASE, ITEM_INDEXED_BASE, ITEM_RANGE } ItemKind;

typedef struct Item {
    ItemKind kind;
    uint64_t offset;
    uint64_t start, end; // of an indexed base, the index and the address
} Item;

typedef struct List {
    Reader reader;
    const Unit *unit;
    uint64_t base;
    bool is_ranges;
} List;

static int compare_references(const void *left, const void *right) {
    const Reference *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void collect_from_unit(References *references, const Unit *unit, bool is_ranges) {
    Reader reader = unit->entries;
    Reference reference = {.unit = *unit};
    while (has_more(&reader)) {
        const Abbreviation *entry = read_abbreviation(unit, &reader);
        if (entry && entry->tag == DW_TAG_subprogram)
            reference.has_frame_base = false;
        for (size_t i = 0; entry && i < entry->spec_count; i++) {
            uint64_t attribute = spec_at(unit, entry, i)->attribute;
            Value value = read_value(unit, &reader, spec_at(unit, entry, i));
            reference.has_frame_base |= attribute == DW_AT_frame_base;
            if (attribute == DW_AT_GNU_locviews && !is_ranges && references->count) {
                VECTOR_LAST(*references).views_offset = value.number;
            } else if (is_ranges ? attribute == DW_AT_ranges
                                 : attribute != DW_AT_loclists_base &&
                                       is_location_list(unit, attribute, value.form)) {
                reference.offset = value_resolved(unit, &value);
                reference.views_offset = NO_VIEWS;
                VECTOR_PUSH(*references, reference);
            }
        }
    }
}

static References collect_references(DwarfFile *file, bool is_ranges, bool is_version_5) {
    References references = {0};
    Reader units = named_reader(file, "info");
    for (Unit unit = {0}; unit_next(&unit, &units, false);)
        if ((unit.version >= 5) == is_version_5)
            collect_from_unit(&references, &unit, is_ranges);
    VECTOR_SORT(references, compare_references);
    return references;
}

static uint64_t read_indexed_address(List *list) {
    Value index = {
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

static Item read_item(List *list) {
    Reader *reader = &list->reader;
    unsigned size = list->unit->address_size;
    Item item = {.kind = ITEM_RANGE, .offset = reader_offset(reader)};
    if (list->unit->version < 5)
        return read_old_item(list, item);
    unsigned code = read_fixed(reader, 1);
    // The two kinds of list have the same codes, but that ranges lack one in the middle.
    code += list->is_ranges && code >= DW_LLE_default_location;
    switch (code) {
    case DW_LLE_base_addressx:
        item.kind = ITEM_INDEXED_BASE;
        item.start = read_uleb(&(Reader){reader->file, reader->start, reader->at, reader->end});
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
    item.kind = reader->file->is_damaged ? ITEM_END : item.kind;
    return item;
}

static void put_bounds(const List *list, Item item) {
    put_dwarf_address(list->reader.file->out, item.start, list->unit->address_size);
    put_dwarf_address(list->reader.file->out, item.end, list->unit->address_size);
}

static const char *oddity(Item item, int view_order) {
    int order = item.start == item.end ? view_order : item.start > item.end ? 1 : -1;
    return order < 0 ? "" : order ? " (start > end)" : " (start == end)";
}

// Prints the start of an item's line. True if the line is done, as it is for all but a range.
static bool print_unless_range(const List *list, Item item) {
    Buffer *out = list->reader.file->out;
    unsigned size = list->unit->address_size;
    put_string(out, "    ");
    put_dwarf_address(out, item.offset, 4);
    if (item.kind == ITEM_END) {
        put_string(out, "<End of list>\n");
    } else if (item.kind != ITEM_RANGE) {
        if (item.kind == ITEM_INDEXED_BASE || list->unit->version < 5)
            put_dwarf_address(out, item.start, size);
        if (item.kind == ITEM_INDEXED_BASE)
            put_string(out,
                       list->is_ranges ? "(base address index) " : "(index into .debug_addr) ");
        put_dwarf_address(out, item.end, size);
        put_string(out, "(base address)\n");
    }
    return item.kind != ITEM_RANGE;
}

// Returns how the first compares with the second.
static int put_view_pair(Reader *views, unsigned address_size) {
    uint64_t first = read_uleb(views), second = read_uleb(views);
    int digits = 2 * address_size - 1;
    put_format(views->file->out, "v%0*" PRIx64 " v%0*" PRIx64 " ", digits, first, digits, second);
    return (first > second) - (first < second);
}

static void print_view_pairs(Reader views, unsigned address_size) {
    Buffer *out = views.file->out;
    put_char(out, '\n');
    while (has_more(&views)) {
        put_format(out, "    %08" PRIx64 " ", reader_offset(&views));
        put_view_pair(&views, address_size);
        put_string(out, "location view pair\n");
    }
    put_char(out, '\n');
}

// `views` is NULL if the list has none. A list that is reached by index is shown a little
// differently.
static void print_locations(List *list, Reader *views, bool has_frame_base, bool is_indexed) {
    Reader *reader = &list->reader;
    Buffer *out = reader->file->out;
    for (Item item = {.kind = ITEM_RANGE}; item.kind != ITEM_END && !reader->file->is_damaged;) {
        item = read_item(list);
        if (print_unless_range(list, item))
            continue;
        int view_order = 0;
        if (views) {
            uint64_t offset = reader_offset(views);
            view_order = put_view_pair(views, list->unit->address_size);
            put_format(out, "views at %08" PRIx64 " for:\n             ", offset);
        }
        put_bounds(list, item);
        uint64_t length = list->unit->version < 5 ? read_fixed(reader, 2) : read_uleb(reader);
        put_string(out, is_indexed ? "" : "(");
        bool uses_frame_base = put_expression(list->unit, read_part(reader, length));
        put_string(out, is_indexed ? "" : ")");
        put_string(out, uses_frame_base && !has_frame_base ? " [without DW_AT_frame_base]" : "");
        put_string(out, oddity(item, view_order));
        put_char(out, '\n');
    }
}

typedef struct TableHeader {
    Reader body;
    uint64_t offset, length, count;
    unsigned segment_size;
    Unit unit;
} TableHeader;

// The unit is the one that the first list of the table belongs to. `next` steps through them.
static TableHeader read_table_header(Reader *reader, const References *references, size_t *next) {
    TableHeader header = {.offset = reader_offset(reader)};
    while (*next < references->count && references->items[*next].offset < header.offset)
        ++*next;
    if (*next < references->count)
        header.unit = references->items[*next].unit;
    header.body = read_table(reader, &header.unit.offset_size);
    header.length = header.body.end - header.body.at;
    header.unit.version = read_fixed(&header.body, 2);
    header.unit.address_size = read_fixed(&header.body, 1);
    header.segment_size = read_fixed(&header.body, 1);
    header.count = read_fixed(&header.body, 4);
    if (header.unit.version != 5 || !header.unit.address_size || header.unit.address_size > 8)
        reader_fail(reader);
    return header;
}

static void print_table_header(TableHeader *header, const char *offsets_title) {
    Buffer *out = header->body.file->out;
    put_format(out,
               "  Length:          %#" PRIx64 "\n  DWARF version:   %u\n  Address size:    %u\n"
               "  Segment size:    %u\n  Offset entries:  %" PRIu64 "\n",
               header->length, header->unit.version, header->unit.address_size,
               header->segment_size, header->count);
    if (header->count)
        put_format(out, "\n   %s starting at %#" PRIx64 ":\n", offsets_title,
                   reader_offset(&header->body));
    for (uint64_t i = 0; i < header->count && has_more(&header->body); i++)
        put_format(out, "    [%6" PRIu64 "] %#" PRIx64 "\n", i,
                   read_fixed(&header->body, header->unit.offset_size));
}

static void print_indexed_locations(Reader reader, const References *references) {
    Buffer *out = reader.file->out;
    for (size_t next = 0; has_more(&reader);) {
        TableHeader header = read_table_header(&reader, references, &next);
        put_format(out, "Table at Offset %#" PRIx64 "\n", header.offset);
        print_table_header(&header, "Offset Entries");
        List list = {header.body, &header.unit, .is_ranges = false};
        for (size_t i = 0; has_more(&list.reader); i++) {
            put_format(out, "\n   Offset Entry %zu\n", i);
            list.base = 0;
            print_locations(&list, NULL, true, true);
        }
        put_char(out, '\n');
    }
}

static void print_referenced_locations(Reader reader, const References *references) {
    put_string(reader.file->out, "    Offset   Begin            End              Expression\n");
    for (size_t i = 0; i < references->count && !reader.file->is_damaged; i++) {
        const Reference *reference = &references->items[i];
        if (i && reference->offset == reference[-1].offset)
            continue;
        List list = {reader_at(reader, reference->offset), &reference->unit,
                     reference->unit.base_address, .is_ranges = false};
        bool has_views = reference->views_offset <= reference->offset;
        Reader views = reader_at(reader, has_views ? reference->views_offset : 0);
        views = read_part(&views, has_views ? reference->offset - reference->views_offset : 0);
        if (has_more(&views))
            print_view_pairs(views, reference->unit.address_size);
        print_locations(&list, has_views ? &views : NULL, reference->has_frame_base, false);
    }
}

void print_location_lists(Reader reader, const Section *section) {
    bool is_version_5 = strstr(section->name, "lists");
    References references = collect_references(reader.file, false, is_version_5);
    Reader first = reader;
    put_section_heading(reader.file, section);
    if (is_version_5 && read_table_header(&first, &references, &(size_t){0}).count)
        print_indexed_locations(reader, &references);
    else
        print_referenced_locations(reader, &references);
    put_char(reader.file->out, '\n');
    VECTOR_FREE(references);
}

static void print_ranges(List *list) {
    Buffer *out = list->reader.file->out;
    uint64_t start = reader_offset(&list->reader);
    bool is_old = list->unit->version < 5;
    for (Item item = {.kind = ITEM_RANGE};
         item.kind != ITEM_END && !list->reader.file->is_damaged;) {
        item = read_item(list);
        item.offset = is_old ? start : item.offset;
        if (print_unless_range(list, item))
            continue;
        put_dwarf_address(out, item.start, list->unit->address_size);
        put_dwarf_digits(out, item.end, list->unit->address_size);
        put_string(out, is_old ? "" : " ");
        put_string(out, oddity(item, 0));
        put_char(out, '\n');
    }
}

void print_old_range_lists(Reader reader, const Section *section) {
    References references = collect_references(reader.file, true, false);
    put_section_heading(reader.file, section);
    put_string(reader.file->out, "\n    Offset   Begin    End\n");
    for (size_t i = 0; i < references.count && !reader.file->is_damaged; i++) {
        const Reference *reference = &references.items[i];
        if (!i || reference->offset != reference[-1].offset)
            print_ranges(&(List){reader_at(reader, reference->offset), &reference->unit,
                                 reference->unit.base_address, .is_ranges = true});
    }
    put_char(reader.file->out, '\n');
    VECTOR_FREE(references);
}

// Like GNU's readelf, this shows only the first list of a table that has no index.
void print_range_lists(Reader reader, const Section *section) {
    Buffer *out = reader.file->out;
    References references = collect_references(reader.file, true, true);
    put_section_heading(reader.file, section);
    for (size_t next = 0; has_more(&reader);) {
        TableHeader header = read_table_header(&reader, &references, &next);
        uint64_t first = reader_offset(&header.body);
        put_format(out, " Table at Offset: %#" PRIx64 ":\n", header.offset);
        print_table_header(&header, "Offsets");
        List list = {header.body, &header.unit, .is_ranges = true};
        for (uint64_t i = 0; i < MAX(header.count, 1) && has_more(&list.reader); i++) {
            uint64_t offset = reader_offset(&list.reader);
            put_format(out,
                       "\n  Offset: %#" PRIx64 ", Index: %#" PRIx64 "\n    Offset   Begin    End\n",
                       offset, offset - first);
            list.base = 0;
            print_ranges(&list);
        }
        put_string(out, has_more(&reader) ? "\n" : "");
    }
    put_char(out, '\n');
    VECTOR_FREE(references);
}
