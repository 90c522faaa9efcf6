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
    int sorts = accept_ordering(scanner, &pattern.ordering);
    sorts += sorts && accept_ordering(scanner, &pattern.second_ordering);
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
    if (peek(scanner) == '[' && starts_with(scanner->at, "[COMMON]"))
        script_error(scanner_place(scanner), "[COMMON] is obsolete; write *(COMMON)");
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

static void spell_out_fill(Statement *fill, const char *digits) {
    size_t count = strlen(digits);
    fill->width = (count + 1) / 2;
    char *pattern = NEW_ARRAY(char, fill->width);
    for (size_t i = 0; i < count; i++) {
        char *byte = &pattern[(i + count % 2) / 2];
        *byte = *byte << 4 | strtol((char[]){digits[i], '\0'}, NULL, 16);
    }
    fill->pattern = pattern;
}

// A bare hexadecimal number is a pattern as long as it is written; anything else is four bytes.
static Statement *parse_fill(Scanner *scanner) {
    Statement *fill = NEW(Statement);
    fill->kind = STATEMENT_FILL;
    fill->width = sizeof(uint32_t);
    Scanner start = *scanner;
    scanner->in_fill = true;
    fill->expression = parse_expression(scanner);
    scanner->in_fill = false;
    if (fill->expression->operation == OP_NUMBER && fill->expression->text)
        spell_out_fill(fill, fill->expression->text);
    else
        parse_expression(&start); // again, to refuse a number that is too long for arithmetic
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
    static const char *const unsupported[] = {"INPUT_SECTION_FLAGS", "ASCIZ",
                                              "CREATE_OBJECT_SYMBOLS"};
    refuse_words(scanner, unsupported, COUNT_OF(unsupported));
    statement->kind = STATEMENT_RULE;
    statement->rule = parse_rule(scanner, output);
    return statement;
}

// CONSTRUCTORS means nothing in ELF, but scripts are often copied with it. LINKER_VERSION writes
// nothing unless an option of GNU ld asks it to.
static bool accept_idle_word(Scanner *scanner) {
    if (accept_word(scanner, "LINKER_VERSION"))
        return true;
    Scanner trial = *scanner;
    bool is_sorted = accept_call(&trial, "SORT") || accept_call(&trial, "SORT_BY_NAME");
    if (!accept_word(&trial, "CONSTRUCTORS") || (is_sorted && !accept(&trial, ")")))
        return false;
    *scanner = trial;
    return true;
}

static void parse_body_item(Scanner *scanner, void *context) {
    const Description *description = context;
    if (accept(scanner, ";") || accept_idle_word(scanner) ||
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
    refuse_words(&trial, (const char *[]){"TYPE"}, 1);
    if (accept_word(&trial, "NOLOAD"))
        script->is_not_loaded = true;
    else if (accept_word(&trial, "READONLY"))
        script->is_read_only = true;
    else if (accept_word(&trial, "INFO") || accept_word(&trial, "COPY") ||
             accept_word(&trial, "DSECT") || accept_word(&trial, "OVERLAY"))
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
        else if (accept_word(scanner, "ALIGN_WITH_INPUT"))
            script->aligns_with_input = true;
        else if (accept_word(scanner, "ONLY_IF_RO"))
            script->constraint = ONLY_IF_READ_ONLY;
        else if (accept_word(scanner, "ONLY_IF_RW"))
            script->constraint = ONLY_IF_WRITABLE;
        else
            unexpected(scanner, "'{'");
    }
}

static void parse_tail(Scanner *scanner, SectionScript *script) {
    for (;;) {
        if (accept(scanner, ">")) {
            script->region = parse_region_name(scanner);
        } else if (accept_word(scanner, "AT")) {
            expect(scanner, ">");
            script->load_region = parse_region_name(scanner);
        } else if (accept(scanner, ":")) {
            SegmentName segment = {.place = scanner_place(scanner)};
            segment.name = expect_name(scanner, SECTION_CHARACTERS, "a segment's name");
            VECTOR_PUSH(script->segment_names, segment);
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
    refuse_words(scanner, (const char *[]){"OVERLAY"}, 1);
    const char *name = expect_name(scanner, SECTION_CHARACTERS, "a section, an assignment or '}'");
    // /DISCARD/ gathers nothing, but it has a place among the statements, as orphans can tell.
    OutputSection *output = new_output(name);
    output->script = script;
    output->before = whole->trailing;
    whole->trailing = (Statements){0};
    VECTOR_PUSH(whole->sections, output);
    Description description = {script, string_equal(name, "/DISCARD/") ? NULL : output};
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

// Everything since the last INSERT belongs to this one.
void parse_insert(Scanner *scanner) {
    Script *script = &scanner->link->script;
    Insertion insertion = {.is_after = accept_word(scanner, "AFTER"), .trailing = script->trailing};
    if (!insertion.is_after && !accept_word(scanner, "BEFORE"))
        unexpected(scanner, "AFTER or BEFORE");
    insertion.place = scanner_place(scanner);
    insertion.neighbour = expect_name(scanner, SECTION_CHARACTERS, "a section");
    while (script->inserted_count < script->sections.count)
        VECTOR_PUSH(insertion.sections, script->sections.items[script->inserted_count++]);
    VECTOR_PUSH(script->insertions, insertion);
    script->trailing = (Statements){0};
    script->has_sections = false;
}
