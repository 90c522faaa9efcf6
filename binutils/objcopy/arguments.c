#include "binutils/objcopy/arguments.h"

#include "binutils/common/command/options.h"
#include "lib/base/file.h"
#include "lib/base/utf8.h"
#include "lib/diag/diag.h"

#include <strings.h>

typedef struct Pair {
    char *left, *right;
} Pair;

static Pair split_at_equals(const char *argument, const char *form) {
    char *right = text_to_string(text_of(argument)), *left = strsep(&right, "=");
    if (!right || !left[0] || !right[0])
        fatal("'%s' is not of the form %s", argument, form);
    return (Pair){left, right};
}

static uint64_t parse_number(const char *text) {
    uint64_t value;
    if (!read_number(text, &value))
        fatal("'%s' is not a number", text);
    return value;
}

// Several of GNU's words mean nothing in ELF. A section is writable unless it is "readonly".
static SectionFlags parse_section_flags(char *list) {
    static const struct {
        const char *word;
        SectionFlags meaning;
    } words[] = {
        {"alloc", {SHF_ALLOC, false}},
        {"code", {SHF_EXECINSTR, false}},
        {"readonly", {SHF_WRITE, false}},
        {"merge", {SHF_MERGE, false}},
        {"strings", {SHF_STRINGS, false}},
        {"exclude", {SHF_EXCLUDE, false}},
        {"contents", {0, true}},
        {"load", {0, true}},
        {"noload", {0, false}},
        {"data", {0, false}},
        {"rom", {0, false}},
        {"debug", {0, false}},
    };
    SectionFlags result = {0};
    for (const char *word; (word = strsep(&list, ","));) {
        size_t i = 0;
        while (strcasecmp(words[i].word, word) != 0)
            if (++i == COUNT_OF(words))
                fatal("'%s' is not a section flag; try alloc, load, readonly, code or contents",
                      word);
        result.flags |= words[i].meaning.flags;
        result.has_contents |= words[i].meaning.has_contents;
    }
    result.flags ^= SHF_WRITE;
    return result;
}

void take_section_renaming(Plan *plan, const char *argument) {
    Pair pair = split_at_equals(argument, "OLD=NEW[,FLAG]...");
    const char *name = strsep(&pair.right, ",");
    VECTOR_PUSH(plan->changes, (SectionChange){CHANGE_NAME, pair.left, .name = name});
    if (pair.right)
        VECTOR_PUSH(plan->changes, (SectionChange){CHANGE_FLAGS, pair.left,
                                                   .flags = parse_section_flags(pair.right)});
}

void take_section_flags(Plan *plan, const char *argument) {
    Pair pair = split_at_equals(argument, "SECTION=FLAG[,FLAG]...");
    VECTOR_PUSH(plan->changes,
                (SectionChange){CHANGE_FLAGS, pair.left, .flags = parse_section_flags(pair.right)});
}

void take_section_alignment(Plan *plan, const char *argument) {
    Pair pair = split_at_equals(argument, "SECTION=ALIGNMENT");
    uint64_t alignment = parse_number(pair.right);
    if (!is_power_of_two(alignment))
        fatal("the alignment %s is not a power of two", pair.right);
    VECTOR_PUSH(plan->changes, (SectionChange){CHANGE_ALIGNMENT, pair.left, .value = alignment});
}

// A section's name may have a hyphen in it, so the sign is the last one.
void take_section_address(Plan *plan, const char *argument, ChangeKind kind) {
    const char *sign = strchr(argument, '=');
    sign = sign ? sign : strrchr(argument, '+');
    sign = sign ? sign : strrchr(argument, '-');
    if (!sign)
        fatal("'%s' is not of the form SECTION=ADDRESS, SECTION+OFFSET or SECTION-OFFSET",
              argument);
    uint64_t value = parse_number(sign + 1);
    VECTOR_PUSH(plan->changes,
                (SectionChange){kind, text_to_string((Text){argument, sign - argument}),
                                .value = *sign == '-' ? -value : value,
                                .is_relative = *sign != '='});
}

Text read_contents(const char *path) {
    File file = file_read_or_exit(path);
    return (Text){file.bytes, file.size};
}

void take_section_output(SectionFiles *files, const char *argument) {
    Pair pair = split_at_equals(argument, "SECTION=FILE");
    VECTOR_PUSH(*files, (SectionFile){.section = pair.left, .path = pair.right});
}

void take_section_input(SectionFiles *files, const char *argument) {
    take_section_output(files, argument);
    VECTOR_LAST(*files).contents = read_contents(VECTOR_LAST(*files).path);
}

static void add_renaming(Plan *plan, Pair pair) {
    void **slot = map_slot(&plan->new_names, text_of(pair.left));
    if (*slot)
        fatal("the symbol '%s' is given two new names", pair.left);
    *slot = pair.right;
}

void take_symbol_renaming(Plan *plan, const char *argument) {
    add_renaming(plan, split_at_equals(argument, "OLD=NEW"));
}

static void take_symbol_flag(NewSymbol *symbol, const char *word) {
    if (string_equal(word, "global") || string_equal(word, "export"))
        symbol->binding = STB_GLOBAL;
    else if (string_equal(word, "local"))
        symbol->binding = STB_LOCAL;
    else if (string_equal(word, "weak"))
        symbol->binding = STB_WEAK;
    else if (string_equal(word, "function"))
        symbol->type = STT_FUNC;
    else if (string_equal(word, "object"))
        symbol->type = STT_OBJECT;
    else
        fatal("the symbol flag '%s' is not supported; try global, local, weak, function or object",
              word);
}

void take_new_symbol(Plan *plan, const char *argument) {
    Pair pair = split_at_equals(argument, "NAME=[SECTION:]VALUE[,FLAG]...");
    char *place = strsep(&pair.right, ",");
    // A list of flags must say "global" itself.
    NewSymbol symbol = {.name = pair.left, .binding = pair.right ? STB_LOCAL : STB_GLOBAL};
    if (strchr(place, ':'))
        symbol.section = strsep(&place, ":");
    symbol.value = parse_number(place);
    for (const char *word; (word = strsep(&pair.right, ","));)
        take_symbol_flag(&symbol, word);
    VECTOR_PUSH(plan->new_symbols, symbol);
}

// The words of a file in which each line has `per_line` of them, or none.
static Strings read_words(const char *path, size_t per_line) {
    static const char spaces[] = " \t\r";
    char *rest = text_to_string(read_contents(path));
    rest += byte_order_mark_length(rest);
    Strings words = {0};
    Place place = {.file = path};
    for (char *line; (line = strsep(&rest, "\n"));) {
        place.line++;
        *strchrnul(line, '#') = '\0';
        size_t first = words.count;
        for (char *word = strtok(line, spaces); word; word = strtok(NULL, spaces))
            VECTOR_PUSH(words, word);
        if (words.count != first && words.count != first + per_line) {
            diag_report(SEVERITY_ERROR, &place, "expected %s on this line",
                        per_line == 1 ? "one name" : "an old name and a new one");
            exit(EXIT_FAILURE);
        }
    }
    return words;
}

void read_name_list(NameSet *set, const char *path) {
    Strings words = read_words(path, 1);
    for (size_t i = 0; i < words.count; i++)
        name_set_add(set, words.items[i]);
    VECTOR_FREE(words);
}

void read_renaming_list(Plan *plan, const char *path) {
    Strings words = read_words(path, 2);
    for (size_t i = 0; i < words.count; i += 2)
        add_renaming(plan, (Pair){(char *)words.items[i], (char *)words.items[i + 1]});
    VECTOR_FREE(words);
}
