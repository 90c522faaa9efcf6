// Declaration specifiers (C17 6.7.1 to 6.7.5): the words before the declarators, in any order.
#include "cc1/parse/parser.h"
#include "cc1/sema/nested/nested.h"
#include "cc1/sema/warnings/warnings.h"
#include "lib/bit_int/calls.h"

// The words that make up the type, as they are gathered.
typedef struct TypeWords {
    Type *base;       // from `int`, `double`, `struct s`, a typedef name and the like
    bool is_keyword;  // so that the words below may modify it
    bool is_inferred; // __auto_type
    bool is_short, is_signed, is_unsigned, is_complex;
    uint8_t long_count;
    unsigned bit_int_width;
} TypeWords;

bool at_type_name(const Parser *parser) {
    return starts_type_name(parser->token);
}

bool at_unknown_type(const Parser *parser) {
    if (!at(parser, TOKEN_IDENTIFIER) || parser->token.name->ordinary)
        return false;
    TokenKind next = peek(parser, 1);
    return next == TOKEN_IDENTIFIER || next == TOKEN_STAR ||
           token_serves(next, AS_TYPE_SPECIFIER | AS_TYPE_QUALIFIER);
}

bool at_declaration(const Parser *parser) {
    return starts_declaration(parser->token) || at_unknown_type(parser);
}

// Qualifiers.

// 0 if the token is none. _Atomic before a parenthesis is a type specifier.
static unsigned qualifier_at(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    if (kind == TOKEN_ATOMIC && peek(parser, 1) == TOKEN_LEFT_PAREN)
        return 0;
    return token_kinds[kind].qualifier;
}

static void take_qualifier(Parser *parser, unsigned qualifier, unsigned *qualifiers) {
    Location location = advance(parser);
    if (*qualifiers & qualifier) {
        note_feature(C99, location, "repeating a qualifier");
        if (is_at_least(C99) && warning_is_enabled(WARNING_DUPLICATE_DECL_SPECIFIER) &&
            !has_macro_on_line(location))
            warning_at(WARNING_DUPLICATE_DECL_SPECIFIER, location, "this qualifier is repeated");
    }
    if (qualifier == QUALIFIER_ATOMIC)
        note_feature(C11, location, "'_Atomic'");
    *qualifiers |= qualifier;
}

// qualifiers = ("const" | "volatile" | "restrict" | "_Atomic" | attributes)*
unsigned parse_qualifiers(Parser *parser, Attribute **attributes) {
    unsigned qualifiers = 0;
    for (;;) {
        parse_attributes(parser, attributes);
        unsigned qualifier = qualifier_at(parser);
        if (!qualifier)
            return qualifiers;
        take_qualifier(parser, qualifier, &qualifiers);
    }
}

// Specifiers with something in parentheses.

// inner-type = type-name
//
// The variable lengths of a type that is named here are evaluated with the declaration's own.
static Type *parse_inner_type(Parser *parser) {
    Expr *sizes;
    Type *type = parse_type_name(parser, &sizes);
    if (sizes)
        unit.pending_sizes = new_sequence(unit.pending_sizes, sizes);
    return type;
}

// typeof-operand = type-name | expression
static Type *parse_typeof_operand(Parser *parser) {
    if (at_type_name(parser))
        return parse_inner_type(parser);
    size_t mark = begin_unevaluated();
    Expr *operand = parse_expression(parser);
    bool runs = operand->type->is_variably_modified && operand->has_effects;
    end_unevaluated(mark, runs);
    if (operand->kind == EXPR_MEMBER && operand->member->is_bit_field)
        error_in(operand->range, "cannot apply 'typeof' to a bit-field");
    if (runs)
        unit.pending_sizes = new_sequence(unit.pending_sizes, discard(operand));
    // An array keeps its order, so that memcpy can fill one of the same type.
    return is_array(operand->type) ? operand->type : in_native_order(operand->type);
}

// atomic-operand = type-name
static Type *parse_atomic_operand(Parser *parser) {
    Location location = here(parser);
    Type *type = parse_inner_type(parser);
    note_feature(C11, location, "'_Atomic'");
    if (type->qualifiers)
        error_at(location, "'_Atomic' cannot be applied to the qualified type %s",
                 quote_type(type));
    return qualify(type, QUALIFIER_ATOMIC, location);
}

// bit-int-width = conditional
static Type *parse_bit_int_width(Parser *parser, TypeWords *words) {
    Expr *width = parse_conditional(parser);
    Bits value;
    note_feature(C23, width->range.start, "'_BitInt'");
    if (!require_integer_constant(width, "the width of a '_BitInt'", &value))
        return ERROR_TYPE;
    if (!value.low || wide_of(value) > WIDEST_BIT_INT) {
        error_in(width->range, "only widths from 1 to %d are supported for '_BitInt'",
                 WIDEST_BIT_INT);
        return ERROR_TYPE;
    }
    words->bit_int_width = value.low;
    words->is_keyword = true;
    return bit_int_type(value.low, true, FLAVOUR_STANDARD);
}

// parenthesized-specifier = ("typeof" | "typeof_unqual") "(" typeof-operand ")"
//                         | "_Atomic" "(" atomic-operand ")" | "_BitInt" "(" bit-int-width ")"
static Type *parse_parenthesized_specifier(Parser *parser, TypeWords *words) {
    TokenKind keyword = parser->token.kind;
    advance(parser);
    Location opening = here(parser);
    if (!expect(parser, TOKEN_LEFT_PAREN))
        return ERROR_TYPE;
    Type *type = keyword == TOKEN_ATOMIC    ? parse_atomic_operand(parser)
                 : keyword == TOKEN_BIT_INT ? parse_bit_int_width(parser, words)
                                            : parse_typeof_operand(parser);
    if (!expect_closing(parser, TOKEN_RIGHT_PAREN, opening))
        return ERROR_TYPE;
    return keyword == TOKEN_TYPEOF_UNQUAL ? remove_qualifiers(type) : type;
}

// alignas = "_Alignas" "(" (type-name | conditional) ")"
static void parse_alignas(Parser *parser, Properties *properties) {
    Location location = advance(parser), opening = here(parser);
    note_feature(C11, location, "'_Alignas'");
    if (!expect(parser, TOKEN_LEFT_PAREN))
        return;
    Expr *value = at_type_name(parser)
                      ? build_alignof(parse_inner_type(parser), NULL, false, location)
                      : parse_conditional(parser);
    uint32_t alignment = checked_alignment(value);
    properties->alignment = MAX(properties->alignment, alignment);
    properties->has_alignas = true;
    expect_closing(parser, TOKEN_RIGHT_PAREN, opening);
}

// The type.

static Type *keyword_type(Parser *parser) {
    static const struct {
        uint8_t kind, flavour;
    } types[] = {
        [TOKEN_VOID] = {TYPE_VOID, FLAVOUR_STANDARD},
        [TOKEN_BOOL] = {TYPE_BOOL, FLAVOUR_STANDARD},
        [TOKEN_CHAR] = {TYPE_CHAR, FLAVOUR_STANDARD},
        [TOKEN_INT] = {TYPE_INT, FLAVOUR_STANDARD},
        [TOKEN_INT128] = {TYPE_INT128, FLAVOUR_STANDARD},
        [TOKEN_FLOAT] = {TYPE_FLOAT, FLAVOUR_STANDARD},
        [TOKEN_DOUBLE] = {TYPE_DOUBLE, FLAVOUR_STANDARD},
        [TOKEN_FLOAT16] = {TYPE_FLOAT16, FLAVOUR_STANDARD},
        [TOKEN_FLOAT32] = {TYPE_FLOAT, FLAVOUR_INTERCHANGE},
        [TOKEN_FLOAT64] = {TYPE_DOUBLE, FLAVOUR_INTERCHANGE},
        [TOKEN_FLOAT32X] = {TYPE_DOUBLE, FLAVOUR_EXTENDED},
        [TOKEN_FLOAT64X] = {TYPE_LONG_DOUBLE, FLAVOUR_EXTENDED},
        [TOKEN_FLOAT128] = {TYPE_FLOAT128, FLAVOUR_STANDARD},
        [TOKEN_DECIMAL32] = {TYPE_DECIMAL32, FLAVOUR_STANDARD},
        [TOKEN_DECIMAL64] = {TYPE_DECIMAL64, FLAVOUR_STANDARD},
        [TOKEN_DECIMAL128] = {TYPE_DECIMAL128, FLAVOUR_STANDARD},
    };
    TokenKind keyword = parser->token.kind;
    Location location = advance(parser);
    if (!basic_types[types[keyword].kind].size) {
        error_at(location, "%s has no type '%s'", options.target->name,
                 basic_type_name(&basic_types[types[keyword].kind]));
        return INT_TYPE;
    }
    if (keyword == TOKEN_BOOL)
        note_feature(C99, location, "'_Bool'");
    else if (keyword == TOKEN_INT128)
        note_extension(location, "'__int128'");
    else if (types[keyword].flavour != FLAVOUR_STANDARD || keyword == TOKEN_FLOAT16 ||
             keyword == TOKEN_FLOAT128)
        note_feature(C23, location, "the '_FloatN' types");
    else if (is_decimal(&basic_types[types[keyword].kind]))
        note_feature(C23, location, "decimal floating types");
    return floating_type(types[keyword].kind, types[keyword].flavour);
}

// typedef-name = name
static Type *parse_typedef_name(Parser *parser, Specifiers *specifiers) {
    Name *name = parser->token.name;
    if (!name->ordinary)
        declare_unknown_type(name, here(parser));
    Symbol *symbol = name->ordinary->symbol;
    symbol->is_mentioned = true;
    specifiers->says_signed = symbol->says_signed;
    note_mention(symbol, here(parser));
    if (symbol->attributes)
        check_deprecation(symbol, here(parser));
    advance(parser);
    return symbol->type;
}

// base-type = typedef-name | tag-specifier | parenthesized-specifier | "__auto_type"
//           | "void" | "_Bool" | "char" | "int" | "__int128" | "float" | "double" | "_FloatN"
//           | "_DecimalN"
static Type *parse_base_type(Parser *parser, Specifiers *specifiers, TypeWords *words) {
    switch (parser->token.kind) {
    case TOKEN_IDENTIFIER: return parse_typedef_name(parser, specifiers);
    case TOKEN_STRUCT:
    case TOKEN_UNION:
    case TOKEN_ENUM: return parse_tag_specifier(parser, specifiers);
    case TOKEN_BIT_INT:
    case TOKEN_TYPEOF:
    case TOKEN_TYPEOF_UNQUAL:
    case TOKEN_ATOMIC: return parse_parenthesized_specifier(parser, words);
    case TOKEN_AUTO_TYPE:
        words->is_inferred = true;
        advance(parser);
        return INT_TYPE;
    case TOKEN_UNSUPPORTED_TYPE:
        error_at(here(parser), "the type '%s' is not supported", name_text(parser->token.name));
        advance(parser);
        return ERROR_TYPE;
    default: words->is_keyword = true; return keyword_type(parser);
    }
}

static void take_base_type(Parser *parser, Specifiers *specifiers, TypeWords *words) {
    Location location = here(parser);
    Type *earlier = words->base, *type = parse_base_type(parser, specifiers, words);
    if (earlier && !is_error(earlier) && !is_error(type))
        error_at(location, "a declaration cannot have two types: %s and %s", quote_type(earlier),
                 quote_type(type));
    words->base = earlier ? ERROR_TYPE : type;
}

static void take_modifier(Parser *parser, TypeWords *words) {
    TokenKind keyword = parser->token.kind;
    Location location = advance(parser);
    if (keyword == TOKEN_LONG) {
        if (++words->long_count == 2)
            note_long_long(location);
        words->long_count = MIN(words->long_count, 3);
        return;
    }
    bool *flag = keyword == TOKEN_SHORT      ? &words->is_short
                 : keyword == TOKEN_SIGNED   ? &words->is_signed
                 : keyword == TOKEN_UNSIGNED ? &words->is_unsigned
                                             : &words->is_complex;
    if (*flag)
        error_at(location, "duplicate '%s'", token_text(keyword));
    *flag = true;
}

// The real type that the words spell, or NULL if they do not go together.
static Type *modified_type(const TypeWords *words) {
    Type *base = words->base ? words->base : INT_TYPE;
    bool has_sign = words->is_signed || words->is_unsigned,
         has_size = words->is_short || words->long_count;
    if ((words->base && !words->is_keyword) || (words->is_signed && words->is_unsigned))
        return NULL;
    if (base == INT_TYPE && words->long_count <= (words->is_short ? 0 : 2))
        return twin_of(words->is_short ? &basic_types[TYPE_SHORT]
                                       : int_with_longs(words->long_count),
                       words->is_unsigned);
    if (base == DOUBLE_TYPE && words->long_count == 1 && !words->is_short && !has_sign)
        return &basic_types[TYPE_LONG_DOUBLE];
    if (has_size)
        return NULL;
    if (words->bit_int_width)
        return words->bit_int_width > !words->is_unsigned
                   ? bit_int_type(words->bit_int_width, words->is_unsigned, FLAVOUR_STANDARD)
                   : NULL;
    if (!has_sign)
        return base;
    if (base == CHAR_TYPE || base->kind == TYPE_INT128)
        return integer_of_size(base->size, words->is_unsigned);
    return NULL;
}

static Type *complex_type(const TypeWords *words, Type *part, Location location) {
    note_feature(C99, location, "complex types");
    if (!words->base && part == INT_TYPE && !words->is_signed) {
        note_extension(location, "'_Complex' without a floating type");
        part = DOUBLE_TYPE;
    }
    if (is_decimal(part) || (!type_is(part, FLOATING_KIND | STANDARD_KIND) &&
                             part->kind != TYPE_INT128 && part->kind != TYPE_UNSIGNED_INT128)) {
        error_at(location, "complex numbers of %s are not supported", quote_type(part));
        return ERROR_TYPE;
    }
    if (is_integer(part))
        note_extension(location, "complex integer types");
    return complex_of(part);
}

static Type *spelled_type(const TypeWords *words, Location location) {
    bool is_modified = words->is_short || words->long_count || words->is_signed ||
                       words->is_unsigned || words->is_complex || words->bit_int_width;
    if (words->base && (!is_modified || is_error(words->base)))
        return words->base;
    Type *type = modified_type(words);
    if (!type) {
        error_at(location, "these type specifiers do not go together");
        return ERROR_TYPE;
    }
    return words->is_complex ? complex_type(words, type, location) : type;
}

// The rest.

static void take_storage_class(Parser *parser, Properties *properties, bool *has_auto) {
    Storage storage = token_kinds[parser->token.kind].storage;
    Location location = advance(parser);
    if (storage == STORAGE_AUTO && is_at_least(C23) && !*has_auto) // which may stand for a type
        *has_auto = true;
    else if (properties->storage)
        error_at(location, "a declaration can have only one storage class");
    else
        properties->storage = storage;
}

static void take_thread_local(Parser *parser, Properties *properties) {
    if (string_equal(name_text(parser->token.name), "_Thread_local"))
        note_feature(C11, here(parser), "'_Thread_local'");
    if (properties->is_thread_local)
        error_at(here(parser), "duplicate '%s'", name_text(parser->token.name));
    properties->is_thread_local = true;
    advance(parser);
}

// Takes one specifier that is no part of the type's name. False if there is none.
static bool take_other_specifier(Parser *parser, Specifiers *specifiers, bool *has_auto) {
    Properties *properties = &specifiers->properties;
    switch (parser->token.kind) {
    case TOKEN_TYPEDEF:
    case TOKEN_EXTERN:
    case TOKEN_STATIC:
    case TOKEN_AUTO:
    case TOKEN_REGISTER:
        if ((specifiers->has_type || specifiers->qualifiers) && !at(parser, TOKEN_AUTO))
            warning_at(WARNING_OLD_STYLE_DECLARATION, here(parser),
                       "'%s' belongs at the start of the declaration",
                       token_text(parser->token.kind));
        take_storage_class(parser, properties, has_auto);
        return true;
    case TOKEN_THREAD_LOCAL: take_thread_local(parser, properties); return true;
    case TOKEN_ALIGNAS: parse_alignas(parser, properties); return true;
    case TOKEN_CONSTEXPR: properties->is_constexpr = true; break;
    case TOKEN_INLINE:
        if (specifiers->has_type || specifiers->qualifiers)
            warning_at(WARNING_OLD_STYLE_DECLARATION, here(parser),
                       "'inline' belongs before the type");
        properties->is_inline = true;
        break;
    case TOKEN_NORETURN:
        note_feature(C11, here(parser), "'_Noreturn'");
        properties->is_no_return = true;
        break;
    default:
        if (!at_attribute(parser))
            return false;
        parse_attributes(parser, &specifiers->attributes);
        return true;
    }
    advance(parser);
    return true;
}

// Whether a type comes next, perhaps after a few words such as `static const`.
static bool at_another_type(const Parser *parser) {
    enum { FURTHEST = 4 };
    Token token = parser->token;
    unsigned distance = 0;
    while (distance < FURTHEST && token_serves(token.kind, AS_TYPE_QUALIFIER | AS_PROPERTY))
        token = lexer_peek(&parser->lexer, ++distance);
    if (token.kind != TOKEN_IDENTIFIER || !is_typedef_name(token.name))
        return token_serves(token.kind, AS_TYPE_SPECIFIER);
    TokenKind next = peek(parser, distance + 1);
    return next == TOKEN_IDENTIFIER || next == TOKEN_STAR;
}

// In `struct s {...} int x;` the mistake is a missing semicolon, and not two types.
static bool runs_into_next_declaration(Parser *parser, Specifiers *specifiers) {
    if (!specifiers->defines_tag || !at_another_type(parser))
        return false;
    error_at(parser->previous_end, "expected ';' after the definition of this type");
    return specifiers->lacks_semicolon = true;
}

static void finish_specifiers(Specifiers *specifiers, const TypeWords *words, bool has_auto) {
    Properties *properties = &specifiers->properties;
    if (has_auto && specifiers->has_type) {
        if (properties->storage)
            error_at(specifiers->location, "a declaration can have only one storage class");
        properties->storage = STORAGE_AUTO;
    }
    if (words->is_inferred || (has_auto && !specifiers->has_type))
        specifiers->has_type = true;
    else
        specifiers->type = qualify(spelled_type(words, specifiers->location),
                                   specifiers->qualifiers, specifiers->location);
}

// specifiers = (base-type | modifier | qualifier | storage-class | "inline" | "_Noreturn"
//               | alignas | attributes)*
// modifier = "short" | "long" | "signed" | "unsigned" | "_Complex"
void parse_specifiers(Parser *parser, Specifiers *specifiers, Attribute *attributes) {
    *specifiers = (Specifiers){.attributes = attributes,
                               .location = here(parser),
                               .properties.is_in_system_header = parser->lexer.is_in_system_header};
    TypeWords words = {0};
    bool has_auto = false;
    while (!runs_into_next_declaration(parser, specifiers)) {
        TokenKind kind = parser->token.kind;
        unsigned qualifier = qualifier_at(parser);
        if (qualifier) {
            take_qualifier(parser, qualifier, &specifiers->qualifiers);
        } else if (token_serves(kind, AS_NAME | AS_PART_OF_TYPE)) {
            if (kind == TOKEN_IDENTIFIER && (specifiers->has_type || !at_declaration(parser)))
                break;
            if (token_serves(kind, AS_TYPE_MODIFIER))
                take_modifier(parser, &words);
            else
                take_base_type(parser, specifiers, &words);
            specifiers->has_type = true;
        } else if (!take_other_specifier(parser, specifiers, &has_auto)) {
            break;
        }
    }
    specifiers->says_signed |= words.is_signed;
    finish_specifiers(specifiers, &words, has_auto);
}

void require_type(const Specifiers *specifiers, const Name *name, Location location) {
    if (specifiers->has_type)
        return;
    const char *text = name ? name_text(name) : "<unnamed>";
    if (is_at_least(C23) && !options.permissive)
        error_at(location, "the declaration of '%s' needs a type", text);
    else if (is_at_least(C99))
        warning_at(WARNING_IMPLICIT_INT, location, "the type of '%s' defaults to 'int'", text);
}
