// Reads the listing that `mini-as --encoding` wrote, which ties each line of assembly to its bytes:
//
//     SECTION .text
//        14 0004 e8 00 00 00 00          <tab>call puts
//                e8                      opcode
//                00 00 00 00             displacement  for the linker: R_X86_64_PLT32 puts-4
//
// Only offsets and sizes are taken from it. The bytes that are shown come from the object.
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"

#include <ctype.h>

typedef struct Reader {
    Unit *unit;
    const Section *section; // NULL if the object has none of the name
    bool leaves_out;
    Row last_left_out;
    Piece *piece; // that the lines without a number belong to, or NULL
} Reader;

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '$';
}

static RowKind classify(Text text) {
    static const char *const bookkeeping[] = {".loc ", ".loc\t", ".cfi_", ".file", ".ident", "# "};
    text = trimmed(text);
    for (size_t i = 0; i < COUNT_OF(bookkeeping); i++)
        if (text_starts_with(text, bookkeeping[i]))
            return ROW_BOOKKEEPING;
    Text rest = text, first = take_word(&rest);
    return first.length && first.bytes[first.length - 1] == ':' ? ROW_LABEL : ROW_DIRECTIVE;
}

static void add_row(Unit *unit, Text text, uint32_t number) {
    VECTOR_PUSH(unit->rows, (Row){text, number, .kind = classify(text)});
}

static unsigned take_bytes(Text *rest) {
    unsigned count = 0;
    for (uint64_t byte; take_number(rest, 16, &byte);)
        count++;
    return count;
}

// A statement that is not the first on its line has no tab and no text.
static void read_statement(Reader *reader, Text line) {
    Unit *unit = reader->unit;
    const char *tab = memchr(line.bytes, '\t', line.length);
    Text rest = {line.bytes, tab ? (size_t)(tab - line.bytes) : line.length};
    Text text = {tab ? tab + 1 : "", tab ? line.length - rest.length - 1 : 0};
    uint64_t number = 0, offset;
    take_number(&rest, 10, &number);
    reader->piece = NULL;
    bool has_bytes = take_number(&rest, 16, &offset);
    if (reader->leaves_out) {
        unit->rows_left_out += tab != NULL;
        if (tab)
            reader->last_left_out = (Row){text, number, .kind = classify(text)};
        return;
    }
    if (tab)
        add_row(unit, text, number);
    if (!has_bytes || !reader->section || !unit->rows.count)
        return;
    VECTOR_LAST(unit->rows).kind = ROW_BYTES;
    VECTOR_PUSH(unit->pieces,
                (Piece){unit->rows.count - 1, reader->section, offset, .size = take_bytes(&rest)});
    reader->piece = &VECTOR_LAST(unit->pieces);
}

// More bytes, "... 100 bytes in all", or one part of an instruction.
static void read_continuation(Piece *piece, Text rest) {
    unsigned size = take_bytes(&rest);
    Text name = take_word(&rest);
    if (!name.length)
        piece->size += size;
    else if (text_is(name, "..."))
        take_number(&rest, 10, &piece->size);
    else
        VECTOR_PUSH(piece->parts, (Part){size, name, trimmed(rest)});
}

// Sections that are not loaded are for debuggers and the linker, and their rows are left out. The
// directive that changes the section is listed as a part of the old one.
static void enter_section(Reader *reader, Text name) {
    Unit *unit = reader->unit;
    bool was_leaving_out = reader->leaves_out;
    reader->section = map_get(&unit->module->sections, name);
    reader->leaves_out = reader->section && !(reader->section->header.sh_flags & SHF_ALLOC);
    if (was_leaving_out && !reader->leaves_out && unit->rows_left_out) {
        VECTOR_PUSH(unit->rows, reader->last_left_out);
        unit->rows_left_out--;
    } else if (!was_leaving_out && reader->leaves_out && unit->rows.count &&
               VECTOR_LAST(unit->rows).kind == ROW_DIRECTIVE) {
        VECTOR_LAST(unit->rows).kind = ROW_BOOKKEEPING;
    }
}

static void read_listing(Unit *unit, Text rest) {
    static const char heading[] = "SECTION ", indent[] = "           ";
    Reader reader = {.unit = unit};
    while (rest.length) {
        Text line = take_line(&rest);
        if (text_starts_with(line, heading))
            enter_section(&reader,
                          (Text){line.bytes + strlen(heading), line.length - strlen(heading)});
        else if (!text_starts_with(line, indent))
            read_statement(&reader, line);
        else if (reader.piece)
            read_continuation(reader.piece, line);
    }
}

// -g puts labels all through the code. They are known by no instruction or datum naming them.
static void set_aside_unused_labels(Unit *unit) {
    Map named = {0};
    for (size_t i = 0; i < unit->pieces.count; i++) {
        Text text = unit->rows.items[unit->pieces.items[i].row].text;
        const char *at = text.bytes, *end = at + text.length;
        while ((at = memmem(at, end - at, ".L", 2))) {
            const char *start = at;
            while (at < end && is_name_character(*at))
                at++;
            map_put(&named, (Text){start, at - start}, unit);
        }
    }
    for (Row *row = unit->rows.items; row < VECTOR_END(unit->rows); row++) {
        Text label = trimmed(row->text);
        if (row->kind == ROW_LABEL && text_starts_with(label, ".L") &&
            !map_get(&named, (Text){label.bytes, label.length - 1}))
            row->kind = ROW_BOOKKEEPING;
    }
    map_free(&named);
}

// ---- Finding a piece by its place

static int compare_places(const void *one, const void *other) {
    const Piece *a = *(Piece *const *)one, *b = *(Piece *const *)other;
    if (a->section != b->section)
        return a->section < b->section ? -1 : 1;
    return a->offset + a->size <= b->offset ? -1 : b->offset + b->size <= a->offset;
}

Piece *piece_at(const Unit *unit, const Section *section, uint64_t offset) {
    const Piece *key = &(Piece){.section = section, .offset = offset, .size = 1};
    if (!unit->pieces_by_place.count)
        return NULL;
    Piece **found = bsearch(&key, unit->pieces_by_place.items, unit->pieces_by_place.count,
                            sizeof key, compare_places);
    return found ? *found : NULL;
}

static void index_pieces(Unit *unit) {
    for (size_t i = 0; i < unit->pieces.count; i++) {
        Piece *piece = &unit->pieces.items[i];
        Text bytes = section_bytes(&unit->module->object, piece->section);
        if (range_fits(piece->offset, piece->size, bytes.length))
            piece->before = bytes.bytes + piece->offset;
        VECTOR_PUSH(unit->pieces_by_place, piece);
    }
    VECTOR_SORT(unit->pieces_by_place, compare_places);
}

// If the assembler refused its input there is no listing, and that input is shown by itself.
void read_assembly(Unit *unit) {
    const Step *step = unit->steps[STAGE_AS];
    if (unit->module) {
        read_listing(unit, read_text_file(listing_path(step)).text);
        set_aside_unused_labels(unit);
        index_pieces(unit);
    } else if (step->status == STATUS_FAILED) {
        TextFile file = read_text_file(step->input);
        for (size_t i = 0; i < file.line_count; i++)
            add_row(unit, text_file_line(&file, i), i + 1);
    }
}
