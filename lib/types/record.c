#include "lib/types/record.h"

#include <stdlib.h>

#define HEADING_STEM "mini types "

const char *const role_words[ROLE_COUNT] = {"defines", "uses",   "system",
                                            "inline",  "static", "library"};

// NULL if no whole line is left.
static const char *take_line(Text *rest) {
    const char *line = rest->bytes, *end = rest->length ? memchr(line, 0, rest->length) : NULL;
    if (!end)
        return NULL;
    *rest = (Text){end + 1, rest->length - (end + 1 - line)};
    return line;
}

static Text take_field(const char **at) {
    const char *start = *at, *end = strchrnul(start, ' ');
    *at = end + (*end == ' ');
    return (Text){start, end - start};
}

static Role find_role(Text word) {
    Role role = 0;
    while (role < ROLE_COUNT &&
           (word.bytes[0] != role_words[role][0] || !text_is(word, role_words[role])))
        role++;
    return role;
}

bool next_type_record(RecordReader *reader, TypeRecord *record) {
    for (const char *line; (line = take_line(&reader->rest));) {
        const char *at = line;
        record->role = find_role(take_field(&at));
        if (record->role == ROLE_COUNT) {
            if (starts_with(line, HEADING_STEM))
                reader->unit = string_equal(line, TYPES_HEADING) ? reader->rest : (Text){0};
            continue;
        }
        record->name = take_field(&at);
        record->signature = take_field(&at);
        record->details = at;
        record->unit = reader->unit;
        if (reader->unit.length && *at)
            return true;
    }
    return false;
}

// The files are listed straight after the heading, and numbered from 1.
static const char *numbered_file(Text unit, unsigned long number) {
    for (const char *line; (line = take_line(&unit)) && starts_with(line, TYPES_FILE_WORD);)
        if (--number == 0)
            return line + strlen(TYPES_FILE_WORD);
    return NULL;
}

// FILE:LINE or FILE:LINE:WORD. What follows the line number is left in `field`.
static RecordPlace take_place(Text unit, Text *field) {
    const char *end = field->bytes + field->length;
    char *at;
    unsigned long file = strtoul(field->bytes, &at, 10), line = 0;
    if (at < end && *at == ':')
        line = strtoul(at + 1, &at, 10);
    *field = at < end && *at == ':' ? (Text){at + 1, end - at - 1} : (Text){end, 0};
    const char *name = line ? numbered_file(unit, file) : NULL;
    return (RecordPlace){name, name ? line : 0};
}

RecordDetails type_record_details(const TypeRecord *record) {
    RecordDetails details = {.source = numbered_file(record->unit, 1)};
    const char *at = record->details;
    Text place = take_field(&at);
    details.place = take_place(record->unit, &place);
    details.context = take_field(&at);
    details.use = take_place(record->unit, &details.context);
    details.declaration = at;
    return details;
}
