// The two kinds of hash table by which the dynamic linker finds symbols, and the report -I of how
// long their chains are.
#include "binutils/readelf/dynamic_symbols.h"
#include "binutils/readelf/reports.h"

// Both kinds are rows of 32-bit words: a header, the buckets, then the chains.
typedef struct HashTable {
    const Object *object;
    Text bytes;
    bool is_gnu;
    uint64_t bucket_count, first_bucket, first_chain; // the last two count words
    uint64_t first_symbol;                            // those before it are not in GNU's table
} HashTable;

static bool has_word(const HashTable *table, uint64_t index) {
    return index < table->bytes.length / sizeof(uint32_t);
}

static uint32_t word_at(const HashTable *table, uint64_t index) {
    const char *bytes = table->bytes.bytes;
    return has_word(table, index)
               ? object_load(table->object, bytes + index * sizeof(uint32_t), sizeof(uint32_t))
               : 0;
}

// `tag` is DT_HASH or DT_GNU_HASH. It has no buckets if the file has no such table. Damage is
// reported.
static HashTable open_table(const Subject *subject, int64_t tag) {
    bool is_gnu = tag == DT_GNU_HASH;
    uint64_t address = dynamic_value(subject, tag);
    HashTable table = {subject->object, bytes_at_address(subject, address), .is_gnu = is_gnu,
                       .first_bucket = 2};
    if (!address)
        return table;
    table.bucket_count = word_at(&table, 0);
    if (is_gnu) { // a Bloom filter of whole addresses comes before the buckets
        table.first_symbol = word_at(&table, 1);
        table.first_bucket =
            4 + (uint64_t)word_at(&table, 2) * (subject->object->is_64_bit ? 2 : 1);
    }
    table.first_chain = table.first_bucket + table.bucket_count;
    if (!has_word(&table, table.first_chain - 1)) {
        object_error(subject->object, "a hash table of symbols is truncated or damaged");
        table.bucket_count = 0;
    }
    return table;
}

// `budget` is how many more links can be followed in the table, which bounds loops and sharing.
static uint64_t chain_length(const HashTable *table, uint64_t bucket, uint64_t *budget) {
    uint64_t length = 0;
    for (uint64_t symbol = word_at(table, table->first_bucket + bucket); symbol && *budget;
         --*budget) {
        uint32_t link = word_at(table, table->first_chain + symbol - table->first_symbol);
        // GNU's chains are runs of neighbours, and an odd hash marks the last.
        symbol = !table->is_gnu ? link : link & 1 ? 0 : symbol + 1;
        length++;
    }
    return length;
}

size_t count_hashed_symbols(const Subject *subject) {
    HashTable table = open_table(subject, DT_HASH);
    if (table.bucket_count)
        return word_at(&table, 1);
    table = open_table(subject, DT_GNU_HASH);
    uint64_t count = 0, budget = table.bytes.length / sizeof(uint32_t);
    for (uint64_t i = 0; i < table.bucket_count; i++) {
        uint64_t end = word_at(&table, table.first_bucket + i) + chain_length(&table, i, &budget);
        count = MAX(count, end);
    }
    // An empty table of GNU's kind does not tell how many undefined symbols come before its own.
    const Section *section = count ? NULL : object_section_of_type(subject->object, SHT_DYNSYM);
    return section ? section->header.sh_size /
                         gelf_fsize(subject->object->elf, ELF_T_SYM, 1, EV_CURRENT)
                   : count;
}

static void print_histogram(Buffer *out, const HashTable *table) {
    VECTOR(uint64_t) buckets_by_length = {0};
    uint64_t total = 0, covered = 0, budget = table->bytes.length / sizeof(uint32_t);
    for (uint64_t i = 0; i < table->bucket_count; i++) {
        uint64_t length = chain_length(table, i, &budget);
        while (buckets_by_length.count <= length)
            VECTOR_PUSH(buckets_by_length, 0);
        buckets_by_length.items[length]++;
        total += length;
    }
    if (!table->bucket_count || (table->is_gnu && !total))
        buckets_by_length.count = 0;
    else
        put_format(out,
                   "\nHistogram for %sbucket list length (total of %" PRIu64 " bucket%s):\n"
                   " Length  Number     %% of total  Coverage\n",
                   table->is_gnu ? "`.gnu.hash' " : "", table->bucket_count,
                   table->bucket_count == 1 ? "" : "s");
    for (size_t length = 0; length < buckets_by_length.count; length++) {
        uint64_t count = buckets_by_length.items[length];
        covered += count * length;
        put_format(out, "%7zu  %-10" PRIu64 " (%5.1f%%)", length, count,
                   count * 100.0 / table->bucket_count);
        if (length)
            put_format(out, "    %5.1f%%", covered * 100.0 / total);
        put_char(out, '\n');
    }
    VECTOR_FREE(buckets_by_length);
}

void print_histograms(const Subject *subject) {
    HashTable table = open_table(subject, DT_HASH);
    print_histogram(subject->out, &table);
    table = open_table(subject, DT_GNU_HASH);
    print_histogram(subject->out, &table);
}
