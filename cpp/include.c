#include "cpp/include.h"

#include "cpp/copy.h"
#include "cpp/dependencies.h"
#include "cpp/direction.h"
#include "cpp/directive.h"
#include "cpp/expand.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"

enum { DEEPEST_INCLUDE = 200, MOST_INCLUDES = 1 << 20 };

// Between the marks, "//" starts no comment and a backslash escapes nothing.
static bool read_written_name(Preprocessor *pp, HeaderName *name) {
    const char *open = skip_space(pp, pp->reader->cursor), *at = open;
    if (*open != '<' && *open != '"')
        return false;
    Buffer *path = empty_scratch(pp);
    while (*(at = skip_splices(at + 1)) != (*open == '<' ? '>' : '"')) {
        if (is_line_end(at))
            return false;
        put_char(path, *at);
    }
    name->path = name_of_scratch(pp)->spelling.text;
    name->is_angled = *open == '<';
    name->token = span_at(pp, open, at + 1 - open);
    pp->reader->cursor = at + 1;
    return true;
}

static bool read_computed_name(Preprocessor *pp, HeaderName *name) {
    Token token = name->token = next_expanded(pp);
    Text text = token_text(token);
    name->is_angled = token.kind == TOKEN_LESS;
    if (token.kind == TOKEN_STRING && text.bytes[0] == '"') {
        name->path = text_to_string((Text){text.bytes + 1, text.length - 2});
        return true;
    }
    if (token.kind == TOKEN_UNCLOSED) {
        error_at(pp, token, "missing terminating %c character", *strpbrk(text.bytes, "\"'"));
        return false;
    }
    if (!name->is_angled) {
        error_expected(pp, token, "\"FILE\" or <FILE>");
        return false;
    }
    Buffer path = {0};
    pp->expander.is_in_header_name = true;
    while ((token = next_expanded(pp)).kind != TOKEN_GREATER && token.kind != TOKEN_END) {
        if (token.flags & FLAG_SPACE_BEFORE)
            put_char(&path, ' ');
        put_text(&path, token_text(token));
    }
    pp->expander.is_in_header_name = false;
    if (token.kind == TOKEN_END) {
        error_expected(pp, token, "'>'");
        return false;
    }
    name->path = buffer_string(&path);
    return true;
}

bool read_header_name(Preprocessor *pp, HeaderName *name) {
    if ((has_waiting_tokens(pp) || !read_written_name(pp, name)) && !read_computed_name(pp, name))
        return false;
    if (!*name->path)
        error_at(pp, name->token, "empty file name");
    return *name->path;
}

// Nothing after a missing header can be trusted, so we stop at once.
void report_missing(Preprocessor *pp, HeaderName name, bool is_header) {
    if (pp->options->dependencies.allows_missing) {
        add_dependency(pp, name.path, name.is_angled || pp->reader->is_system);
        return;
    }
    error_at(pp, name.token, "%s: No such file or directory", name.path);
    if (is_header)
        suggest_header(pp, name);
    exit(EXIT_FAILURE);
}

// Whether the file is the current one, or has led to it.
static bool is_being_read(const Preprocessor *pp, const Source *source) {
    for (const Reader *reader = pp->reader; reader; reader = reader->includer)
        if (text_equal(identity_key(&reader->source->identity), identity_key(&source->identity)))
            return true;
    return false;
}

void include_only_once(Preprocessor *pp, Source *source) {
    map_put(&pp->search.once_only, identity_key(&source->identity), source);
}

void start_reader(Preprocessor *pp, Reader *reader, Source *source) {
    *reader = (Reader){.source = source,
                       .cursor = source->start,
                       .shown_name = source->path,
                       .position = source_beginning(source),
                       .next_folder = NO_FOLDER,
                       .outer_conditions = pp->conditions.count};
    pp->reader = reader;
}

static void list_header(Preprocessor *pp) {
    Buffer *dots = empty_scratch(pp);
    put_repeated(dots, '.', pp->reader->depth);
    diag_context("%s %s", buffer_string(dots), pp->reader->source->path);
}

// Starts on the header, and tells the output so. Returns the line of the #include.
static uint32_t enter_header(Preprocessor *pp, Reader *reader, Header header) {
    Reader *includer = pp->reader;
    uint32_t line = line_at(includer, includer->cursor);
    move_to_line(pp, line); // the place of the marker tells the compiler where the #include was
    start_reader(pp, reader, header.source);
    reader->includer = includer;
    reader->depth = includer->depth + 1;
    reader->next_folder = header.next_folder;
    reader->is_system = header.is_system;
    print_marker(pp, 1, MARKER_ENTER);
    check_text_direction(pp);
    return line;
}

static void leave_header(Preprocessor *pp, uint32_t include_line) {
    pp->reader = pp->reader->includer;
    print_marker(pp, include_line + 1, MARKER_RETURN);
}

void include_header(Preprocessor *pp, Header header) {
    Source *source = header.source;
    Reader reader;
    if ((source->guard && source->guard->macro) ||
        map_get(&pp->search.once_only, identity_key(&source->identity))) {
        // A circle of headers leaves its markers, so that the compiler can explain it.
        if (pp->printer.writes_notes && !header.is_system && is_being_read(pp, source))
            leave_header(pp, enter_header(pp, &reader, header));
        return;
    }
    add_dependency(pp, source->path, header.is_system);
    uint32_t include_line = enter_header(pp, &reader, header);
    if (pp->options->lists_headers && reader.includer->source->is_file)
        list_header(pp);
    copy_source(pp);
    leave_header(pp, include_line);
}

static void refuse_depth(Preprocessor *pp, HeaderName name, const Source *source) {
    error_at(pp, name.token, "#include is nested deeper than the limit of %d", DEEPEST_INCLUDE);
    if (is_being_read(pp, source))
        report_note("%s ends up including itself; give it an include guard or '#pragma once'",
                    name.path);
    exit(EXIT_FAILURE);
}

void run_include(Preprocessor *pp, Token directive) {
    if (pp->is_collecting_arguments)
        fatal_at(pp, directive, "#%s among the arguments of macro '%s'; is a ')' missing?",
                 token_string(directive), token_string(pp->expander.use));
    HeaderName name;
    if (!read_header_name(pp, &name))
        return;
    expect_expanded_line_end(pp, directive);
    if (++pp->search.include_count > MOST_INCLUDES) // a file that includes itself twice is endless
        fatal_at(pp, name.token, "this passes the limit of %d uses of #include", MOST_INCLUDES);
    bool is_next = token_is(directive, "include_next");
    if (is_next && !pp->reader->includer)
        warn_at(pp, WARNING_UNNAMED, directive, "#include_next in the main file");
    Header header = find_header(pp, name, is_next);
    if (!header.source)
        report_missing(pp, name, true);
    else if (pp->reader->depth == DEEPEST_INCLUDE)
        refuse_depth(pp, name, header.source);
    else
        include_header(pp, header);
}
