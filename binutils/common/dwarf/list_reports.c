// The reports of location lists and range lists, in the forms of DWARF 5 and of earlier versions.
#include "binutils/common/dwarf/expressions.h"
#include "binutils/common/dwarf/lists.h"
#include "binutils/common/dwarf/sections.h"

static void put_bounds(const List *list, Item item) {
    put_dwarf_address(file_of(&list->reader)->out, item.start, list->unit->address_size);
    put_dwarf_address(file_of(&list->reader)->out, item.end, list->unit->address_size);
}

static const char *oddity(Item item, int view_order) {
    if (item.start > item.end || (item.start == item.end && view_order > 0))
        return " (start > end)";
    return item.start == item.end && view_order == 0 ? " (start == end)" : "";
}

// Prints the start of an item's line. True if the line is done, as it is for all but a range.
static bool print_unless_range(const List *list, Item item) {
    Buffer *out = file_of(&list->reader)->out;
    unsigned size = list->unit->address_size;
    put_string(out, "    ");
    put_dwarf_address(out, item.offset, 4);
    if (item.kind == ITEM_END) {
        put_string(out, "<End of list>\n");
    } else if (item.kind != ITEM_RANGE) {
        if (item.kind == ITEM_INDEXED_BASE || list->unit->version < 5)
            put_dwarf_address(out, item.start, size);
        if (item.kind == ITEM_INDEXED_BASE)
            put_string(out, list->kind == LIST_OF_RANGES ? "(base address index) "
                                                         : "(index into .debug_addr) ");
        put_dwarf_address(out, item.end, size);
        put_string(out, "(base address)\n");
    }
    return item.kind != ITEM_RANGE;
}

// Returns how the first compares with the second.
static int put_view_pair(Reader *views, unsigned address_size) {
    uint64_t first = read_uleb(views), second = read_uleb(views);
    int digits = 2 * address_size - 1;
    put_format(file_of(views)->out, "v%0*" PRIx64 " v%0*" PRIx64 " ", digits, first, digits,
               second);
    return (first > second) - (first < second);
}

static void print_view_pairs(Reader views, unsigned address_size) {
    Buffer *out = file_of(&views)->out;
    put_char(out, '\n');
    while (has_more(&views)) {
        put_format(out, "    %08" PRIx64 " ", reader_offset(&views));
        put_view_pair(&views, address_size);
        put_string(out, "location view pair\n");
    }
    put_char(out, '\n');
}

// `views` is NULL if the list has none. `reference` is NULL if the list is reached by index, and
// it is then shown a little differently.
static void print_locations(List *list, Reader *views, const Reference *reference) {
    bool is_indexed = !reference, has_frame_base = is_indexed || reference->has_frame_base;
    Reader *reader = &list->reader;
    Buffer *out = file_of(reader)->out;
    for (Item item = {.kind = ITEM_RANGE}; item.kind != ITEM_END && !reader->input->is_damaged;) {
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
    Buffer *out = file_of(&header->body)->out;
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
    Buffer *out = file_of(&reader)->out;
    for (size_t next = 0; has_more(&reader);) {
        TableHeader header = read_table_header(&reader, references, &next);
        put_format(out, "Table at Offset %#" PRIx64 "\n", header.offset);
        print_table_header(&header, "Offset Entries");
        List list = {header.body, &header.unit, .kind = LIST_OF_LOCATIONS};
        for (size_t i = 0; has_more(&list.reader); i++) {
            put_format(out, "\n   Offset Entry %zu\n", i);
            list.base = 0;
            print_locations(&list, NULL, NULL);
        }
        put_char(out, '\n');
    }
}

static void print_referenced_locations(Reader reader, const References *references) {
    put_string(file_of(&reader)->out,
               "    Offset   Begin            End              Expression\n");
    for (size_t i = 0; i < references->count && !reader.input->is_damaged; i++) {
        const Reference *reference = &references->items[i];
        if (i && reference->offset == reference[-1].offset)
            continue;
        List list = {reader_at(reader, reference->offset), &reference->unit,
                     reference->unit.base_address, .kind = LIST_OF_LOCATIONS};
        bool has_views = reference->views_offset <= reference->offset;
        Reader views = reader_at(reader, has_views ? reference->views_offset : 0);
        views = read_part(&views, has_views ? reference->offset - reference->views_offset : 0);
        if (has_more(&views))
            print_view_pairs(views, reference->unit.address_size);
        print_locations(&list, has_views ? &views : NULL, reference);
    }
}

void print_location_lists(Reader reader, const Section *section) {
    bool is_version_5 = strstr(section->name, "lists");
    References references = collect_references(file_of(&reader), LIST_OF_LOCATIONS, is_version_5);
    Reader first = reader;
    put_section_heading(file_of(&reader), section);
    if (is_version_5 && read_table_header(&first, &references, &(size_t){0}).count)
        print_indexed_locations(reader, &references);
    else
        print_referenced_locations(reader, &references);
    put_char(file_of(&reader)->out, '\n');
    VECTOR_FREE(references);
}

static void print_ranges(List *list) {
    Buffer *out = file_of(&list->reader)->out;
    uint64_t start = reader_offset(&list->reader);
    bool is_old = list->unit->version < 5;
    for (Item item = {.kind = ITEM_RANGE};
         item.kind != ITEM_END && !list->reader.input->is_damaged;) {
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
    References references = collect_references(file_of(&reader), LIST_OF_RANGES, false);
    put_section_heading(file_of(&reader), section);
    put_string(file_of(&reader)->out, "\n    Offset   Begin    End\n");
    for (size_t i = 0; i < references.count && !reader.input->is_damaged; i++) {
        const Reference *reference = &references.items[i];
        if (!i || reference->offset != reference[-1].offset)
            print_ranges(&(List){reader_at(reader, reference->offset), &reference->unit,
                                 reference->unit.base_address, .kind = LIST_OF_RANGES});
    }
    put_char(file_of(&reader)->out, '\n');
    VECTOR_FREE(references);
}

void print_range_lists(Reader reader, const Section *section) {
    Buffer *out = file_of(&reader)->out;
    References references = collect_references(file_of(&reader), LIST_OF_RANGES, true);
    put_section_heading(file_of(&reader), section);
    for (size_t next = 0; has_more(&reader);) {
        TableHeader header = read_table_header(&reader, &references, &next);
        uint64_t first = reader_offset(&header.body);
        put_format(out, " Table at Offset: %#" PRIx64 ":\n", header.offset);
        print_table_header(&header, "Offsets");
        List list = {header.body, &header.unit, .kind = LIST_OF_RANGES};
        while (has_more(&list.reader)) {
            uint64_t offset = reader_offset(&list.reader);
            put_format(out,
                       "\n  Offset: %#" PRIx64 ", Index: %#" PRIx64 "\n    Offset   Begin    End\n",
                       offset, offset - first);
            list.base = header.unit.base_address;
            print_ranges(&list);
        }
        put_string(out, has_more(&reader) ? "\n" : "");
    }
    put_char(out, '\n');
    VECTOR_FREE(references);
}
