// The conversions of printf, scanf, strftime and strfmon. Each has the form
//
//     % flags width .precision length letter
//
// and a table says which of those parts each letter allows.
#include "cc1/sema/warnings/format.h"

// The length modifiers, longest first, and the type that each asks of %d and of %f.
typedef struct Length {
    const char *text;
    TypeKind integer, floating;
    Type *const *chosen; // instead of `integer`, where the target chooses it
} Length;

static const Length lengths[] = {
    {"hh", .integer = TYPE_SIGNED_CHAR},
    {"h", .integer = TYPE_SHORT},
    {"ll", TYPE_LONG_LONG, .floating = TYPE_LONG_DOUBLE},
    {"l", TYPE_LONG, .floating = TYPE_DOUBLE},
    {"L", TYPE_LONG_LONG, .floating = TYPE_LONG_DOUBLE},
    {"q", TYPE_LONG_LONG, .floating = TYPE_LONG_DOUBLE},
    {"z", .chosen = &SIZE_TYPE},
    {"Z", .chosen = &SIZE_TYPE},
    {"j", .chosen = &INT64_TYPE},
    {"t", .chosen = &PTRDIFF_TYPE},
    {"w8", .integer = TYPE_SIGNED_CHAR},
    {"w16", .integer = TYPE_SHORT},
    {"w32", .integer = TYPE_INT},
    {"w64", .chosen = &INT64_TYPE},
    {"wf8", .integer = TYPE_SIGNED_CHAR},
    {"wf16", .chosen = &PTRDIFF_TYPE}, // glibc's fast types are a word wide
    {"wf32", .chosen = &PTRDIFF_TYPE},
    {"wf64", .chosen = &INT64_TYPE},
    {"H", .floating = TYPE_DECIMAL32},
    {"DD", .floating = TYPE_DECIMAL128},
    {"D", .floating = TYPE_DECIMAL64},
    {"", TYPE_INT, .floating = TYPE_FLOAT},
};

typedef enum Operand {
    SIGNED,
    UNSIGNED,
    FLOATING,
    CHARACTER,
    STRING,
    POINTER,
    COUNT,
    NOTHING
} Operand;

// Among the flags, w stands for a width and p for a precision.
typedef struct Letters {
    char letters[12], flags[12];
    uint8_t operand;
} Letters;

static const Letters print_letters[] = {
    {"di", "wp-0 +'I", SIGNED},   {"oxXbB", "wp-0#", UNSIGNED},
    {"u", "wp-0'I", UNSIGNED},    {"fFgG", "wp-0 +#'I", FLOATING},
    {"eE", "wp-0 +#I", FLOATING}, {"aA", "wp-0 +#", FLOATING},
    {"cC", "w-", CHARACTER},      {"sS", "wp-", STRING},
    {"p", "w-", POINTER},         {"n", "", COUNT},
    {"m", "wp-#", NOTHING},       {"", "", NOTHING},
};

static const Letters scan_letters[] = {
    {"di", "w*'I", SIGNED},   {"u", "w*'I", UNSIGNED},
    {"oxXb", "w*", UNSIGNED}, {"aAeEfFgG", "w*'", FLOATING},
    {"cCsS[", "w*m", STRING}, {"p", "w*", POINTER},
    {"n", "", COUNT},         {"", "", NOTHING},
};

static const Letters time_letters[] = {
    {"ABZa", "w^#", NOTHING},
    {"bh", "w^#O", NOTHING},
    {"cx", "wE^", NOTHING},
    {"HIMSUWdmw", "w-_0O", NOTHING},
    {"Vekluj", "w-_0O", NOTHING},
    {"p", "w#^", NOTHING},
    {"X", "wE", NOTHING},
    {"yYC", "w-_0EO", NOTHING},
    {"Gg", "w-_0O", NOTHING},
    {"sz", "w-_0O", NOTHING},
    {"DFRTnrtP", "w^#", NOTHING},
    {"%", "", NOTHING},
    {"", "", NOTHING},
};

// One conversion, taken apart.
typedef struct Conversion {
    uint32_t number;
    char flags[16];
    const Length *length;
    char letter;
} Conversion;

static bool has_flag(const Conversion *conversion, char flag) {
    return strchr(conversion->flags, flag);
}

static void add_flag(Conversion *conversion, char flag) {
    conversion->flags[strlen(conversion->flags)] = flag;
}

static void read_flags(FormatChecker *checker, Conversion *conversion, const char *flags) {
    while (is_one_of(*checker->at, flags)) {
        char flag = *checker->at++;
        if (has_flag(conversion, flag))
            report_conversion(checker, "repeats the flag '%c'", flag);
        else
            add_flag(conversion, flag);
    }
}

static void read_length(FormatChecker *checker, Conversion *conversion) {
    const Length *length = &lengths[COUNT_OF(lengths) - 1];
    if (is_one_of(*checker->at, basic_types[TYPE_DECIMAL32].size ? "hlLqzZjtwHD" : "hlLqzZjtw"))
        for (length = lengths; !starts_with(checker->at, length->text);)
            length++;
    checker->at += strlen(length->text);
    conversion->length = length;
}

// NULL after reporting that there is no such conversion.
static const Letters *read_letter(FormatChecker *checker, Conversion *conversion,
                                  const Letters *row) {
    conversion->letter = *checker->at;
    checker->at += conversion->letter != '\0';
    while (*row->letters && !is_one_of(conversion->letter, row->letters))
        row++;
    if (!*row->letters) {
        reject_conversion(checker);
        return NULL;
    }
    for (const char *flag = conversion->flags; *flag; flag++) {
        if (strchr(row->flags, *flag))
            continue;
        if (*flag == 'w' || *flag == 'p')
            report_conversion(checker, "has a %s, which '%%%c' does not take",
                              *flag == 'w' ? "width" : "precision", conversion->letter);
        else
            report_conversion(checker, "has the flag '%c', which '%%%c' does not take", *flag,
                              conversion->letter);
    }
    return row;
}

static void check_portability(const FormatChecker *checker, const Conversion *conversion,
                              Operand operand) {
    const char *length = conversion->length->text;
    if (!warning_is_enabled(WARNING_PEDANTIC) || unit.extensions)
        return;
    if (conversion->number || strpbrk(conversion->flags, "'Im") || is_one_of(*length, "qZ") ||
        is_one_of(conversion->letter, "mCS") || (*length == 'L' && operand != FLOATING))
        report_conversion(checker, "is not in ISO C");
    else if (!is_at_least(C99) && (is_one_of(*length, "zjt") || string_equal(length, "hh") ||
                                   is_one_of(conversion->letter, "aAF")))
        report_conversion(checker, "is not in ISO C before C99");
    else if (!is_at_least(C23) && is_one_of(*length, "HD"))
        report_conversion(checker, "is not in ISO C before C23");
}

// What printf reads, or what scanf stores. NULL if the length does not go with the letter.
static Type *operand_type(const Conversion *conversion, Operand operand, bool is_stored) {
    const Length *length = conversion->length;
    const Type *integer = length->chosen ? *length->chosen : &basic_types[length->integer];
    bool is_plain = !*length->text, is_wide_letter = is_one_of(conversion->letter, "CS");
    bool is_wide = is_wide_letter ? is_plain : string_equal(length->text, "l");
    if (is_error(integer) && operand != FLOATING)
        return NULL;
    if (!is_stored && type_rank(integer) < type_rank(INT_TYPE))
        integer = INT_TYPE;
    switch (operand) {
    case COUNT:
    case SIGNED: return twin_of(integer, false);
    case UNSIGNED: return twin_of(integer, true);
    case FLOATING:
        if (!length->floating)
            return NULL;
        return !is_stored && is_plain ? DOUBLE_TYPE : &basic_types[length->floating];
    case CHARACTER: return is_plain || is_wide ? INT_TYPE : NULL;
    case STRING: return is_wide ? WCHAR_TYPE : is_plain ? CHAR_TYPE : NULL;
    default: return is_plain ? pointer_to(VOID_TYPE) : NULL;
    }
}

static Type *checked_type(FormatChecker *checker, const Conversion *conversion, Operand operand,
                          bool is_stored) {
    Type *type = operand_type(conversion, operand, is_stored);
    if (type) {
        check_portability(checker, conversion, operand);
    } else {
        report_conversion(checker, "has the length '%s', which '%%%c' does not take",
                          conversion->length->text, conversion->letter);
        checker->has_failed = true;
    }
    return type;
}

// A width or a precision of printf's. False if there is none.
static bool read_count(FormatChecker *checker) {
    if (!accept_character(checker, '*'))
        return skip_digits(checker);
    match_argument(checker, read_argument_number(checker), INT_TYPE, false);
    return true;
}

static void check_overruled_flags(const FormatChecker *checker, const Conversion *conversion,
                                  Operand operand) {
    if (has_flag(conversion, ' ') && has_flag(conversion, '+'))
        report_conversion(checker, "has the flag ' ', which '+' overrules");
    if (has_flag(conversion, '0') && has_flag(conversion, '-'))
        report_conversion(checker, "has the flag '0', which '-' overrules");
    else if (has_flag(conversion, '0') && has_flag(conversion, 'p') &&
             (operand == SIGNED || operand == UNSIGNED))
        report_conversion(checker, "has the flag '0', which a precision overrules");
}

void check_print_conversion(FormatChecker *checker) {
    Conversion conversion = {.number = read_argument_number(checker)};
    read_flags(checker, &conversion, "-+ #0'I");
    if (read_count(checker))
        add_flag(&conversion, 'w');
    if (accept_character(checker, '.')) {
        read_count(checker);
        add_flag(&conversion, 'p');
    }
    read_length(checker, &conversion);
    const Letters *row = read_letter(checker, &conversion, print_letters);
    Type *type =
        row ? checked_type(checker, &conversion, row->operand, row->operand == COUNT) : NULL;
    if (!type)
        return;
    if (*conversion.flags)
        check_overruled_flags(checker, &conversion, row->operand);
    if (row->operand != NOTHING)
        match_argument(checker, conversion.number,
                       row->operand == STRING || row->operand == COUNT ? pointer_to(type) : type,
                       row->operand == COUNT);
}

static void skip_scan_set(FormatChecker *checker) {
    accept_character(checker, '^');
    accept_character(checker, ']');
    checker->at += strcspn(checker->at, "]");
    if (!accept_character(checker, ']'))
        report_conversion(checker, "lacks its closing ']'");
}

void check_scan_conversion(FormatChecker *checker) {
    Conversion conversion = {.number = read_argument_number(checker)};
    read_flags(checker, &conversion, "*'I");
    const char *width = checker->at;
    if (skip_digits(checker)) {
        add_flag(&conversion, 'w');
        if (!strtoull(width, NULL, 10))
            report_conversion(checker, "has a width of zero");
    }
    read_flags(checker, &conversion, "m");
    if (!is_at_least(C99) && *checker->at == 'a' && is_one_of(checker->at[1], "sS[")) {
        checker->at++; // as glibc spelt 'm' before C99 took the letter
        add_flag(&conversion, 'm');
    }
    if (accept_character(checker, '.')) {
        skip_digits(checker);
        add_flag(&conversion, 'p');
    }
    read_length(checker, &conversion);
    const Letters *row = read_letter(checker, &conversion, scan_letters);
    Type *type = row ? checked_type(checker, &conversion, row->operand, true) : NULL;
    if (!type)
        return;
    if (conversion.letter == '[')
        skip_scan_set(checker);
    if (has_flag(&conversion, 'm'))
        type = pointer_to(type);
    if (!has_flag(&conversion, '*'))
        match_argument(checker, conversion.number, pointer_to(type), true);
    else if (*conversion.length->text)
        report_conversion(checker, "stores nothing, so its length has no use");
}

void check_time_conversion(FormatChecker *checker) {
    Conversion conversion = {0};
    read_flags(checker, &conversion, "_-0^#");
    if (skip_digits(checker))
        add_flag(&conversion, 'w');
    read_flags(checker, &conversion, "EO");
    if (conversion.flags[0] == 'O' && *checker->at == 'B') // the name of a month that stands alone
        conversion.flags[0] = '\0';
    if (!read_letter(checker, &conversion, time_letters))
        return;
    if (has_flag(&conversion, 'E') && has_flag(&conversion, 'O'))
        report_conversion(checker, "has both 'E' and 'O'");
    if (is_one_of(conversion.letter, "yDgcx") && !has_flag(&conversion, 'E'))
        warning_in(WARNING_FORMAT_Y2K, checker->format->range,
                   "'%%%c' may give only the last two digits of the year", conversion.letter);
}

void check_money_conversion(FormatChecker *checker) {
    Conversion conversion = {0};
    for (;;) {
        read_flags(checker, &conversion, "^+(!-");
        if (*checker->at != '=' || !checker->at[1])
            break;
        checker->at += 2; // the character to fill with
    }
    skip_digits(checker);
    if (accept_character(checker, '#') && !skip_digits(checker))
        report_conversion(checker, "needs digits after the '#'");
    if (accept_character(checker, '.') && !skip_digits(checker))
        report_conversion(checker, "needs digits after the '.'");
    bool is_long = accept_character(checker, 'L');
    char letter = *checker->at;
    checker->at += letter != '\0';
    if (!is_one_of(letter, "in")) {
        reject_conversion(checker);
        return;
    }
    if (has_flag(&conversion, '+') && has_flag(&conversion, '('))
        report_conversion(checker, "has both '+' and '('");
    match_argument(checker, 0, is_long ? &basic_types[TYPE_LONG_DOUBLE] : DOUBLE_TYPE, false);
}
