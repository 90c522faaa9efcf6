// The values of the variables on the line that a report quotes. The line is not parsed. Each name
// in it is looked up in the scopes around the code, and followed through any `.member`, `->member`
// and simple `[index]` after it. Only unoptimised code is looked into, since only there is a
// variable's memory sure to hold its value.
#include "lib/runtime/checks/report/values.h"

enum { MOST_SHOWN = 8 };

typedef struct Scanner {
    const Excerpt *excerpt;
    const char *at, *end;
    Viewpoint view;
    Unit *unit;
    Scopes scopes;
    Text shown[MOST_SHOWN];
    size_t shown_count;
} Scanner;

// ---- The text

static bool is_word_byte(unsigned char byte) {
    return byte == '_' || byte == '$' || byte >= 0x80 || (byte >= '0' && byte <= '9') ||
           ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

static void skip_spaces(Scanner *scanner) {
    while (scanner->at < scanner->end && (unsigned char)*scanner->at <= ' ')
        scanner->at++;
}

static bool take(Scanner *scanner, const char *token) {
    size_t length = strlen(token);
    skip_spaces(scanner);
    if ((size_t)(scanner->end - scanner->at) < length || memcmp(scanner->at, token, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

static Text take_word(Scanner *scanner) {
    skip_spaces(scanner);
    const char *start = scanner->at;
    while (scanner->at < scanner->end && is_word_byte(*scanner->at))
        scanner->at++;
    return (Text){start, scanner->at - start};
}

static void skip_past(Scanner *scanner, const char *closer) {
    while (scanner->at < scanner->end && !take(scanner, closer))
        scanner->at += scanner->at < scanner->end && *scanner->at == '\\' ? 2 : 1;
    scanner->at = MIN(scanner->at, scanner->end);
}

// ---- Names

static bool is_blamed(const Scanner *scanner, const char *at) {
    const Excerpt *excerpt = scanner->excerpt;
    return excerpt->has_site && (size_t)(at - excerpt->text) - excerpt->start < excerpt->width;
}

// A variable that this very line declares may have no value yet, unless the mistake uses it. One
// that a later line declares does not hide an outer one yet.
static Object find_variable(const Scanner *scanner, Text name) {
    for (size_t depth = scanner->scopes.count + 1; depth--;) {
        DebugEntry scope = depth ? scanner->scopes.items[depth - 1] : root_entry(scanner->unit);
        FOR_EACH_CHILD (variable, &scope) {
            bool is_parameter = variable.tag == DW_TAG_formal_parameter;
            const char *own =
                is_parameter || variable.tag == DW_TAG_variable ? name_of(&variable) : NULL;
            if (!own || !text_is(name, own))
                continue;
            uint64_t line = depth && !is_parameter ? number_of(&variable, DW_AT_decl_line) : 0;
            if (line > scanner->excerpt->line)
                continue;
            bool is_ready = line < scanner->excerpt->line || is_blamed(scanner, name.bytes);
            return is_ready ? variable_object(&scanner->view, &variable) : (Object){0};
        }
        if (scope.tag == DW_TAG_inlined_subroutine)
            depth = 1;
    }
    return (Object){0};
}

static bool find_integer(const Scanner *scanner, Text word, int64_t *value) {
    enum { MOST_DIGITS = 9 };
    size_t digits = 0;
    for (*value = 0; digits < MIN(word.length, MOST_DIGITS); digits++) {
        if (word.bytes[digits] < '0' || word.bytes[digits] > '9')
            break;
        *value = 10 * *value + word.bytes[digits] - '0';
    }
    if (digits)
        return digits == word.length && (digits == 1 || *word.bytes != '0');
    Object variable = find_variable(scanner, word);
    return is_integer_type(&variable.type) && read_integer(&variable, value) == READ_WELL;
}

// The part of the object that the text goes on to select, if it does.
static Object take_selection(Scanner *scanner, const Object *whole) {
    int64_t index;
    if (take(scanner, "."))
        return member_named(whole, take_word(scanner));
    if (take(scanner, "->")) {
        Object record = element_of(&scanner->view, whole, 0);
        return member_named(&record, take_word(scanner));
    }
    if (take(scanner, "[") && find_integer(scanner, take_word(scanner), &index) &&
        take(scanner, "]"))
        return element_of(&scanner->view, whole, index);
    return (Object){0};
}

static void show(Scanner *scanner, Text text, const Object *object) {
    char byte;
    for (size_t i = 0; i < scanner->shown_count; i++)
        if (text_equal(scanner->shown[i], text))
            return;
    if (scanner->shown_count == MOST_SHOWN ||
        read_bytes(&byte, object->address, 1) == READ_FORBIDDEN)
        return;
    put(scanner->shown_count ? "          " : "    where ");
    scanner->shown[scanner->shown_count++] = text;
    put_bytes(text.bytes, text.length);
    put(" = ");
    print_object(&scanner->view, object);
    put("\n");
}

// What is about to be overwritten is of no interest.
static bool is_assigned(Scanner *scanner) {
    const char *at = scanner->at;
    bool is_assignment = take(scanner, "=") && !take(scanner, "=");
    scanner->at = at;
    return is_assignment;
}

// Shows the variable, and the last part of it that can be reached.
static void show_name(Scanner *scanner, Text name) {
    Object variable = find_variable(scanner, name), last = {0};
    const char *start = name.bytes, *end = scanner->at;
    bool is_target = start > scanner->excerpt->text && start[-1] == '*';
    if (!variable.type.tag || (!is_target && is_assigned(scanner)))
        return;
    show(scanner, name, &variable);
    for (Object part = variable; (part = take_selection(scanner, &part)).type.tag;) {
        if (is_assigned(scanner))
            break;
        last = part;
        end = scanner->at;
    }
    if (last.type.tag)
        show(scanner, (Text){start, end - start}, &last);
    scanner->at = start + name.length; // an index has names of its own
}

static void scan_line(Scanner *scanner) {
    while (!take(scanner, "//") && scanner->at < scanner->end) {
        Text word;
        if (take(scanner, "/*"))
            skip_past(scanner, "*/");
        else if (take(scanner, "\""))
            skip_past(scanner, "\"");
        else if (take(scanner, "'"))
            skip_past(scanner, "'");
        else if (take(scanner, ".") || take(scanner, "->"))
            take_word(scanner);
        else if (!(word = take_word(scanner)).length)
            scanner->at++;
        else if (text_is(word, "struct") || text_is(word, "union") || text_is(word, "enum"))
            take_word(scanner);
        else
            show_name(scanner, word);
    }
}

void print_variables(const Excerpt *excerpt, const Frame *frame, uintptr_t frame_address) {
    static Scanner scanner;
    Module *module = module_at(current_address(frame));
    if (!module || !excerpt->text || !frame_address)
        return;
    scanner.excerpt = excerpt;
    scanner.at = excerpt->text;
    scanner.end = excerpt->text + excerpt->length;
    scanner.view = (Viewpoint){frame, frame_address, current_address(frame) - module->bias};
    scanner.unit = unit_at(module, scanner.view.address);
    scanner.shown_count = 0;
    if (!scanner.unit || !scanner.unit->keeps_variables)
        return;
    find_scopes(&scanner.scopes, scanner.unit, scanner.view.address);
    if (scanner.scopes.count)
        scan_line(&scanner);
}
