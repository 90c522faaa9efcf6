// put_format. The C library's printf sets up a stream for every call, and was most of the time of
// any report that used it. So strings and integers are converted here. At the first conversion
// of any other kind, printf is given what remains of the format and of the arguments.
#include "lib/base/buffer.h"

#include "lib/base/fatal.h"

#include <stdio.h>

enum { ABSENT = -1, FROM_ARGUMENT = -2, USUAL_ROOM = 256 };

// As in "%-#08.3lx".
typedef struct Conversion {
    bool is_left, shows_plus, is_alternate, pads_with_zeros, is_long;
    int width, precision;
    char letter;
} Conversion;

_Static_assert(sizeof(long) == sizeof(long long) && sizeof(long) == sizeof(size_t), "LP64");

static void put_by_printf(Buffer *buffer, const char *format, va_list arguments) {
    for (size_t room = USUAL_ROOM;;) {
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(buffer_reserve(buffer, room), room + 1, format, copy);
        va_end(copy);
        if (length < 0)
            out_of_memory();
        if ((size_t)length <= room) {
            buffer->length += length;
            return;
        }
        room = length;
    }
}

static int read_amount(const char **at) {
    if (**at == '*') {
        ++*at;
        return FROM_ARGUMENT;
    }
    int amount = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        amount = 10 * amount + (**at - '0');
    return amount;
}

// `at` is just after the %. Returns the end of the conversion, or NULL if it is not one of ours.
static const char *read_conversion(const char *at, Conversion *conversion) {
    *conversion = (Conversion){.precision = ABSENT};
    for (; *at == '-' || *at == '+' || *at == '#' || *at == '0'; at++) {
        conversion->is_left |= *at == '-';
        conversion->shows_plus |= *at == '+';
        conversion->is_alternate |= *at == '#';
        conversion->pads_with_zeros |= *at == '0';
    }
    conversion->width = read_amount(&at);
    if (*at == '.') {
        at++;
        conversion->precision = read_amount(&at);
    }
    for (; *at == 'l' || *at == 'z' || *at == 't'; at++)
        conversion->is_long = true;
    conversion->letter = *at;
    switch (*at) {
    case 'c':
    case 's': return conversion->is_long ? NULL : at + 1;
    case 'd':
    case 'u':
    case 'x': return conversion->precision == ABSENT ? at + 1 : NULL;
    default: return NULL;
    }
}

static char *write_padding(char *at, char c, size_t length, size_t width) {
    if (length >= width)
        return at;
    return (char *)memset(at, c, width - length) + width - length;
}

static void put_padded(Buffer *buffer, const Conversion *conversion, Text text) {
    size_t width = conversion->width;
    char *at = buffer_reserve(buffer, text.length + width);
    at = write_padding(at, ' ', text.length, conversion->is_left ? 0 : width);
    at = mempcpy(at, text.bytes, text.length);
    buffer_commit(buffer, write_padding(at, ' ', text.length, conversion->is_left ? width : 0));
}

// Spaces go before a sign or "0x", and zeros after.
static void put_integer(Buffer *buffer, const Conversion *conversion, uint64_t value) {
    bool is_hex = conversion->letter == 'x',
         is_marked = is_hex && conversion->is_alternate && value;
    bool is_negative = conversion->letter == 'd' && (int64_t)value < 0;
    bool has_sign = is_negative || (conversion->letter == 'd' && conversion->shows_plus);
    value = is_negative ? -value : value;
    size_t width = conversion->width, length = has_sign + 2 * is_marked;
    if (width)
        length += is_hex ? hex_length(value) : decimal_length(value);
    char *at = buffer_reserve(buffer, width + NUMBER_ROOM);
    if (!conversion->is_left && !conversion->pads_with_zeros)
        at = write_padding(at, ' ', length, width);
    if (is_marked)
        at = mempcpy(at, "0x", 2);
    else if (has_sign)
        *at++ = is_negative ? '-' : '+';
    if (!conversion->is_left && conversion->pads_with_zeros)
        at = write_padding(at, '0', length, width);
    at = is_hex ? write_hex(at, value, 1) : write_unsigned(at, value);
    buffer_commit(buffer, write_padding(at, ' ', length, conversion->is_left ? width : 0));
}

static void put_conversion(Buffer *buffer, Conversion *conversion, va_list *arguments) {
    if (conversion->width == FROM_ARGUMENT) {
        int width = va_arg(*arguments, int);
        conversion->is_left |= width < 0;
        conversion->width = width < 0 ? -width : width;
    }
    if (conversion->precision == FROM_ARGUMENT)
        conversion->precision = va_arg(*arguments, int);
    if (conversion->letter == 's') {
        const char *string = va_arg(*arguments, const char *);
        if (!string) // as glibc shows it, but an empty Text may have no bytes
            string = conversion->precision ? "(null)" : "";
        size_t length =
            conversion->precision < 0 ? strlen(string) : strnlen(string, conversion->precision);
        put_padded(buffer, conversion, (Text){string, length});
    } else if (conversion->letter == 'c') {
        put_padded(buffer, conversion, (Text){(char[]){va_arg(*arguments, int)}, 1});
    } else if (conversion->is_long) {
        put_integer(buffer, conversion, va_arg(*arguments, unsigned long));
    } else {
        unsigned value = va_arg(*arguments, unsigned);
        put_integer(buffer, conversion, conversion->letter == 'd' ? (uint64_t)(int)value : value);
    }
}

void put_format_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list rest;
    va_copy(rest, arguments);
    for (;;) {
        const char *mark = strchrnul(format, '%');
        put_bytes(buffer, format, mark - format);
        if (!*mark)
            break;
        Conversion conversion;
        format = read_conversion(mark + 1, &conversion);
        if (!format) {
            put_by_printf(buffer, mark, rest);
            break;
        }
        put_conversion(buffer, &conversion, &rest);
    }
    va_end(rest);
    buffer_string(buffer);
}

void put_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_format_list(buffer, format, arguments);
    va_end(arguments);
}
