// Numbers take seven bits to a byte, as in DWARF. Most fields of most records are zero, so a byte
// before each eight words of a record says which of them follow.
#include "cc1/lto/stream.h"

#include "lib/base/fatal.h"

enum { WORDS_IN_A_GROUP = 8, LONGEST_NUMBER = 10, MORE_FOLLOWS = 128 };

void report_damage(const Stream *stream, const char *fault) {
    fatal("the IR in %s is damaged: %s; compile it again, or link with -fno-lto", stream->name,
          fault);
}

// ---- Numbers

static inline char *write_number(char *at, uint64_t number) {
    for (; number >= MORE_FOLLOWS; number >>= 7)
        *at++ = (char)(number | MORE_FOLLOWS);
    *at++ = (char)number;
    return at;
}

static inline uint8_t read_byte(Stream *stream) {
    require(stream, stream->rest.length, "it ends too soon");
    stream->rest.length--;
    return *stream->rest.bytes++;
}

static inline uint64_t read_number(Stream *stream) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = read_byte(stream);
        number |= (uint64_t)(byte & ~MORE_FOLLOWS) << (shift & 63);
        if (byte < MORE_FOLLOWS)
            return number;
    }
}

uint64_t transfer_number(Stream *stream, uint64_t number) {
    if (is_reading(stream))
        return read_number(stream);
    buffer_commit(stream->out, write_number(buffer_reserve(stream->out, LONGEST_NUMBER), number));
    return number;
}

uint32_t transfer_index(Stream *stream, uint32_t index, size_t limit) {
    uint64_t number = transfer_number(stream, index);
    require(stream, number < limit, "an index is out of range");
    return number;
}

// Each thing takes a byte at least, so no count can ask for much more memory than the file's size.
static void check_count(const Stream *stream, uint64_t count) {
    require(stream, !is_reading(stream) || count <= stream->rest.length, "it ends too soon");
}

size_t transfer_count(Stream *stream, size_t count) {
    count = transfer_number(stream, count);
    check_count(stream, count);
    return count;
}

// ---- Things that are pointed to

const char *transfer_bytes(Stream *stream, const void *bytes, size_t size) {
    if (!is_reading(stream)) {
        put_bytes(stream->out, bytes, size);
        return bytes;
    }
    check_count(stream, size);
    stream->rest = (Text){stream->rest.bytes + size, stream->rest.length - size};
    return stream->rest.bytes - size;
}

// Transfers the number of the thing that `key` stands for. Returns 0 for NULL, and one more than
// the count of items if the thing is new.
static size_t transfer_place(Stream *stream, Numbering *numbering, Text key) {
    size_t number = 0;
    if (!is_reading(stream) && key.bytes) {
        size_t *known = map_get(&numbering->numbers, key);
        if (!known) {
            known = ARENA_NEW(stream->arena, size_t);
            *known = numbering->items.count + 1;
            key.bytes = arena_copy(stream->arena, key.bytes, key.length);
            map_put(&numbering->numbers, key, known);
        }
        number = *known;
    }
    return transfer_index(stream, number, numbering->items.count + 2);
}

void *transfer_mention(Stream *stream, Numbering *numbering, const void *thing, size_t size) {
    Text key = {thing ? (const char *)&thing : NULL, sizeof thing};
    size_t number = transfer_place(stream, numbering, key);
    if (number > numbering->items.count)
        VECTOR_PUSH(numbering->items,
                    is_reading(stream) ? arena_allocate(stream->arena, size) : (void *)thing);
    return number ? numbering->items.items[number - 1] : NULL;
}

const char *transfer_string(Stream *stream, const char *string) {
    Numbering *strings = &stream->strings;
    Text text = string ? text_of(string) : (Text){0};
    size_t number = transfer_place(stream, strings, text);
    if (number > strings->items.count) {
        size_t length = transfer_count(stream, text.length);
        const char *bytes = transfer_bytes(stream, string, length + 1);
        require(stream, !bytes[length], "a string has no end");
        VECTOR_PUSH(strings->items, (void *)bytes);
    }
    return !is_reading(stream) ? string : number ? strings->items.items[number - 1] : NULL;
}

IrSymbol *transfer_symbol(Stream *stream, const IrSymbol *symbol) {
    uint32_t number =
        transfer_index(stream, symbol ? symbol->index + 1 : 0, stream->symbols.count + 1);
    return number ? stream->symbols.items[number - 1] : NULL;
}

// A location is an offset in preprocessed text that will be gone, so it is written as a file, a
// line and a column. The line is given as a step from the last, and only -g wants the column.
typedef enum LocationForm { NOWHERE, IN_SAME_FILE, IN_USERS_FILE, IN_SYSTEM_HEADER } LocationForm;

typedef struct KnownPlace {
    Location location;
    uint32_t column;
    SourceLine line;
} KnownPlace;

// Inlined code asks for the same few again and again, and they are slow to find.
static const KnownPlace *look_up(Stream *stream, Location location) {
    enum { REMEMBERED = 8191 };
    if (!stream->places)
        stream->places = ARENA_ARRAY(stream->arena, KnownPlace, REMEMBERED);
    KnownPlace *place = &stream->places[location % REMEMBERED];
    if (place->location != location)
        *place = (KnownPlace){location,
                              options.debug_level ? origin_column(stream->origins, location) : 0,
                              origin_line(stream->origins, location)};
    return place;
}

static void write_location(Stream *stream, Location location) {
    const KnownPlace *place = look_up(stream, location);
    SourceLine line = place->line;
    bool is_same = line.file == stream->source_file;
    transfer_number(stream, is_same                 ? IN_SAME_FILE
                            : line.in_system_header ? IN_SYSTEM_HEADER
                                                    : IN_USERS_FILE);
    if (!is_same)
        transfer_string(stream, mapped_path(stream->arena, stream->source_file = line.file));
    uint32_t step = line.line - stream->line;
    transfer_number(stream, step << 1 ^ -(step >> 31));
    transfer_number(stream, place->column);
    stream->line = line.line;
}

Location transfer_location(Stream *stream, Location location) {
    if (!is_reading(stream)) {
        if (location)
            write_location(stream, location);
        else
            transfer_number(stream, NOWHERE);
        return location;
    }
    LocationForm form = transfer_index(stream, 0, IN_SYSTEM_HEADER + 1);
    if (form == NOWHERE)
        return 0;
    if (form != IN_SAME_FILE) {
        stream->file = transfer_string(stream, NULL);
        stream->in_system_header = form == IN_SYSTEM_HEADER;
    }
    require(stream, stream->file, "a place is in no file");
    uint32_t step = read_number(stream);
    stream->line += step >> 1 ^ -(step & 1);
    SourceLine line = {stream->file, stream->line, stream->in_system_header};
    return origin_add_place(stream->origins, line, read_number(stream));
}

// ---- Records

static void write_words(Buffer *out, const PlainWord *words, size_t count, const char *record) {
    char *presence = buffer_reserve(out, 1 + WORDS_IN_A_GROUP * LONGEST_NUMBER), *at = presence + 1;
    unsigned present = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = load32(record + words[i].offset) & words[i].mask;
        if (word) {
            present |= 1U << i;
            at = write_number(at, word);
        }
    }
    *presence = (char)present;
    buffer_commit(out, at);
}

static void read_words(Stream *stream, const PlainWord *words, size_t count, char *record) {
    unsigned present = read_byte(stream) & ((1U << count) - 1);
    for (; present; present &= present - 1) {
        PlainWord word = words[__builtin_ctz(present)];
        store32(record + word.offset, read_number(stream) & word.mask);
    }
}

void transfer_words(Stream *stream, const Layout *layout, void *record) {
    for (size_t i = 0; i < layout->words.count; i += WORDS_IN_A_GROUP) {
        size_t count = MIN(layout->words.count - i, WORDS_IN_A_GROUP);
        if (is_reading(stream))
            read_words(stream, layout->words.items + i, count, record);
        else
            write_words(stream->out, layout->words.items + i, count, record);
    }
}

static void transfer_record(Stream *stream, const Layout *layout, char *record) {
    transfer_words(stream, layout, record);
    for (size_t i = 0; i < layout->strings.count; i++) {
        const char **field = (const char **)(record + layout->strings.items[i]);
        *field = transfer_string(stream, *field);
    }
    for (size_t i = 0; i < layout->symbols.count; i++) {
        IrSymbol **field = (IrSymbol **)(record + layout->symbols.items[i]);
        *field = transfer_symbol(stream, *field);
    }
    for (size_t i = 0; i < layout->locations.count; i++) {
        Location *field = (Location *)(record + layout->locations.items[i]);
        *field = transfer_location(stream, *field);
    }
}

void transfer_records(Stream *stream, RecordKind kind, void *records, size_t count) {
    const Layout *layout = layout_of(kind);
    for (size_t i = 0; i < count; i++)
        transfer_record(stream, layout, (char *)records + i * layout->size);
}

void *transfer_array(Stream *stream, RecordKind kind, const void *records, size_t count) {
    check_count(stream, count);
    void *array = is_reading(stream) ? arena_allocate(stream->arena, count * layout_of(kind)->size)
                                     : (void *)records;
    transfer_records(stream, kind, array, count);
    return array;
}
