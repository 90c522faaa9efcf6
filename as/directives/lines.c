// .file and .loc, with which a compiler says where in its source the next instruction comes from;
// and line markers, with which the preprocessor says the same of the assembly text.
#include "as/directives/directive.h"

static const char *read_path(Assembler *as) {
    Text path = read_string(as);
    return arena_copy(&as->arena, path.bytes, path.length);
}

// The compiler's own table replaces the one that -g would make.
static void stop_describing_source(Assembler *as) {
    if (!as->lines.describes_source)
        return;
    as->lines.describes_source = false;
    as->lines.files.count = 0;
    while (as->lines.code.count)
        VECTOR_POP(as->lines.code)->rows.count = 0;
}

// .file string | .file number [folder] string ["md5" integer]
//
// The first names the object's source, and the second is for .loc.
static void file(Assembler *as) {
    if (peek(as) == '"') {
        symbol_add_file(as, read_string(as));
        return;
    }
    uint16_t number = parse_constant_within(as, 0, UINT16_MAX, "the number of a file");
    LineFile entry = {.name = read_path(as)};
    if (peek(as) == '"') {
        entry.folder = entry.name;
        entry.name = read_path(as);
    }
    if ((entry.has_checksum = accept_word(as, "md5"))) {
        if (!is_digit(peek(as)))
            expected(as, "a checksum");
        read_integer(as, entry.checksum);
    }
    stop_describing_source(as);
    if (number == 0) // only DWARF 5 has such a file
        as->lines.version = 5;
    if (!lines_set_file(as, number, entry))
        reject(as, as->statement, "the number %u already belongs to another file", number);
}

// view: name | "0" | "-0"
//
// `view NAME` defines a symbol. `view -0` restarts the count, and `view 0` only claims that it
// does.
static void parse_view(Assembler *as, LineRow *row) {
    if (starts_name(peek(as))) {
        row->view = symbol_to_define(as, read_word(as));
        row->view->kind = SYMBOL_PENDING;
        as->lines.has_views = true;
        return;
    }
    row->flags |= *as->at == '-' ? ROW_RESETS_VIEW : 0;
    parse_constant_within(as, 0, 0, "a view given by number");
}

// option: "view" view | ("is_stmt" | "discriminator" | "isa") constant
//       | "prologue_end" | "epilogue_begin" | "basic_block"
//
// Returns whether the option was a view.
static bool parse_option(Assembler *as, LineRow *row) {
    Text word = read_word(as);
    if (text_is(word, "view")) {
        parse_view(as, row);
        return true;
    }
    if (text_is(word, "is_stmt")) {
        row->flags &= ~ROW_IS_STATEMENT;
        row->flags |= parse_constant_within(as, 0, 1, "is_stmt") ? ROW_IS_STATEMENT : 0;
    } else if (text_is(word, "discriminator")) {
        row->discriminator = parse_constant_within(as, 0, UINT32_MAX, "a discriminator");
    } else if (text_is(word, "prologue_end")) {
        row->flags |= ROW_ENDS_PROLOGUE;
    } else if (text_is(word, "epilogue_begin")) {
        row->flags |= ROW_BEGINS_EPILOGUE;
    } else if (text_is(word, "basic_block")) {
        row->flags |= ROW_BEGINS_BLOCK;
    } else if (text_is(word, "isa")) {
        row->isa = parse_constant_within(as, 0, UINT8_MAX, "isa");
    } else {
        as->at = word.bytes;
        expected(as, "an option of .loc, such as is_stmt");
    }
    return false;
}

// .loc file line [column] {option}
//
// The row is for the next instruction, which may come after
// padding; but one with a view, or one that another .loc follows, is for this very place.
static void location(Assembler *as) {
    Lines *lines = &as->lines;
    if (lines->has_pending)
        lines_add_row(as);
    LineRow row = {.flags = lines->latest.flags & ROW_IS_STATEMENT, .isa = lines->latest.isa};
    row.file = parse_constant_within(as, 0, UINT16_MAX, "the number of a file");
    if (lines->describes_source || row.file >= lines->files.count ||
        !lines->files.items[row.file].name)
        reject(as, as->statement, "no .file directive has given the number %u", row.file);
    row.line = parse_constant_within(as, 0, UINT32_MAX, "the line");
    if (is_digit(peek(as)))
        row.column = parse_constant_within(as, 0, UINT32_MAX, "the column");
    bool has_view = false;
    while (!at_statement_end(as))
        has_view |= parse_option(as, &row);
    if (UNLIKELY(as->options.lists_lines))
        listing_note_location(as, row.file, row.line);
    lines->latest = row;
    lines->has_pending = true;
    if (has_view)
        lines_add_row(as);
}

// line-marker: "#" digits string, at the start of a line
void parse_line_marker(Assembler *as) {
    Source *source = as->sources.current;
    const char *at = as->at;
    if (source->is_expansion || (at > source->text && at[-1] != '\n'))
        return;
    at += 1 + strspn(at + 1, " \t");
    if (!is_digit(*at))
        return;
    char *after;
    uint32_t line = strtoul(at, &after, 10);
    if (after[0] != ' ' || after[1] != '"' || !quoted_end(after + 1))
        return;
    as->at = after;
    const char *path = read_path(as);
    as->at += strcspn(as->at, "\n");
    LineMarker marker = {.at = as->at + 1,
                         .file = *path ? path : NULL,
                         .shift = (int64_t)line - source_true_line(source, at) - 1};
    VECTOR_PUSH(source->markers, marker);
}

const Directive LINE_DIRECTIVES[] = {
    {".file", .run = file},
    {".loc", .run = location},
    {.name = ""},
};
