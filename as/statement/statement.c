// A statement is any number of labels, and then one of these, or nothing:
//
//     name = expression
//     .directive arguments
//     macro arguments
//     an instruction, which the machine reads
#include "as/statement/statement.h"

#include "as/directives/keyword.h"
#include "as/source/line_cache.h"

// What a statement was, as far as the line cache cares.
typedef enum Outcome { OUTCOME_OTHER, OUTCOME_DATA, OUTCOME_INSTRUCTION } Outcome;

static void define_label(Assembler *as, Text name, bool is_quoted) {
    as->depends_on_context = true;
    if (is_quoted || !is_digit(name.bytes[0])) {
        symbol_define_label(as, name, current_position(as));
        return;
    }
    if (strspn(name.bytes, "0123456789") != name.length)
        reject(as, name.bytes, "a label that starts with a digit must be all digits");
    symbol_define_numeric(as, strtoull(name.bytes, NULL, 10));
}

static ALWAYS_INLINE Outcome run_instruction(Assembler *as, Text word, Keyword *keyword) {
    if (lines_await_instruction(&as->lines))
        lines_note_instruction(as);
    as->machine->assemble(as, word, keyword);
    return OUTCOME_INSTRUCTION;
}

static Outcome run_keyword(Assembler *as, Text word) {
    Keyword *keyword = keyword_in_source(as, word);
    if (keyword->macro) {
        macro_expand(as, keyword->macro);
        return OUTCOME_OTHER;
    }
    if (word.bytes[0] == '.' && !keyword->directive)
        keyword->directive = directive_named(as, keyword->spelling.text);
    const Directive *directive = keyword->directive;
    if (UNLIKELY(as->current.section->is_struct))
        check_fits_struct(as, directive);
    if (!directive)
        return run_instruction(as, word, keyword);
    if (directive->run)
        directive->run(as);
    else
        directive->run_with(as, directive->argument);
    return directive->is_plain_data ? OUTCOME_DATA : OUTCOME_OTHER;
}

// wordless: instruction | line-marker | comment | nothing
static Outcome parse_wordless(Assembler *as) {
    if (scan_is(*as->at, SCAN_OPENS_INSTRUCTION)) {
        if (as->current.section->is_struct)
            check_fits_struct(as, NULL);
        return run_instruction(as, (Text){0}, NULL);
    }
    if (*as->at == '#') // the preprocessor's mark, whatever the machine's is
        parse_line_marker(as);
    if (scan_is(*as->at, SCAN_OPENING_COMMENT))
        as->at += strcspn(as->at, "\n");
    else if (!scan_is(*as->at, SCAN_END) && !at_statement_end(as))
        expected(as, "a label, a directive or an instruction");
    return OUTCOME_OTHER;
}

// statement: {name ":"} (name assignment | keyword arguments | wordless)
static Outcome parse_statement(Assembler *as) {
    for (;;) {
        bool is_quoted = peek(as) == '"';
        as->statement = as->at;
        Text word = is_quoted ? read_name(as) : read_word(as);
        if (!word.length)
            return parse_wordless(as);
        if (accept(as, ':')) {
            define_label(as, word, is_quoted);
        } else if (UNLIKELY(*as->at == '=')) {
            parse_assignment(as, word);
            return OUTCOME_OTHER;
        } else if (is_quoted) {
            expected(as, "':' or '='");
        } else {
            return run_keyword(as, word);
        }
    }
}

static void finish_statement(Assembler *as) {
    if (LIKELY(*as->at == '\n')) {
        as->at++;
        return;
    }
    if (!at_statement_end(as))
        expected(as, "the end of the statement");
    if (!*as->at && as->at < as->sources.current->end)
        reject(as, as->at, "there is a zero byte in this line");
    leave_statement(as);
}

static Outcome assemble_statement(Assembler *as) {
    as->depends_on_context = false;
    if (UNLIKELY(as->options.lists_lines))
        listing_begin_statement(as);
    Outcome outcome = parse_statement(as);
    finish_statement(as);
    if (UNLIKELY(as->options.lists_lines))
        listing_end_statement(as);
    if (UNLIKELY(as->sources.waiting))
        source_enter_waiting(as);
    return outcome;
}

static void assemble_and_remember(Assembler *as, CachedLine *entry, const LineKey *key,
                                  const char *line_end) {
    Buffer *bytes = current_bytes(as);
    size_t start = bytes->length;
    unsigned message_count = diag_warning_count + diag_error_count;
    Outcome outcome = assemble_statement(as);
    size_t size = bytes->length - start;
    if (outcome == OUTCOME_OTHER || as->depends_on_context || as->at != line_end || !size ||
        size > LONGEST_CACHED_CODE || message_count != diag_warning_count + diag_error_count)
        return;
    entry->key = *key;
    entry->size = size;
    entry->is_instruction = outcome == OUTCOME_INSTRUCTION;
    memcpy(entry->code, bytes->bytes + start, size);
    as->has_cached_lines = true;
}

// A bit for lines of data, and one for instructions, if they need no mapping symbol before them.
static unsigned kinds_to_copy(const Assembler *as) {
    enum { DATA = 1, INSTRUCTIONS = 2 };
    const Section *section = as->current.section;
    if (!as->machine->has_mapping_symbols)
        return DATA | INSTRUCTIONS;
    if (section->contents == CONTENTS_CODE)
        return section->alignment >= instruction_unit(as) ? INSTRUCTIONS : 0;
    return section->contents || !(section->flags & SHF_EXECINSTR) ? DATA : 0;
}

// Copies the code of known lines for as long as there are any, then assembles one statement.
static void assemble_through_cache(Assembler *as) {
    LineCache *cache = as->line_cache;
    Buffer *bytes = current_bytes(as);
    unsigned kinds = kinds_to_copy(as);
    LineKey key;
    const char *at = as->at;
    for (size_t length; (length = line_key(at, &key)); at += length) {
        CachedLine *entry = line_cache_entry(cache, &key);
        if (!line_keys_equal(&entry->key, &key) || !(kinds >> entry->is_instruction & 1)) {
            as->at = at;
            line_cache_prefetch(cache, at + length);
            assemble_and_remember(as, entry, &key, at + length);
            return;
        }
        if (lines_await_instruction(&as->lines) && entry->is_instruction) {
            as->statement = at;
            lines_note_instruction(as);
        }
        // Copying a whole block is quicker than copying just the right number of bytes.
        memcpy(buffer_reserve(bytes, BLOCK_SIZE), (char *)entry + sizeof key, BLOCK_SIZE);
        bytes->length += entry->size;
    }
    as->at = at;
    assemble_statement(as);
}

static void read_to_end(Assembler *as) {
    do {
        while (as->at < as->sources.current->end) {
            if (as->line_cache)
                assemble_through_cache(as);
            else
                assemble_statement(as);
        }
    } while (source_continue(as));
}

static void assemble_waiting_source(Assembler *as) {
    source_enter_waiting(as);
    line_cache_start(as);
    if (setjmp(as->recovery)) {
        as->sources.waiting = NULL;
        as->operand_grammar = NULL;
        as->expression_depth = 0;
        as->defines_formula = as->leaves_distances = false;
        if (as->at < as->statement || as->at > as->sources.current->end) // it was in a formula
            as->at = as->statement;
        skip_line(as);
    }
    read_to_end(as);
}

// After errors in a file: adds a note if it was meant for the C preprocessor.
static COLD void note_missing_preprocessor(const Source *source) {
    static const char *const DIRECTIVES[] = {"#define ", "#include "};
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES); i++) {
        const char *found = strstr(source->text, DIRECTIVES[i]);
        if (found && (found == source->text || found[-1] == '\n')) {
            report_note("%s has %slines, which are only comments to the assembler; name it .S and "
                        "build it with mini-cc to have it preprocessed",
                        source->name, DIRECTIVES[i]);
            return;
        }
    }
}

static void start_machine(Assembler *as) {
    const Punctuation *marks = &as->machine->punctuation;
    scan_add_classes(marks->comment, SCAN_END | SCAN_COMMENT);
    scan_add_classes(marks->opening_comment, SCAN_OPENING_COMMENT);
    scan_add_classes(marks->separator, SCAN_END | SCAN_SEPARATOR);
    scan_add_classes(marks->opens_instruction, SCAN_OPENS_INSTRUCTION);
    as->keywords.record_size = as->machine->keyword_size;
    as->machine->start(as);
}

void assemble_inputs(Assembler *as) {
    start_machine(as);
    lines_start(as);
    for (size_t i = 0; i < as->options.definitions.count; i++) {
        Text definition = text_of(as->options.definitions.items[i]);
        source_add_expansion(as, definition, &(Place){.file = "--defsym", .line = 1}, 1);
        assemble_waiting_source(as);
    }
    for (size_t i = 0; i < as->options.inputs.count && !as->has_ended; i++) {
        source_add_file(as, as->options.inputs.items[i]);
        const Source *source = as->sources.waiting;
        assemble_waiting_source(as);
        if (diag_error_count)
            note_missing_preprocessor(source);
    }
    as->statement = NULL;
    if (as->machine->end_input)
        as->machine->end_input(as);
}
