// Parsing SECTIONS, in which each output section is described like this:
//
//     NAME [ADDRESS] [(TYPE)] : [AT(LOAD_ADDRESS)] [ALIGN(N)] [SUBALIGN(N)] [CONSTRAINT] {
//         rules, assignments and data
//     } [>REGION] [AT>REGION] [:SEGMENT...] [=FILL]
#include "ld/script/parsers.h"
#include "ld/sections/outputs.h"

typedef struct Description {
    SectionScript *script;
    OutputSection *output; // NULL for /DISCARD/
} Description;

// ---- Rules

static bool accept_ordering(Scanner *scanner, Ordering *ordering) {
    static const struct {
        const char *name;
        Ordering ordering;
    } sorts[] = {{"SORT", ORDER_NAME},
                 {"SORT_BY_NAME", ORDER_NAME},
                 {"SORT_BY_ALIGNMENT", ORDER_ALIGNMENT},
                 {"SORT_BY_INIT_PRIORITY", ORDER_PRIORITY},
                 {"SORT_NONE", ORDER_NONE}};
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        if (accept_call(scanner, sorts[i].name)) {
            *ordering = sorts[i].ordering;
            return true;
        }
    }
    return false;
}

static FilePattern parse_file_pattern(Scanner *scanner) {
    return make_file_pattern(
        expect_name(scanner, PATTERN_CHARACTERS, "a file pattern, an assignment or '}'"));
}

static void parse_exclusions(Scanner *scanner, FilePatterns *excluded) {
    if (!accept_call(scanner, "EXCLUDE_FILE"))
        return;
    while (continues_until(scanner, ")")) {
        FilePattern pattern = parse_file_pattern(scanner);
        VECTOR_PUSH(*excluded, pattern);
    }
}

static void parse_section_pattern(Scanner *scanner, Rule *rule) {
    SectionPattern pattern = {0};
    parse_exclusions(scanner, &pattern.excluded);
    int sorts = accept_ordering(scanner, &rule->ordering);
    sorts += sorts && accept_ordering(scanner, &rule->second_ordering);
    parse_exclusions(scanner, &pattern.excluded);
    pattern.name = make_glob(expect_name(scanner, PATTERN_CHARACTERS, "a section pattern or ')'"));
    while (sorts--)
        expect(scanner, ")");
    VECTOR_PUSH(rule->sections, pattern);
    accept(scanner, ",");
}

static Rule *parse_rule(Scanner *scanner, OutputSection *output) {
    Rule *rule = NEW(Rule);
    rule->output = output;
    rule->keeps = accept_call(scanner, "KEEP");
    parse_exclusions(scanner, &rule->excluded);
    Ordering file_ordering = ORDER_INPUT;
    bool is_wrapped = accept_ordering(scanner, &file_ordering);
    rule->sorts_files = file_ordering == ORDER_NAME;
    rule->files = parse_file_pattern(scanner);
    if (is_wrapped)
        expect(scanner, ")");
    if (!accept(scanner, "("))
        VECTOR_PUSH(rule->sections, (SectionPattern){.name = make_glob("*")});
    else
        while (continues_until(scanner, ")"))
            parse_section_pattern(scanner, rule);
    if (rule->keeps)
        expect(scanner, ")");
    VECTOR_PUSH(scanner->link->script.rules, rule);
    return rule;
}

// ---- The body of a section

// A bare hexadecimal number is a pattern as long as it is written; anything else is four bytes.
static Statement *parse_fill(Scanner *scanner) {
    peek(scanner);
    size_t digits =
        starts_with(scanner->at, "0x") ? strspn(scanner->at + 2, "0123456789abcdefABCDEF") : 0;
    Statement *fill = NEW(Statement);
    fill->kind = STATEMENT_FILL;
    fill->expression = parse_expression(scanner);
    bool is_bare = digits && fill->expression->operation == OP_NUMBER;
    fill->width = is_bare ? MIN((digits + 1) / 2, sizeof(uint64_t)) : sizeof(uint32_t);
    return fill;
}

static Expression *parse_last_argument(Scanner *scanner) {
    Expression *expression = parse_expression(scanner);
    expect(scanner, ")");
    return expression;
}

static Statement *parse_contents(Scanner *scanner, OutputSection *output) {
    static const struct {
        const char *name;
        unsigned width;
    } data[] = {{"BYTE", 1}, {"SHORT", 2}, {"LONG", 4}, {"QUAD", 8}, {"SQUAD", 8}};
    if (accept_call(scanner, "FILL")) {
        Statement *fill = parse_fill(scanner);
        expect(scanner, ")");
        return fill;
    }
    Statement *statement = NEW(Statement);
    for (size_t i = 0; i < COUNT_OF(data); i++) {
        if (accept_call(scanner, data[i].name)) {
            statement->kind = STATEMENT_DATA;
            statement->width = data[i].width;
            statement->expression = parse_last_argument(scanner);
            return statement;
        }
    }
    Place place = scanner_place(scanner);
    if (accept_call(scanner, "INPUT_SECTION_FLAGS"))
        script_error(place, "INPUT_SECTION_FLAGS is not supported in linker scripts");
    statement->kind = STATEMENT_RULE;
    statement->rule = parse_rule(scanner, output);
    return statement;
}

// CONSTRUCTORS means nothing in ELF, but scripts are often copied with it.
static bool accept_constructors(Scanner *scanner) {
    Scanner trial = *scanner;
    bool is_sorted = accept_call(&trial, "SORT");
    if (!accept_word(&trial, "CONSTRUCTORS") || (is_sorted && !accept(&trial, ")")))
        return false;
    *scanner = trial;
    return true;
}

static void parse_body_item(Scanner *scanner, void *context) {
    const Description *description = context;
    if (accept(scanner, ";") || accept_constructors(scanner) ||
        parse_include(scanner, parse_body_item, context))
        return;
    Statement *statement = parse_assignment(scanner);
    if (!statement)
        statement = parse_contents(scanner, description->output);
    VECTOR_PUSH(description->script->body, statement);
}

// ---- Before and after the body

static bool parse_type(Scanner *scanner, SectionScript *script) {
    Scanner trial = *scanner;
    if (!accept(&trial, "("))
        return false;
    if (accept_word(&trial, "NOLOAD"))
        script->is_not_loaded = true;
    else if (accept_word(&trial, "READONLY"))
        script->is_read_only = true;
    else if (accept_word(&trial, "INFO") || accept_word(&trial, "COPY") ||
             accept_word(&trial, "DSECT"))
        script->is_not_allocated = true;
    else if (peek(&trial) != ')')
        return false;
    expect(&trial, ")");
    *scanner = trial;
    return true;
}

static void parse_head(Scanner *scanner, SectionScript *script) {
    if (!parse_type(scanner, script) && peek(scanner) != ':' && peek(scanner) != '{') {
        script->address = parse_expression(scanner);
        parse_type(scanner, script);
    }
    expect(scanner, ":");
    while (!accept(scanner, "{")) {
        if (accept_call(scanner, "AT"))
            script->load_address = parse_last_argument(scanner);
        else if (accept_call(scanner, "ALIGN"))
            script->alignment = parse_last_argument(scanner);
        else if (accept_call(scanner, "SUBALIGN"))
            script->member_alignment = parse_last_argument(scanner);
        else if (accept_word(scanner, "ONLY_IF_RO"))
            script->constraint = ONLY_IF_READ_ONLY;
        else if (accept_word(scanner, "ONLY_IF_RW"))
            script->constraint = ONLY_IF_WRITABLE;
        else
            unexpected(scanner, "'{'");
    }
}

static Region *parse_region_name(Scanner *scanner) {
    Place place = scanner_place(scanner);
    const char *name = expect_name(scanner, SECTION_CHARACTERS, "a region's name");
    Region *region = find_region(&scanner->link->script, name);
    if (!region)
        script_error(place, "no MEMORY command above has a region called %s", name);
    return region;
}

static uint64_t parse_segment_name(Scanner *scanner) {
    const Script *script = &scanner->link->script;
    Place place = scanner_place(scanner);
    const char *name = expect_name(scanner, SECTION_CHARACTERS, "a segment's name");
    for (size_t i = 0; i < script->segments.count; i++)
        if (string_equal(script->segments.items[i].name, name))
            return (uint64_t)1 << i;
    if (!string_equal(name, "NONE"))
        script_error(place, "no PHDRS command above has a segment called %s", name);
    return 0;
}

static void parse_tail(Scanner *scanner, SectionScript *script) {
    for (;;) {
        if (accept(scanner, ">")) {
            script->region = parse_region_name(scanner);
        } else if (accept_word(scanner, "AT")) {
            expect(scanner, ">");
            script->load_region = parse_region_name(scanner);
        } else if (accept(scanner, ":")) {
            script->names_segments = true;
            script->segments |= parse_segment_name(scanner);
        } else if (accept(scanner, "=")) { // like a FILL at the top of the body
            Statement *fill = parse_fill(scanner);
            VECTOR_PUSH(script->body, fill);
            memmove(script->body.items + 1, script->body.items,
                    (script->body.count - 1) * sizeof(Statement *));
            script->body.items[0] = fill;
        } else {
            break;
        }
    }
    accept(scanner, ",");
}

static void parse_output_section(Scanner *scanner) {
    Script *whole = &scanner->link->script;
    SectionScript *script = NEW(SectionScript);
    script->place = scanner_place(scanner);
    if (accept_word(scanner, "OVERLAY"))
        script_error(script->place, "OVERLAY is not supported in linker scripts");
    const char *name = expect_name(scanner, SECTION_CHARACTERS, "a section, an assignment or '}'");
    Description description = {script, NULL};
    if (!string_equal(name, "/DISCARD/")) {
        description.output = new_output(name);
        description.output->script = script;
        script->before = whole->trailing;
        whole->trailing = (Statements){0};
        VECTOR_PUSH(whole->sections, description.output);
    }
    parse_head(scanner, script);
    while (continues_until(scanner, "}"))
        parse_body_item(scanner, &description);
    parse_tail(scanner, script);
}

static void parse_sections_item(Scanner *scanner, void *context) {
    if (accept(scanner, ";") || parse_include(scanner, parse_sections_item, context) ||
        parse_entry(scanner))
        return;
    Statement *statement = parse_assignment(scanner);
    if (statement)
        VECTOR_PUSH(scanner->link->script.trailing, statement);
    else
        parse_output_section(scanner);
}

void parse_sections(Scanner *scanner) {
    scanner->link->script.has_sections = true;
    for (expect(scanner, "{"); continues_until(scanner, "}");)
        parse_sections_item(scanner, NULL);
}
