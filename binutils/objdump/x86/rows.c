// Finds the row that fits an instruction, and reads its notation, which rows.h explains.
#include "binutils/objdump/x86/rows.h"

#include "binutils/objdump/x86/registers.h"
#include "lib/base/text.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Match {
    const Encoding *encoding;
    const Dialect *dialect;
    Meaning *meaning;
    bool needs_immediate, has_implied_operands;
} Match;

// The next word of a list, which is empty at the end.
static Text next_word(const char **cursor) {
    const char *start = *cursor + strspn(*cursor, " ,");
    *cursor = start + strcspn(start, " ,");
    return (Text){start, *cursor - start};
}

static void use(Match *match, unsigned prefixes) {
    match->meaning->used_prefixes |= prefixes;
}

static bool read_w(Match *match) {
    use(match, REX_W);
    return match->encoding->extension & REX_W;
}

static unsigned read_operand_size(Match *match) {
    use(match, match->encoding->prefixes & REX_W ? REX_W : HAS_OPERAND_SIZE);
    return encoding_operand_size(match->encoding);
}

static unsigned read_stack_size(Match *match) {
    use(match, match->encoding->prefixes & REX_W ? 0 : HAS_OPERAND_SIZE);
    return encoding_stack_size(match->encoding);
}

static bool take_property(Match *match, Text word) {
    if (text_is(word, "*"))
        match->meaning->is_indirect = true;
    else if (text_is(word, "order"))
        match->meaning->keeps_order = true;
    else if (text_is(word, "told"))
        match->meaning->keeps_order = match->has_implied_operands = true;
    else
        return false;
    return true;
}

static bool condition_holds(Match *match, Text word) {
    const Encoding *encoding = match->encoding;
    unsigned digit = word.bytes[1] - '0';
    switch (word.bytes[0]) {
    case '/': return encoding->reg == digit;
    case '=': return encoding->bytes[encoding->opcode_end] == strtoul(word.bytes + 1, NULL, 16);
    case 'W': return read_w(match) == digit;
    case 'B': return !(encoding->extension & REX_B);
    default: break;
    }
    if (text_is(word, "reg") || text_is(word, "mem"))
        return encoding->has_memory == text_is(word, "mem");
    if (text_is(word, "64") || text_is(word, "32"))
        return (encoding->mode == 64) == text_is(word, "64");
    if (text_is(word, "67"))
        return encoding->prefixes & HAS_ADDRESS_SIZE;
    if (text_is(word, "rip"))
        return is_rip_relative(encoding);
    if (text_is(word, "np"))
        return !encoding->selector;
    use(match, encoding->selector == PREFIX_OPERAND_SIZE ? HAS_OPERAND_SIZE : HAS_REPEAT);
    return encoding->selector == strtoul(word.bytes, NULL, 16);
}

static bool conditions_hold(Match *match, const char *conditions) {
    for (Text word; (word = next_word(&conditions)).length;)
        if (!take_property(match, word) && !condition_holds(match, word))
            return false;
    return true;
}

static unsigned size_of(Match *match, char letter) {
    const Encoding *encoding = match->encoding;
    switch (letter) {
    case 'b': return 1;
    case 'w': return 2;
    case 'd': return 4;
    case 'q': return 8;
    case 't': return 10;
    case 'o': return 16;
    case 'v': return read_operand_size(match);
    case 'z': return read_stack_size(match) == 2 ? 2 : 4;
    case 'k': return read_stack_size(match);
    case 'y': return read_w(match) && encoding->mode == 64 ? 8 : 4;
    case 'a': use(match, HAS_ADDRESS_SIZE); return encoding->address_size;
    case 'm': return encoding->mode == 64 ? 8 : 4;
    case 'p': use(match, HAS_OPERAND_SIZE); return encoding_operand_size(encoding) == 2 ? 4 : 6;
    case 'V': return encoding->has_memory ? 2 : read_operand_size(match);
    default: return 0;
    }
}

static unsigned extended(Match *match, unsigned field, unsigned rex_bit) {
    use(match, rex_bit);
    return match->encoding->extension & rex_bit ? field + 8 : field;
}

static bool name_general(Match *match, Operand *operand, unsigned number) {
    if (operand->size == 1 && number >= 4)
        use(match, HAS_REX);
    const char *name =
        general_register_name(number & 15, operand->size, match->encoding->prefixes & HAS_REX);
    snprintf(operand->name, sizeof operand->name, "%s", name);
    return number < 16;
}

static bool name_numbered(Operand *operand, const char *family, unsigned number, unsigned count) {
    snprintf(operand->name, sizeof operand->name, "%s%u", family, number % 32);
    return number < count;
}

static bool name_vector(Operand *operand, unsigned number) {
    return name_numbered(operand, vector_family(operand->size), number, 32);
}

// False if the encoding names a register that does not exist.
static bool name_register(Match *match, Operand *operand, char place) {
    static const char *const segments[] = {"es", "cs", "ss", "ds", "fs", "gs", "?", "?"};
    const Encoding *encoding = match->encoding;
    unsigned reg = encoding->reg, rm = encoding->rm;
    switch (place) {
    case 'E':
    case 'R': return name_general(match, operand, extended(match, rm, REX_B));
    case 'G': return name_general(match, operand, extended(match, reg, REX_R));
    case 'a': return name_general(match, operand, 0);
    case 'r': return name_general(match, operand, extended(match, encoding->opcode & 7, REX_B));
    case 'W':
    case 'U': return name_vector(operand, extended(match, rm, REX_B));
    case 'V': return name_vector(operand, extended(match, reg, REX_R));
    case 'Q': return name_numbered(operand, "mm", rm, 8);
    case 'P': return name_numbered(operand, "mm", reg, 8);
    case 'L': return name_numbered(operand, "bnd", extended(match, rm, REX_B), 4);
    case 'N': return name_numbered(operand, "bnd", extended(match, reg, REX_R), 4);
    case 'C': return name_numbered(operand, "cr", extended(match, reg, REX_R), 16);
    case 'D':
        return name_numbered(operand, match->dialect->is_intel ? "dr" : "db",
                             extended(match, reg, REX_R), 16);
    case 'F': snprintf(operand->name, sizeof operand->name, "st(%u)", rm & 7); return true;
    default:
        assert(place == 'S');
        snprintf(operand->name, sizeof operand->name, "%s", segments[encoding->reg]);
        return true;
    }
}

static bool take_operand(Match *match, Operand *operand, Text word) {
    char place = word.bytes[0];
    if (place == '%') {
        memcpy(operand->name, word.bytes + 1, word.length - 1);
        return true;
    }
    operand->size = size_of(match, word.bytes[1]);
    if (match->encoding->has_memory && strchr("EMWQL", place)) {
        operand->kind = OPERAND_MEMORY;
        return true;
    }
    if (strchr(match->encoding->has_memory ? "RUF" : "M", place))
        return false;
    switch (place) {
    case 'I':
        operand->encoded_size = MIN(operand->size, 4);
        operand->kind = OPERAND_IMMEDIATE;
        break;
    case 'i':
        operand->encoded_size = 1;
        operand->kind = OPERAND_IMMEDIATE;
        break;
    case 'J':
        operand->encoded_size = operand->size;
        operand->kind = OPERAND_TARGET;
        break;
    case 'p':
        operand->encoded_size = operand->size;
        operand->kind = OPERAND_FAR_ADDRESS;
        break;
    case 'O':
        operand->encoded_size = match->encoding->address_size;
        operand->kind = OPERAND_OFFSET;
        break;
    case 'X': operand->kind = OPERAND_SOURCE; break;
    case 'Y': operand->kind = OPERAND_DESTINATION; break;
    case 'x': operand->kind = OPERAND_TABLE; break;
    case 'd': operand->kind = OPERAND_PORT; break;
    default: return name_register(match, operand, place);
    }
    return true;
}

// The word that the last byte puts in a mnemonic, or NULL if it must be shown as a number.
static const char *selected_word(const Encoding *encoding, char kind) {
    static const char *const floats[] = {"eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"};
    static const char *const halves[] = {"lqlq", "hqlq", "lqhq", "hqhq", [0x10] = "lqhq", "hqhq"};
    unsigned byte = encoding->bytes[encoding->address_end];
    if (kind == '?')
        return byte < COUNT_OF(floats) ? floats[byte] : NULL;
    return byte < COUNT_OF(halves) ? halves[byte] : NULL;
}

static unsigned choose_alternative(Match *match, char bracket) {
    switch (bracket) {
    case '{': match->meaning->is_spelled = true; return match->dialect->is_intel;
    case '[': return read_w(match);
    case '<': return read_operand_size(match) / 4;
    default: return size_of(match, 'a') / 4;
    }
}

// Skips to the end of the alternative that starts at `at`.
static const char *skip_alternative(const char *at) {
    for (int depth = 0; depth || !strchr("|}]>)", *at); at++)
        depth += (strchr("{[<(", *at) != NULL) - (strchr("}]>)", *at) != NULL);
    return at;
}

static char *put_stack_suffix(Match *match, char *out) {
    const Dialect *dialect = match->dialect;
    unsigned size = read_stack_size(match);
    match->meaning->is_spelled = true;
    if (size != dialect->mode / 8 || (dialect->always_suffix && !dialect->is_intel))
        *out++ = size == 4 && dialect->is_intel ? 'd' : size_suffix(size);
    return out;
}

static void expand_mnemonic(Match *match, const char *at) {
    for (char *out = match->meaning->mnemonic; *at; at++) {
        if (strchr("{[<(", *at)) {
            for (unsigned skips = choose_alternative(match, *at); skips; skips--)
                at = skip_alternative(at + 1);
        } else if (*at == '|') {
            while (*at == '|')
                at = skip_alternative(at + 1);
        } else if (*at == '^') {
            out = put_stack_suffix(match, out);
        } else if (strchr("?&", *at)) {
            const char *word = selected_word(match->encoding, *at);
            out = stpcpy(out, word ? word : *at == '&' ? "q" : "");
            match->needs_immediate = !word;
            match->meaning->hidden_bytes = word != NULL;
        } else if (*at == '\\') {
            *out++ = *++at;
        } else if (!strchr("}]>)", *at)) {
            *out++ = *at;
        }
    }
}

static Verdict try_row(Match *match, const Row *row) {
    Meaning *meaning = match->meaning;
    if (!conditions_hold(match, row->conditions))
        return VERDICT_UNKNOWN;
    if (!row->mnemonic)
        return VERDICT_INVALID;
    const char *operands =
        match->has_implied_operands && match->dialect->is_intel ? "" : row->operands;
    for (Text word; (word = next_word(&operands)).length;)
        if (!take_operand(match, &meaning->operands[meaning->operand_count++], word))
            return VERDICT_UNKNOWN;
    expand_mnemonic(match, row->mnemonic);
    if (match->needs_immediate)
        take_operand(match, &meaning->operands[meaning->operand_count++], text_of("Ib"));
    return VERDICT_VALID;
}

Verdict meaning_from_rows(Meaning *meaning, const Encoding *encoding, const Dialect *dialect) {
    for (const Row *row = legacy_rows; row < legacy_rows + legacy_row_count; row++) {
        if (row->opcode != encoding->opcode)
            continue;
        Match match = {encoding, dialect, .meaning = meaning};
        Verdict verdict = try_row(&match, row);
        if (verdict != VERDICT_UNKNOWN)
            return verdict;
        *meaning = (Meaning){0};
    }
    return VERDICT_UNKNOWN;
}
