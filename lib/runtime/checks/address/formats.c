// The checks of printf's and scanf's arguments, which must follow the format to find them. They
// stop at anything that they do not know, such as numbered arguments.
#include "lib/runtime/checks/address/library.h"
#include "lib/runtime/checks/address/unset.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>

// A conversion's letters of length.
typedef struct Length {
    const char *letters;
    size_t integer_size, floating_size;
} Length;

static const Length lengths[] = {
    {"hh", sizeof(char), 0},
    {"h", sizeof(short), 0},
    {"ll", sizeof(long long), sizeof(long double)},
    {"l", sizeof(long), sizeof(double)},
    {"L", sizeof(long long), sizeof(long double)},
    {"q", sizeof(long long), sizeof(long double)},
    {"j", sizeof(intmax_t), 0},
    {"z", sizeof(size_t), 0},
    {"t", sizeof(ptrdiff_t), 0},
    {"", sizeof(int), sizeof(float)},
};

static const Length *take_length(const char **format) {
    for (const Length *length = lengths;; length++) {
        size_t count = 0;
        while (length->letters[count] && length->letters[count] == (*format)[count])
            count++;
        if (!length->letters[count]) {
            *format += count;
            return length;
        }
    }
}

static size_t take_number(const char **format) {
    size_t number = 0;
    while (isdigit((unsigned char)**format))
        number = 10 * number + (*(*format)++ - '0');
    return number;
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

// ---- printf

typedef struct Arguments {
    va_list list;
    unsigned number; // of the last that was taken
} Arguments;

#define TAKE(arguments, type) ((arguments)->number++, va_arg((arguments)->list, type))

static size_t take_amount(const char **format, Arguments *arguments) {
    if (**format != '*')
        return take_number(format);
    if (isdigit((unsigned char)*++*format))
        return 0; // a numbered argument, at which the caller stops
    int amount = TAKE(arguments, int);
    return amount < 0 ? SIZE_MAX : (size_t)amount;
}

// A site of -fsanitize=memory asks whether the arguments are set, rather than whether they are
// valid.
#define TAKE_VALUE(site, arguments, type)                                                          \
    do {                                                                                           \
        type value = TAKE(arguments, type);                                                        \
        if ((site)->check == CHECK_MEMORY)                                                         \
            check_set_argument(site, &value, sizeof value);                                        \
    } while (0)

// Returns the rest of the format, or NULL.
static const char *check_printed_argument(const CheckSite *site, const char *format,
                                          Arguments *arguments) {
    size_t precision = SIZE_MAX;
    while (is_one_of(*format, "-+ #0'I"))
        format++;
    take_amount(&format, arguments);
    if (*format == '.') {
        format++;
        precision = take_amount(&format, arguments);
    }
    const Length *length = take_length(&format);
    if (*format == 's' && !*length->letters) {
        const char *string = TAKE(arguments, const char *);
        if (site->check == CHECK_MEMORY)
            __mini_check_set_string(site, string, precision);
        else if (string) // the C library prints "(null)"
            check_string(site, arguments->number, string, precision);
    } else if (*format == 'n') {
        void *count = TAKE(arguments, void *);
        if (site->check != CHECK_MEMORY)
            check_range(site, arguments->number, count, length->integer_size, TO_WRITE);
    } else if (is_one_of(*format, "diouxXbBcC")) {
        if (length->integer_size > sizeof(int))
            TAKE_VALUE(site, arguments, long long);
        else
            TAKE_VALUE(site, arguments, int);
    } else if (is_one_of(*format, "eEfFgGaA")) {
        if (length->floating_size > sizeof(double))
            (void)TAKE(arguments, long double);
        else
            TAKE_VALUE(site, arguments, double);
    } else if (is_one_of(*format, "psS")) {
        (void)TAKE(arguments, void *);
    } else if (!is_one_of(*format, "%m")) {
        return NULL;
    }
    return format + 1;
}

static void check_format(const CheckSite *site, unsigned number, const char *format, va_list list) {
    Arguments arguments = {.number = number};
    if (site->check == CHECK_MEMORY ? !usable_length((uintptr_t)format, 1)
                                    : !check_string(site, number, format, SIZE_MAX))
        return;
    va_copy(arguments.list, list);
    while (format && (format = strchr(format, '%')))
        format = check_printed_argument(site, format + 1, &arguments);
    va_end(arguments.list);
}

// No member is known of an argument in a list, so its number must match none.
ENTRY void __mini_check_format_list(const CheckSite *site, const char *format, va_list list) {
    check_format(site, ANY_MEMBER, format, list);
}

ENTRY void __mini_check_format(const CheckSite *site, const char *format, ...) {
    va_list list;
    va_start(list, format);
    check_format(site, 0, format, list);
    va_end(list);
}

ENTRY void __mini_check_printed(const CheckSite *site, char *to, ptrdiff_t length, size_t room) {
    if (length >= 0)
        check_range(site, 0, to, MIN((size_t)length + 1, room), TO_WRITE);
}

ENTRY void __mini_check_will_print(const CheckSite *site, char *to, const char *format, ...) {
    va_list list;
    va_start(list, format);
    check_format(site, 1, format, list);
    __mini_check_printed(site, to, vsnprintf(NULL, 0, format, list), SIZE_MAX);
    va_end(list);
}

// ---- scanf

typedef struct Field {
    char letter; // 0 if the rest of the format cannot be followed
    size_t size; // the least that it stores; 0 if it takes no argument
    bool is_string;
} Field;

static const char *end_of_set(const char *set) {
    set += *set == '^';
    return *set ? strchr(set + 1, ']') : NULL;
}

static Field take_field(const char **format) {
    bool is_skipped = **format == '*';
    *format += is_skipped;
    size_t width = take_number(format);
    bool allocates = **format == 'm';
    *format += allocates;
    const Length *length = take_length(format);
    size_t unit = *length->letters ? sizeof(wchar_t) : 1;
    Field field = {.letter = **format};
    if (field.letter == '[')
        *format = end_of_set(*format + 1);
    if (!*format || !is_one_of(field.letter, "diouxXneEfFgGaAcs[p%"))
        return (Field){0};
    ++*format;
    if (is_skipped || field.letter == '%')
        return field;
    field.is_string = is_one_of(field.letter, "s[") && !allocates && unit == 1;
    field.size = allocates || field.letter == 'p'     ? sizeof(void *)
                 : field.letter == 'c'                ? MAX(width, 1) * unit
                 : is_one_of(field.letter, "s[")      ? unit
                 : is_one_of(field.letter, "diouxXn") ? length->integer_size
                                                      : MAX(length->floating_size, 1);
    return field;
}

// Before the call, when `stored` is negative, it checks what has a fixed size. After it, it checks
// the strings among the fields that were stored.
static void check_fields(const CheckSite *site, unsigned number, const char *format, va_list list,
                         ptrdiff_t stored) {
    va_list rest;
    va_copy(rest, list);
    while (stored && (format = strchr(format, '%'))) {
        format++;
        Field field = take_field(&format);
        if (!field.letter)
            break;
        if (!field.size)
            continue;
        char *to = va_arg(rest, char *);
        number++;
        if (stored < 0)
            check_range(site, number, to, field.size, TO_WRITE);
        else if (field.is_string)
            check_range(site, number, to, strlen(to) + 1, TO_WRITE);
        stored -= stored > 0 && field.letter != 'n';
    }
    va_end(rest);
}

ENTRY void __mini_check_scan_list(const CheckSite *site, const char *format, va_list list) {
    if (check_string(site, 0, format, SIZE_MAX))
        check_fields(site, ANY_MEMBER, format, list, -1);
}

ENTRY void __mini_check_scan(const CheckSite *site, const char *format, ...) {
    va_list list;
    va_start(list, format);
    if (check_string(site, 0, format, SIZE_MAX))
        check_fields(site, 0, format, list, -1);
    va_end(list);
}

ENTRY void __mini_check_scan_string(const CheckSite *site, const char *input, const char *format,
                                    ...) {
    va_list list;
    va_start(list, format);
    check_string(site, ANY_MEMBER, input, SIZE_MAX);
    if (check_string(site, 1, format, SIZE_MAX))
        check_fields(site, 1, format, list, -1);
    va_end(list);
}

ENTRY void __mini_check_scanned(const CheckSite *site, ptrdiff_t count, const char *format, ...) {
    va_list list;
    va_start(list, format);
    check_fields(site, 1, format, list, MAX(count, 0));
    va_end(list);
}
