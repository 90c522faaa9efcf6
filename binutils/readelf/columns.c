#include "binutils/readelf/columns.h"

#include "binutils/common/command/demangle.h"

#define CUT_MARK "[...]"

const char *find_named(const Named *table, size_t count, uint64_t number) {
    for (size_t i = 0; i < count; i++)
        if (table[i].number == number)
            return table[i].name;
    return NULL;
}

const char *find_machine_named(const MachineNamed *table, size_t count, unsigned machine,
                               uint64_t number) {
    for (size_t i = 0; i < count; i++)
        if (table[i].machine == machine && table[i].named.number == number)
            return table[i].named.name;
    return NULL;
}

uint64_t put_bit_names(Buffer *out, uint64_t bits, const char *names, const char *separator) {
    const char *before = "";
    for (uint64_t bit = 1; *names; bit <<= 1) {
        Text name = {names, strcspn(names, "|")};
        if (bits & bit && name.length) {
            put_string(out, before);
            put_text(out, name);
            before = separator;
            bits &= ~bit;
        }
        names += name.length + 1;
    }
    return bits;
}

static void pad(Buffer *out, size_t used, size_t width) {
    if (used < width)
        put_repeated(out, ' ', width - used);
}

void put_left(Buffer *out, const char *word, size_t width) {
    Text text = text_of(word);
    put_text(out, text);
    pad(out, text.length, width);
}

void put_right(Buffer *out, const char *word, size_t width) {
    Text text = text_of(word);
    pad(out, text.length, width);
    put_text(out, text);
}

void put_decimal(Buffer *out, uint64_t value, size_t width) {
    assert(width <= NUMBER_ROOM);
    size_t digits = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        digits++;
    char *at = memset(buffer_reserve(out, 2 * NUMBER_ROOM), ' ', NUMBER_ROOM);
    buffer_commit(out, write_unsigned(at + MAX(width, digits) - digits, value));
}

size_t put_fitted_name(const Subject *subject, const char *name, int width) {
    const Settings *settings = subject->settings;
    size_t columns = abs(width), room = settings->wide ? SIZE_MAX : columns;
    if (!width)
        return 0;
    Text text = text_of(name);
    bool is_marked = text.length > room && !settings->silent_truncation;
    if (is_marked)
        room -= MIN(room, strlen(CUT_MARK));
    char *plain = settings->demangle ? demangle(name) : NULL;
    if (plain)
        text = text_of(plain);
    size_t used = put_name_with_carets(subject->out, (Text){text.bytes, MIN(text.length, room)});
    if (is_marked) {
        put_string(subject->out, CUT_MARK);
        used += strlen(CUT_MARK);
    }
    free(plain);
    if (width > 0)
        return used;
    pad(subject->out, used, columns);
    return MAX(used, columns);
}

void put_entry_count(Buffer *out, uint64_t count) {
    put_unsigned(out, count);
    put_string(out, count == 1 ? " entry" : " entries");
}
