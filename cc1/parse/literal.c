// Numbers, character constants and strings: their types and values (C17 6.4.4 and 6.4.5).
#include "lib/c/literal.h"

#include "cc1/parse/parser.h"
#include "cc1/sema/constants/big.h"
#include "lib/c/characters.h"

// False if it is an error.
static bool report_problem(LiteralProblem problem, Location token) {
    Range range = {token + problem.offset, token + problem.offset + MAX(problem.width, 1)};
    if (problem.is_right_in_c23 && is_at_least(C23))
        return true;
    if (problem.message && problem.is_error)
        error_in(range, "%s", problem.message);
    else if (problem.message)
        warning_in(WARNING_CONSTRAINT, range, "%s", problem.message);
    return !problem.message || !problem.is_error;
}

static Expr *imaginary(Expr *number) {
    note_extension(number->location, "imaginary constants");
    Expr *zero = new_number(number->type, (Bits){0}, number->location);
    return new_binary(EXPR_MAKE_COMPLEX, complex_of(number->type), zero, number, number->location);
}

static Expr *bit_precise_constant(const IntegerLiteral *literal, Location location) {
    note_feature(C23, location, "the suffix 'wb'");
    Bits value;
    Type *type = read_bit_precise(literal->digits, literal->base, literal->is_unsigned, &value);
    if (type && !literal->is_imaginary)
        return new_number(type, value, location);
    if (type)
        error_at(location, "complex numbers of %s are not supported", quote_type(type));
    else
        error_at(location, "this constant is too large for any '_BitInt'");
    return error_expr(location);
}

// The first type that can hold the value. A decimal constant is not made unsigned unasked.
static Type *integer_type(const IntegerLiteral *literal, Location location) {
    bool may_be_unsigned = literal->is_unsigned || literal->base != 10;
    for (unsigned longs = literal->long_count; longs <= 2; longs++) {
        Type *type = int_with_longs(longs);
        uint64_t largest = UINT64_MAX >> (64 - type->width);
        if (!literal->is_unsigned && literal->value <= largest / 2)
            return type;
        if (may_be_unsigned && literal->value <= largest)
            return twin_of(type, true);
    }
    warning_at(WARNING_CONSTRAINT, location,
               "this integer constant is so large that it is unsigned");
    Type *widest = &basic_types[TYPE_INT128];
    return is_at_least(C99) && widest->size ? widest : twin_of(INT64_TYPE, true);
}

static Expr *integer_constant(Text spelling, Location location) {
    IntegerLiteral literal;
    if (!report_problem(decode_integer(spelling, &literal), location))
        return error_expr(location);
    if (literal.base == 2)
        note_feature(C23, location, "binary constants");
    if (literal.long_count == 2)
        note_long_long(location);
    if (literal.is_bit_precise)
        return bit_precise_constant(&literal, location);
    Expr *number = new_number(integer_type(&literal, location), (Bits){literal.value, 0}, location);
    return literal.is_imaginary ? imaginary(number) : number;
}

// NULL for a suffix that is not one of these.
static Type *floating_suffix_type(const char *suffix) {
    static const struct {
        const char *text;
        TypeKind kind;
        Flavour flavour;
    } suffixes[] = {
        {"", TYPE_DOUBLE, FLAVOUR_STANDARD},          {"f", TYPE_FLOAT, FLAVOUR_STANDARD},
        {"l", TYPE_LONG_DOUBLE, FLAVOUR_STANDARD},    {"d", TYPE_DOUBLE, FLAVOUR_STANDARD},
        {"w", TYPE_LONG_DOUBLE, FLAVOUR_STANDARD},    {"q", TYPE_FLOAT128, FLAVOUR_STANDARD},
        {"f32", TYPE_FLOAT, FLAVOUR_INTERCHANGE},     {"f64", TYPE_DOUBLE, FLAVOUR_INTERCHANGE},
        {"f128", TYPE_FLOAT128, FLAVOUR_STANDARD},    {"f32x", TYPE_DOUBLE, FLAVOUR_EXTENDED},
        {"f64x", TYPE_LONG_DOUBLE, FLAVOUR_EXTENDED}, {"f16", TYPE_FLOAT16, FLAVOUR_STANDARD},
    };
    // These two are for __float80 and __float128. AArch64 has the second, for long double.
    bool is_quad = strcasecmp(suffix, "q") == 0;
    if (!target_is_x86(options.target) && (is_quad || strcasecmp(suffix, "w") == 0))
        return is_quad ? &basic_types[TYPE_LONG_DOUBLE] : NULL;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strcasecmp(suffix, suffixes[i].text) == 0 && basic_types[suffixes[i].kind].size)
            return floating_type(suffixes[i].kind, suffixes[i].flavour);
    return NULL;
}

static bool is_imaginary_mark(char c) {
    return c && strchr("iIjJ", c);
}

static Type *floating_type_of(char *suffix, bool *is_imaginary, Location location) {
    size_t length = strlen(suffix);
    *is_imaginary = length && (is_imaginary_mark(*suffix) || is_imaginary_mark(suffix[length - 1]));
    if (is_imaginary_mark(*suffix))
        suffix++;
    else if (*is_imaginary)
        suffix[length - 1] = '\0';
    Type *type = floating_suffix_type(suffix);
    if (type && (*suffix | 0x20) == 'f' && suffix[1])
        note_feature(C23, location, "this suffix on a floating constant");
    else if (type && strlen(suffix) > (strchr("fFlL", *suffix) != NULL))
        note_extension(location, "this suffix on a floating constant");
    if (type)
        return type;
    error_at(location, "invalid suffix '%s' on a floating constant", suffix);
    return NULL;
}

// NULL for any other suffix. Both letters have one case.
static Type *decimal_suffix_type(const char *suffix) {
    static const char suffixes[][2][3] = {{"df", "DF"}, {"dd", "DD"}, {"dl", "DL"}};
    for (size_t i = 0; (*suffix | 0x20) == 'd' && i < COUNT_OF(suffixes); i++)
        if (string_equal(suffix, suffixes[i][0]) || string_equal(suffix, suffixes[i][1]))
            return &basic_types[TYPE_DECIMAL32 + i];
    return NULL;
}

static void check_range(Bits value, const Type *type, Location location) {
    if (floating_classify(floating_format(type), value) == FLOATING_INFINITE)
        warning_at(WARNING_OVERFLOW, location, "this constant is too large for %s",
                   quote_type(type));
}

static Expr *decimal_constant(const char *text, Type *type, Location location) {
    if (!type->size) {
        error_at(location, "%s has no type %s", options.target->name, quote_type(type));
        return error_expr(location);
    }
    note_feature(C23, location, "decimal floating constants");
    Bits value = floating_parse(floating_format(type), text);
    check_range(value, type, location);
    return new_number(type, value, location);
}

static NOINLINE Expr *floating_constant(Parser *parser, Text spelling, Location location) {
    parser->scratch.length = 0;
    for (size_t i = 0; i < spelling.length; i++)
        if (spelling.bytes[i] != '\'')
            put_char(&parser->scratch, spelling.bytes[i]);
    char *text = buffer_string(&parser->scratch);
    size_t length; // most are doubles, which then need no second reading
    Bits value = floating_parse_start(floating_format(DOUBLE_TYPE), text, &length);
    if ((text[1] | 0x20) == 'x') {
        note_feature(C99, location, "hexadecimal floating constants");
        if (!strpbrk(text, "pP")) {
            error_at(location, "a hexadecimal floating constant needs an exponent");
            return error_expr(location);
        }
    } else if (decimal_suffix_type(text + length)) {
        return decimal_constant(text, decimal_suffix_type(text + length), location);
    }
    bool is_imaginary;
    Type *type = floating_type_of(text + length, &is_imaginary, location);
    if (!type)
        return error_expr(location);
    if (options.single_constants && !text[length + is_imaginary])
        type = &basic_types[TYPE_FLOAT];
    // In GNU C, `d == 0.1` holds after `d = 0.1`, whatever the precision of arithmetic.
    bool is_exact = type->kind != TYPE_FLOAT16 && rounds_constants();
    Type *evaluated = is_exact ? type : evaluation_type(type);
    if (evaluated->kind != TYPE_DOUBLE)
        value = floating_parse(floating_format(evaluated), text);
    Bits rounded = evaluated == type
                       ? value
                       : floating_convert(floating_format(type), floating_format(evaluated), value);
    check_range(rounded, type, location);
    Expr *number = new_number(evaluated, value, location);
    if (evaluated == type)
        return is_imaginary ? imaginary(number) : number;
    if (is_imaginary)
        return with_excess_precision(imaginary(number), complex_of(type));
    return with_excess_precision(number, type);
}

// number = integer-constant | floating-constant
Expr *parse_number(Parser *parser) {
    enum { DIGITS_SURE_TO_FIT_INT = 9 };
    Text spelling = token_spelling(&parser->lexer, parser->token);
    Location location = here(parser);
    uint64_t value = 0; // most numbers are small and decimal
    size_t digits = 0;
    for (; is_digit(spelling.bytes[digits]); digits++)
        value = 10 * value + spelling.bytes[digits] - '0';
    bool is_plain = digits + ((spelling.bytes[digits] | 0x20) == 'u') == spelling.length &&
                    digits <= DIGITS_SURE_TO_FIT_INT && (digits == 1 || *spelling.bytes != '0');
    Type *plain_type = spelling.length == digits ? INT_TYPE : UNSIGNED_TYPE;
    Expr *number = is_plain ? new_number(plain_type, (Bits){value, 0}, location)
                   : number_is_floating(spelling) ? floating_constant(parser, spelling, location)
                                                  : integer_constant(spelling, location);
    advance(parser);
    return spanning(parser, location, number);
}

static Type *character_type(Encoding encoding) {
    switch (encoding) {
    case ENCODING_PLAIN: return CHAR_TYPE;
    case ENCODING_UTF8: return is_at_least(C23) ? twin_of(CHAR_TYPE, true) : CHAR_TYPE;
    case ENCODING_UTF16: return &basic_types[TYPE_UNSIGNED_SHORT];
    case ENCODING_UTF32: return UNSIGNED_TYPE;
    default: return WCHAR_TYPE;
    }
}

static void note_unportable_escapes(Text spelling, Location location) {
    if (!warning_is_enabled(WARNING_PEDANTIC) || raw_string_contents(spelling).bytes)
        return;
    for (size_t i = 0; i < spelling.length; i++) {
        char escaped = spelling.bytes[i] == '\\' ? spelling.bytes[++i] : '\0';
        if (escaped == 'e' || escaped == 'E')
            note_extension(location + i - 1, "the escape sequence '\\e'");
        else if (escaped && strchr("({[%", escaped))
            note_extension(location + i - 1, "this escape sequence");
        else if (escaped == 'u' || escaped == 'U')
            note_feature(C99, location + i - 1, "universal character names");
    }
}

// character = character-constant
Expr *parse_character(Parser *parser) {
    Text spelling = token_spelling(&parser->lexer, parser->token);
    Location location = advance(parser);
    note_unportable_escapes(spelling, location);
    CharacterLiteral literal;
    if (!report_problem(decode_character(spelling, options.unsigned_char, options.target, &literal),
                        location))
        return error_expr(location);
    Type *type = literal.encoding == ENCODING_PLAIN ? INT_TYPE : character_type(literal.encoding);
    Expr *number = spanning(parser, location, new_integer(type, literal.value, location));
    if (literal.is_multicharacter)
        warning_in(WARNING_MULTICHAR, number->range,
                   "multi-character character constant; a string goes in double quotes");
    return number;
}

// Adjacent strings are one, and a prefix on any of them holds for all.
static Encoding gather_pieces(Parser *parser) {
    Encoding encoding = ENCODING_PLAIN;
    for (parser->pieces.count = 0; at(parser, TOKEN_STRING); advance(parser)) {
        Encoding own = literal_encoding(token_spelling(&parser->lexer, parser->token));
        if (own && encoding && own != encoding)
            error_at(here(parser), "strings with different prefixes cannot be joined");
        encoding = own ? own : encoding;
        VECTOR_PUSH(parser->pieces, parser->token);
    }
    return encoding;
}

// string = string-literal+
Expr *parse_string(Parser *parser) {
    Location location = here(parser);
    Encoding encoding = encoding_for(options.target, gather_pieces(parser));
    Buffer *elements = &parser->scratch;
    elements->length = 0;
    for (size_t i = 0; i < parser->pieces.count; i++) {
        Token piece = parser->pieces.items[i];
        Text spelling = token_spelling(&parser->lexer, piece);
        note_unportable_escapes(spelling, piece.location);
        report_problem(decode_string(spelling, encoding, elements), piece.location);
    }
    size_t longest = is_at_least(C99) ? 4095 : 509;
    if (elements->length > longest * encoding_unit_size(encoding) && !unit.extensions)
        warning_at(WARNING_OVERLENGTH_STRINGS, location,
                   "this string is longer than the %zu characters that every compiler must allow",
                   longest);
    put_repeated(elements, '\0', encoding_unit_size(encoding));
    const char *bytes = arena_copy(unit.tree, elements->bytes, elements->length);
    return spanning(parser, location,
                    new_string(bytes, elements->length, character_type(encoding), location));
}

// plain-string = string
Text parse_plain_string(Parser *parser) {
    if (!at(parser, TOKEN_STRING)) {
        syntax_error(parser, "a string");
        return text_of("");
    }
    unit.extensions++; // what is no string of the program's may have any length
    const Expr *literal = parse_string(parser);
    unit.extensions--;
    if (literal->type->base->size != 1)
        error_in(literal->range, "a wide string cannot be used here");
    return (Text){literal->string->bytes, literal->string->size - 1};
}
