#include "cpp/printer.h"

#include "cpp/macro.h"
#include "lib/c/macro_note.h"

#include <unistd.h>

enum { MOST_BLANK_LINES = 7, NOTE_ROOM = 8 + 2 * NUMBER_ROOM };

static void discard(Buffer *buffer) {
    buffer->length = 0;
}

void printer_start(Preprocessor *pp, Buffer *output) {
    static Buffer sink = {.drain = discard};
    const Options *options = pp->options;
    bool is_faithful = !options->omits_markers && !options->is_assembly;
    pp->printer = (Printer){.output = output ? output : &sink,
                            .writes_markers = !options->omits_markers,
                            .writes_notes = options->writes_notes && is_faithful && output,
                            .keeps_lines_whole = !is_faithful,
                            .has_no_dollars = options->has_no_dollars,
                            .last_byte = '\n'};
}

// ---- Lines ----

static void end_line(Printer *printer) {
    if (printer->last_byte != '\n') {
        put_char(printer->output, '\n');
        printer->last_byte = '\n';
        printer->last_was_number = false;
        printer->line++;
    }
    printer->source_end = NULL;
}

void printer_finish(Preprocessor *pp) {
    end_line(&pp->printer);
}

void put_file_name(Buffer *buffer, const char *name) {
    put_char(buffer, '"');
    for (const char *plain = name;; name++) {
        if ((uint8_t)*name >= ' ' && *name != '"' && *name != '\\' && *name != '*')
            continue;
        put_bytes(buffer, plain, name - plain);
        if (!*name)
            break;
        put_format(buffer, *name == '"' || *name == '\\' ? "\\%c" : "\\%03o", *name);
        plain = name + 1;
    }
    put_char(buffer, '"');
}

// Hundreds of markers may name one file, so its path is quoted once.
static void put_shown_name(Preprocessor *pp) {
    Source *source = pp->reader->source;
    if (pp->reader->shown_name != source->path) {
        put_file_name(pp->printer.output, pp->reader->shown_name);
        return;
    }
    if (!source->quoted_path.length)
        put_file_name(&source->quoted_path, source->path);
    put_bytes(pp->printer.output, source->quoted_path.bytes, source->quoted_path.length);
}

void print_marker(Preprocessor *pp, uint32_t line, MarkerFlag flag) {
    static const char *const flags[] = {
        [MARKER_PLAIN] = "", [MARKER_ENTER] = " 1", [MARKER_RETURN] = " 2"};
    Printer *printer = &pp->printer;
    end_line(printer);
    printer->line = line;
    if (!printer->writes_markers)
        return;
    put_string(printer->output, "# ");
    put_unsigned(printer->output, line);
    put_char(printer->output, ' ');
    put_shown_name(pp);
    put_string(printer->output, flags[flag]);
    put_string(printer->output, pp->reader->is_system ? " 3 4\n" : "\n");
}

// gcc's convention: a marker whose name ends in two slashes.
void print_working_folder(Preprocessor *pp) {
    char *folder = get_current_dir_name();
    if (!folder || !pp->printer.writes_markers)
        return;
    put_string(pp->printer.output, "# 1 ");
    put_file_name(pp->printer.output, format_string("%s//", folder));
    put_char(pp->printer.output, '\n');
    print_marker(pp, 1, MARKER_PLAIN);
}

void move_to_line(Preprocessor *pp, uint32_t line) {
    Printer *printer = &pp->printer;
    end_line(printer);
    if (line - printer->line > MOST_BLANK_LINES) // which going back is too
        print_marker(pp, line, MARKER_PLAIN);
    for (; printer->line < line; printer->line++)
        if (printer->writes_markers)
            put_char(printer->output, '\n');
}

// ---- Spaces ----

static bool could_continue(const Printer *printer, char next) {
    static const char followers[128][5] = {
        ['+'] = "+=", ['-'] = "-=>", ['*'] = "=",  ['/'] = "/*=",  ['%'] = "=>:",
        ['^'] = "=",  ['&'] = "&=",  ['|'] = "|=", ['<'] = "<=:%", ['>'] = ">=",
        ['='] = "=",  ['!'] = "=",   ['#'] = "#",  [':'] = ">:",   ['.'] = ".",
    };
    char last = printer->last_byte;
    if (printer->last_was_number && (next == '.' || next == '+' || next == '-'))
        return next == '.' || (last | 0x20) == 'e' || (last | 0x20) == 'p';
    if (printer->last_was_number || is_identifier_part(last) || last & 0x80)
        return (is_identifier_part(next) || has_role(next, ROLE_EXTENDS_WORD) || next & 0x80) &&
               !(printer->has_no_dollars && (last == '$' || next == '$' || next == '\\'));
    return (last == '.' && is_digit(next)) || (next && strchr(followers[(uint8_t)last], next));
}

// A quick test, without branches, that rules out nearly every pair of tokens.
static inline bool are_surely_apart(const Printer *printer, char next) {
    unsigned left = byte_roles[(uint8_t)printer->last_byte], right = byte_roles[(uint8_t)next];
    unsigned mixed = (left ^ right) & (printer->last_was_number ? 0 : ROLE_OPERATOR);
    return ((left | right) & (ROLE_ALONE | ROLE_BLANK)) | mixed;
}

// Whether a token that starts with `next` could be read as part of the one before it.
static inline bool would_join(const Printer *printer, char next) {
    return !are_surely_apart(printer, next) && could_continue(printer, next);
}

// Tabs are kept, so that a reader of the output sees the same layout.
static void put_gap(Printer *printer, const char *start, const char *end) {
    char *to = buffer_reserve(printer->output, end - start + BLOCK_SIZE);
    for (ptrdiff_t i = 0; i < end - start; i += BLOCK_SIZE) {
        Sixteen tabs = bytes_equal(load_block(start + i), '\t') & (' ' ^ '\t');
        store_block(to + i, tabs ^ ' ');
    }
    buffer_commit(printer->output, to + (end - start));
    if (end > start)
        printer->last_byte = ' ';
}

// Brings the output to the source byte `at`, where something that starts with `first` will go.
static void catch_up(Preprocessor *pp, const char *at, char first) {
    Printer *printer = &pp->printer;
    bool wants_space = false;
    if (at == printer->source_end) {
        wants_space = printer->after_expansion && would_join(printer, first);
    } else if (printer->source_end && printer->keeps_lines_whole) {
        wants_space = printer->passed_space || would_join(printer, first);
    } else if (line_at(pp->reader, at) == printer->line && printer->source_end) {
        put_gap(printer, printer->source_end, at);
    } else {
        move_to_line(pp, pp->reader->position.line);
        put_gap(printer, pp->reader->position.line_start, at);
        // In the first column it would be taken for a directive.
        wants_space = printer->last_byte == '\n' && (first == '#' || first == '%');
    }
    if (wants_space)
        put_char(printer->output, printer->last_byte = ' ');
    printer->passed_space = printer->after_expansion = printer->last_was_number = false;
}

void print_source(Preprocessor *pp, const char *start, const char *end, Text text) {
    Printer *printer = &pp->printer;
    catch_up(pp, start, text.bytes[0]);
    put_text(printer->output, text);
    printer->last_byte = text.bytes[text.length - 1];
    printer->source_end = end;
    if (UNLIKELY(text.bytes != start) && !printer->keeps_lines_whole &&
        line_at(pp->reader, end) != printer->line) // a splice was inside the token
        printer->source_end = NULL;
}

void print_comment(Preprocessor *pp, const char *start, const char *end, Text text) {
    Printer *printer = &pp->printer;
    print_source(pp, start, end, text);
    for (size_t i = 0; i < text.length; i++)
        printer->line += text.bytes[i] == '\n';
    if (line_at(pp->reader, end) == printer->line)
        printer->source_end = end;
}

// ---- Expansions and their notes ----

static char *open_note(Printer *printer, MacroNote note) {
    char *to = buffer_reserve(printer->output, NOTE_ROOM);
    if (printer->last_byte == '/') // or the two slashes would start a line comment
        *to++ = ' ';
    *to++ = '/';
    *to++ = '*';
    *to++ = (char)note;
    return to;
}

static void close_note(Printer *printer, char *to) {
    *to++ = '*';
    *to++ = '/';
    buffer_commit(printer->output, to);
    printer->last_byte = ' ';
}

static void note_definition_once(Printer *printer, Macro *macro) {
    if (macro->note_number)
        return;
    macro->note_number = ++printer->macros_noted;
    char *to = write_unsigned(open_note(printer, NOTE_DEFINITION), macro->note_number);
    *to++ = ',';
    buffer_commit(printer->output, write_unsigned(to, macro->line));
    put_string(printer->output, macro->is_system ? ",1," : ",0,");
    put_text(printer->output, interned_text(&macro->name->spelling));
    put_char(printer->output, ',');
    put_file_name(printer->output, macro->line ? macro->file : "");
    close_note(printer, buffer_reserve(printer->output, NOTE_ROOM));
}

void begin_expansion_output(Preprocessor *pp, Token use, Macro *macro) {
    pp->printer.use = use;
    pp->printer.macro = macro;
}

// Nothing is printed until the first token, so that an empty expansion is just a gap.
static void open_expansion(Preprocessor *pp, Token first) {
    Printer *printer = &pp->printer;
    const char *at = pointer_to(pp->reader, printer->use.location);
    printer->after_expansion = true;
    catch_up(pp, at, token_string(first)[0]);
    printer->state = IN_BODY;
    printer->is_noting = printer->writes_notes && !pp->reader->is_system;
    if (!printer->is_noting)
        return;
    line_at(pp->reader, at);
    note_definition_once(printer, printer->macro);
    char *to = write_unsigned(open_note(printer, NOTE_BEGIN), printer->macro->note_number);
    *to++ = ',';
    close_note(printer, write_unsigned(to, at - pp->reader->position.line_start + 1));
}

// An argument's tokens share one note for as long as they are spaced as they were in the source.
// Returns whether the token still needs its space.
static bool note_origin(Preprocessor *pp, Token token, bool has_space) {
    Printer *printer = &pp->printer;
    bool is_argument = !(token.flags & FLAG_FROM_MACRO);
    bool continues = is_argument && printer->state == IN_ARGUMENT &&
                     token.location == printer->argument_end + has_space &&
                     (!has_space || *pointer_to(pp->reader, printer->argument_end) != '\n');
    printer->state = is_argument ? IN_ARGUMENT : IN_BODY;
    printer->argument_end = token.location + token.name->spelling.length;
    if (continues)
        return has_space;
    if (!is_argument) {
        close_note(printer, open_note(printer, NOTE_BODY));
        return has_space;
    }
    if (has_space)
        put_char(printer->output, printer->last_byte = ' ');
    char *to = open_note(printer, NOTE_ARGUMENT);
    close_note(printer, write_unsigned(to, token.location - printer->use.location));
    return false;
}

// An interned spelling is padded, so it can be copied a block at a time.
static inline void put_token(Printer *printer, const Token *token, bool has_space) {
    Text text = token_text(*token);
    Buffer *output = printer->output;
    char *to = buffer_reserve(output, text.length + 1 + BLOCK_SIZE);
    *to = ' ';
    to += has_space;
    store_block(to, load_block(text.bytes));
    for (size_t i = BLOCK_SIZE; UNLIKELY(i < text.length); i += BLOCK_SIZE)
        store_block(to + i, load_block(text.bytes + i));
    buffer_commit(output, to + text.length);
    printer->last_byte = text.bytes[text.length - 1];
    printer->last_was_number = token->kind == TOKEN_NUMBER;
}

// Tokens that touched in the source were read apart there, and will be again. A space would harm
// other readers: to the assembler, .data..rare is one name.
static bool were_neighbours(Token left, Token right) {
    return !((left.flags | right.flags) & FLAG_MADE) &&
           left.location + left.name->spelling.length == right.location;
}

static ALWAYS_INLINE void print_token(Preprocessor *pp, const Token *token) {
    Printer *printer = &pp->printer;
    bool has_space = token->flags & FLAG_SPACE_BEFORE;
    char first = token_string(*token)[0];
    if (UNLIKELY(printer->state == OUTSIDE_EXPANSION)) {
        open_expansion(pp, *token);
        has_space = false;
    } else if (UNLIKELY(!(has_space | are_surely_apart(printer, first)))) {
        has_space = could_continue(printer, first) && !were_neighbours(printer->last_token, *token);
    }
    if (printer->is_noting && (printer->state == IN_ARGUMENT || !(token->flags & FLAG_FROM_MACRO)))
        has_space = note_origin(pp, *token, has_space);
    put_token(printer, token, has_space);
    printer->last_token = *token;
}

void print_expanded_token(Preprocessor *pp, Token token) {
    print_token(pp, &token);
}

const Token *print_up_to_macro(Preprocessor *pp, const Token *at, const Token *end) {
    for (; at != end && !at->name->macro; at++)
        print_token(pp, at);
    return at;
}

void end_expansion_output(Preprocessor *pp) {
    Printer *printer = &pp->printer;
    Reader *reader = pp->reader;
    if (printer->state == OUTSIDE_EXPANSION)
        return;
    printer->state = OUTSIDE_EXPANSION;
    printer->after_expansion = true;
    printer->source_end = reader->cursor;
    if (printer->keeps_lines_whole)
        return;
    if (line_at(reader, reader->cursor) != printer->line)
        printer->source_end = NULL;
    size_t column = printer->source_end ? reader->cursor - reader->position.line_start + 1 : 0;
    if (printer->is_noting)
        close_note(printer, write_unsigned(open_note(printer, NOTE_END), column));
}

// ---- Lines of their own ----

Buffer *begin_directive_output(Preprocessor *pp, Token token) {
    move_to_line(pp, line_at(pp->reader, pointer_to(pp->reader, token.location)));
    pp->printer.state = OUTSIDE_EXPANSION; // if _Pragma broke into one, it is opened again
    return pp->printer.output;
}

void end_directive_output(Preprocessor *pp) {
    put_char(pp->printer.output, '\n');
    pp->printer.line++;
}
