// Where the fields of each record are. list_fields.cmake reads them from the headers when mini is
// built, so a new number, flag, string or symbol is stored with no change here. Any other new
// pointer stops the build, at the assertion below.
//
// A record cannot just be copied whole. Its padding holds whatever was there before, and two
// compilations of one file must give the same bytes.
#include "cc1/lto/stream.h"

#include "cc1/lto/fields.h"

// Finds the words in which a sample of the record has bits set.
static void list_words(Layout *layout, const void *sample, size_t size) {
    layout->size = size;
    for (uint32_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t mask = load32((const char *)sample + offset);
        if (mask)
            VECTOR_PUSH(layout->words, (PlainWord){offset, mask});
    }
}

// The multiplication does not compile if a typedef has hidden a pointer or a struct.
#define PLAIN(field, element)                                                                      \
    memset(&sample.field, _Generic(sample.element * 0, default : UINT8_MAX), sizeof sample.field);
#define BITS(field) sample.field = ones;
#define EACH(field) for (size_t i = 0; i < COUNT_OF(sample.field); i++)
#define OFFSET(field) (uint32_t)((char *)&sample.field - (char *)&sample)
#define STRING(field) VECTOR_PUSH(layout->strings, OFFSET(field));
#define SYMBOL(field) VECTOR_PUSH(layout->symbols, OFFSET(field));
#define LOCATION(field) VECTOR_PUSH(layout->locations, OFFSET(field));

enum { ANY = -1 };

#define DESCRIBER(Record, by_hand)                                                                 \
    _Static_assert((by_hand) == ANY || (by_hand) == BY_HAND_IN_##Record,                           \
                   "the pointers in " #Record " have changed: see that cc1/lto/ transfers them, "  \
                   "and correct their count in cc1/lto/stream.h");                                 \
    _Static_assert(sizeof(Record) % sizeof(uint32_t) == 0, "a record is stored in whole words");   \
    static void describe_##Record(Layout *layout, uint64_t ones) {                                 \
        static Record sample;                                                                      \
        (void)ones;                                                                                \
        FIELDS_OF_##Record list_words(layout, &sample, sizeof sample);                             \
    }
RECORDS(DESCRIBER)

const Layout *layout_of(RecordKind kind) {
#define ROW(Record, by_hand) describe_##Record,
    static void (*const describers[])(Layout * layout, uint64_t ones) = {RECORDS(ROW)};
    static Layout layouts[RECORD_KIND_COUNT];
    if (UNLIKELY(!layouts[kind].size))
        describers[kind](&layouts[kind], UINT64_MAX);
    return &layouts[kind];
}

// The same sources may be built for hosts that lay records out differently.
uint64_t build_digest(void) {
    uint64_t digest = SOURCE_DIGEST;
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        const Layout *layout = layout_of(kind);
        digest = hash_mix(digest, text_hash((Text){(const char *)layout->words.items,
                                                   layout->words.count * sizeof(PlainWord)}));
    }
    return digest;
}
