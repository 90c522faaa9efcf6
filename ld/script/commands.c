// Parsing the top level of a linker script, and the assignments that may stand anywhere.
#include "ld/input/search.h"
#include "ld/input/symbols.h"
#include "ld/script/scanner.h"
#include "lib/base/file.h"

#include <ctype.h>
#include <errno.h>

enum { DEEPEST_INCLUDE = 10, MOST_INCLUDES = 10000, MOST_SEGMENTS = 64 };

typedef struct Commands {
    Requests requests;
    InputMode mode;
} Commands;

// ---- Assignments

static const struct {
    const char *spelling;
    Operation operation;
} updates[] = {{"+=", OP_ADD},         {"-=", OP_SUBTRACT},     {"*=", OP_MULTIPLY},
               {"/=", OP_DIVIDE},      {"&=", OP_AND},          {"|=", OP_OR},
               {"<<=", OP_SHIFT_LEFT}, {">>=", OP_SHIFT_RIGHT}, {"^=", OP_XOR}};

// What follows the name in NAME = VALUE or NAME += VALUE; NULL if neither does.
static Expression *parse_new_value(Scanner *scanner, const char *name) {
    if (accept(scanner, "="))
        return parse_expression(scanner);
    for (size_t i = 0; i < COUNT_OF(updates); i++) {
        if (accept(scanner, updates[i].spelling)) {
            Expression *old = make_reference(scanner, name);
            return make_binary(scanner, updates[i].operation, old, parse_expression(scanner));
        }
    }
    return NULL;
}

static Statement *parse_plain_assignment(Scanner *scanner) {
    char first = peek(scanner);
    if (!isalpha((unsigned char)first) && !(first && strchr(SYMBOL_CHARACTERS "\"", first)))
        return NULL;
    Scanner trial = *scanner;
    const char *name = expect_name(&trial, SYMBOL_CHARACTERS, "a symbol");
    Expression *value = parse_new_value(&trial, name);
    if (!value)
        return NULL;
    *scanner = trial;
    Statement *statement = NEW(Statement);
    statement->kind = STATEMENT_ASSIGN;
    statement->expression = value;
    if (!string_equal(name, ".")) {
        statement->symbol = intern_symbol(scanner->link, text_of(name));
        VECTOR_PUSH(scanner->link->script.assignments, statement);
    }
    return statement;
}

static Statement *parse_wrapped_assignment(Scanner *scanner, bool is_provided, bool is_hidden) {
    Scanner start = *scanner;
    scanner->in_provide = is_provided;
    Statement *statement = parse_plain_assignment(scanner);
    scanner->in_provide = false;
    if (!statement || !statement->symbol)
        unexpected(&start, "SYMBOL = VALUE");
    statement->is_provided = is_provided;
    statement->is_hidden = is_hidden;
    expect(scanner, ")");
    return statement;
}

Statement *parse_assignment(Scanner *scanner) {
    if (accept_call(scanner, "PROVIDE"))
        return parse_wrapped_assignment(scanner, true, false);
    if (accept_call(scanner, "PROVIDE_HIDDEN"))
        return parse_wrapped_assignment(scanner, true, true);
    if (accept_call(scanner, "HIDDEN"))
        return parse_wrapped_assignment(scanner, false, true);
    Scanner ahead = *scanner;
    if (accept_call(&ahead, "ASSERT")) {
        Statement *check = NEW(Statement);
        check->kind = STATEMENT_CHECK;
        check->expression = parse_expression(scanner);
        return check;
    }
    Statement *statement = parse_plain_assignment(scanner);
    if (statement && !accept(scanner, ","))
        expect(scanner, ";");
    return statement;
}

void parse_definition(Link *link, const char *text) {
    Scanner scanner = start_scanner(link, "--defsym", text_of(text));
    Statement *statement = parse_plain_assignment(&scanner);
    if (!statement || !statement->symbol || !at_end(&scanner))
        fatal("--defsym needs SYMBOL=VALUE, not '%s'", text);
    VECTOR_PUSH(link->script.trailing, statement);
}

// ---- INCLUDE

bool parse_include(Scanner *scanner, ItemParser *parse_one, void *context) {
    static unsigned depth, count;
    if (!accept_word(scanner, "INCLUDE"))
        return false;
    Place place = scanner_place(scanner);
    const char *name = expect_name(scanner, PATH_CHARACTERS, "a file name");
    const char *path = find_for_script(&scanner->link->options, scanner->path, name);
    File file;
    if (!file_read(&file, path))
        script_error(place, "cannot read %s: %s", path, strerror(errno));
    if (++depth > DEEPEST_INCLUDE || ++count > MOST_INCLUDES)
        script_error(place, "too many INCLUDEs; does %s include itself?", path);
    Scanner inner = start_scanner(scanner->link, path, (Text){file.bytes, file.size});
    while (!at_end(&inner))
        parse_one(&inner, context);
    depth--;
    return true;
}

// ---- MEMORY and PHDRS

Region *find_region(const Script *script, const char *name) {
    for (size_t i = 0; i < script->regions.count; i++)
        if (string_equal(script->regions.items[i]->name, name))
            return script->regions.items[i];
    return NULL;
}

static void parse_region_attributes(Scanner *scanner, Region *region) {
    static const char letters[] = "rwxail";
    static const uint64_t flags[] = {REGION_READ_ONLY, SHF_WRITE,          SHF_EXECINSTR,
                                     SHF_ALLOC,        REGION_INITIALISED, REGION_INITIALISED};
    for (bool refuses = false; continues_until(scanner, ")"); scanner->at++) {
        const char *letter = memchr(letters, tolower((unsigned char)*scanner->at), COUNT_OF(flags));
        if (*scanner->at == '!')
            refuses = !refuses;
        else if (!letter)
            unexpected(scanner, "one of the attributes r, w, x, a, i, l and !");
        else
            *(refuses ? &region->refused_flags : &region->accepted_flags) |=
                flags[letter - letters];
    }
}

static Expression *parse_region_field(Scanner *scanner, const char *name, const char *shorter,
                                      const char *shortest) {
    if (!accept_word(scanner, name) && !accept_word(scanner, shorter) &&
        !accept_word(scanner, shortest))
        unexpected(scanner, name);
    expect(scanner, "=");
    Expression *value = parse_expression(scanner);
    accept(scanner, ",");
    return value;
}

static void parse_region(Scanner *scanner, void *context) {
    if (parse_include(scanner, parse_region, context))
        return;
    Script *script = &scanner->link->script;
    Place place = scanner_place(scanner);
    Region *region = NEW(Region);
    region->name = expect_name(scanner, SECTION_CHARACTERS, "a region's name");
    if (find_region(script, region->name))
        script_error(place, "there is already a region called %s", region->name);
    if (accept(scanner, "("))
        parse_region_attributes(scanner, region);
    expect(scanner, ":");
    region->origin = parse_region_field(scanner, "ORIGIN", "org", "o");
    region->length = parse_region_field(scanner, "LENGTH", "len", "l");
    VECTOR_PUSH(script->regions, region);
}

static uint32_t parse_segment_type(Scanner *scanner) {
#define TYPE(name)                                                                                 \
    { #name, name }
    static const struct {
        const char *name;
        uint32_t type;
    } types[] = {TYPE(PT_NULL),         TYPE(PT_LOAD),      TYPE(PT_DYNAMIC),  TYPE(PT_INTERP),
                 TYPE(PT_NOTE),         TYPE(PT_SHLIB),     TYPE(PT_PHDR),     TYPE(PT_TLS),
                 TYPE(PT_GNU_EH_FRAME), TYPE(PT_GNU_STACK), TYPE(PT_GNU_RELRO)};
#undef TYPE
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (accept_word(scanner, types[i].name))
            return types[i].type;
    if (!isdigit((unsigned char)peek(scanner)))
        unexpected(scanner, "a type of segment, such as PT_LOAD");
    return evaluate(&(Evaluation){.link = scanner->link}, parse_expression(scanner)).number;
}

static void parse_segment(Scanner *scanner) {
    Script *script = &scanner->link->script;
    if (script->segments.count == MOST_SEGMENTS)
        script_error(scanner_place(scanner), "PHDRS has more than %d segments", MOST_SEGMENTS);
    SegmentScript segment = {.name = expect_name(scanner, SECTION_CHARACTERS, "a segment's name")};
    segment.type = parse_segment_type(scanner);
    while (continues_until(scanner, ";")) {
        if (accept_word(scanner, "FILEHDR"))
            segment.has_file_header = true;
        else if (accept_word(scanner, "PHDRS"))
            segment.has_program_headers = true;
        else if (accept_word(scanner, "AT"))
            segment.load_address = parse_expression(scanner);
        else if (accept_word(scanner, "FLAGS"))
            segment.flags = parse_expression(scanner);
        else
            unexpected(scanner, "FILEHDR, PHDRS, AT, FLAGS or ';'");
    }
    VECTOR_PUSH(script->segments, segment);
}

// ---- Commands

static void parse_input(Scanner *scanner, Commands *commands, InputMode mode) {
    const char *name = expect_name(scanner, PATH_CHARACTERS, "a file name");
    Request request = {.kind = REQUEST_LIBRARY, .mode = mode};
    if (starts_with(name, "-l")) {
        request.name = name + 2;
    } else {
        request.kind = REQUEST_FILE;
        request.name = find_for_script(&scanner->link->options, scanner->path, name);
    }
    VECTOR_PUSH(commands->requests, request);
    accept(scanner, ",");
}

static void parse_inputs(Scanner *scanner, Commands *commands) {
    InputMode optional = commands->mode;
    optional.as_needed = true;
    while (continues_until(scanner, ")")) {
        if (!accept_call(scanner, "AS_NEEDED")) {
            parse_input(scanner, commands, commands->mode);
            continue;
        }
        while (continues_until(scanner, ")"))
            parse_input(scanner, commands, optional);
        accept(scanner, ",");
    }
}

static const char *parse_argument(Scanner *scanner, const char *what) {
    const char *name = expect_name(scanner, PATH_CHARACTERS, what);
    expect(scanner, ")");
    return name;
}

// Of three formats, the other two are for -EB and -EL.
static void parse_output_format(Scanner *scanner) {
    Place place = scanner_place(scanner);
    const char *format = expect_name(scanner, PATH_CHARACTERS, "a format");
    if (string_equal(format, "binary"))
        scanner->link->options.raw_output = !is_relocatable(scanner->link);
    else if (!string_equal(format, "elf64-x86-64"))
        script_error(place, "the format %s is not supported; only elf64-x86-64 and binary are",
                     format);
    while (accept(scanner, ","))
        expect_name(scanner, PATH_CHARACTERS, "a format");
    expect(scanner, ")");
}

static void parse_architecture(Scanner *scanner) {
    Place place = scanner_place(scanner);
    const char *name = parse_argument(scanner, "an architecture");
    if (!string_equal(name, "i386:x86-64"))
        script_error(place, "the architecture %s is not supported; only i386:x86-64 is", name);
}

bool parse_entry(Scanner *scanner) {
    if (!accept_call(scanner, "ENTRY"))
        return false;
    const char *name = parse_argument(scanner, "a symbol");
    if (!scanner->link->options.entry)
        set_entry(scanner->link, name);
    return true;
}

static void parse_externs(Scanner *scanner) {
    for (; continues_until(scanner, ")"); accept(scanner, ","))
        make_reference(scanner, expect_name(scanner, SYMBOL_CHARACTERS, "a symbol"));
}

// The commands that are written NAME(...).
static bool parse_call_command(Scanner *scanner, Commands *commands) {
    Link *link = scanner->link;
    if (accept_call(scanner, "GROUP")) {
        VECTOR_PUSH(commands->requests, (Request){.kind = REQUEST_GROUP_START});
        parse_inputs(scanner, commands);
        VECTOR_PUSH(commands->requests, (Request){.kind = REQUEST_GROUP_END});
    } else if (accept_call(scanner, "INPUT")) {
        parse_inputs(scanner, commands);
    } else if (accept_call(scanner, "OUTPUT_FORMAT")) {
        parse_output_format(scanner);
    } else if (accept_call(scanner, "OUTPUT_ARCH")) {
        parse_architecture(scanner);
    } else if (accept_call(scanner, "EXTERN")) {
        parse_externs(scanner);
    } else if (accept_call(scanner, "SEARCH_DIR")) {
        const char *folder = expand_sysroot(&link->options, parse_argument(scanner, "a folder"));
        VECTOR_PUSH(link->options.search_path, folder);
    } else if (accept_call(scanner, "OUTPUT")) {
        const char *path = parse_argument(scanner, "a file name");
        if (!link->options.output)
            link->options.output = path;
    } else {
        return parse_entry(scanner);
    }
    return true;
}

static void parse_command(Scanner *scanner, void *context) {
    static const char *const unsupported[] = {"INSERT",  "NOCROSSREFS", "REGION_ALIAS",
                                              "STARTUP", "TARGET",      "FORCE_COMMON_ALLOCATION"};
    Place place = scanner_place(scanner);
    if (accept(scanner, ";") || parse_call_command(scanner, context) ||
        parse_include(scanner, parse_command, context))
        return;
    Statement *statement = parse_assignment(scanner);
    if (statement) {
        VECTOR_PUSH(scanner->link->script.trailing, statement);
    } else if (accept_word(scanner, "SECTIONS")) {
        parse_sections(scanner);
    } else if (accept_word(scanner, "MEMORY")) {
        for (expect(scanner, "{"); continues_until(scanner, "}");)
            parse_region(scanner, NULL);
    } else if (accept_word(scanner, "PHDRS")) {
        for (expect(scanner, "{"); continues_until(scanner, "}");)
            parse_segment(scanner);
    } else if (accept_word(scanner, "VERSION")) {
        for (expect(scanner, "{"); continues_until(scanner, "}");)
            parse_version_node(scanner);
    } else {
        for (size_t i = 0; i < COUNT_OF(unsupported); i++)
            if (accept_word(scanner, unsupported[i]))
                script_error(place, "%s is not supported in linker scripts", unsupported[i]);
        unexpected(scanner, "a command");
    }
}

Requests parse_script(Link *link, const char *path, Text text, InputMode mode) {
    Scanner scanner = start_scanner(link, path, text);
    Commands commands = {.mode = mode};
    while (!at_end(&scanner))
        parse_command(&scanner, &commands);
    return commands.requests;
}
