// The symbols that the loader sees, and the hash tables by which it finds them.
#include "ld/hash.h"
#include "ld/synthetic/synthetic.h"

enum { SYMBOLS_PER_BUCKET = 4, FILTER_BITS_PER_SYMBOL = 12, FILTER_SHIFT = 26 };

uint32_t add_dynamic_string(Link *link, Text text) {
    Buffer *strings = &link->tables.dynamic_strings;
    size_t offset = strings->length;
    put_text(strings, text);
    put_char(strings, '\0');
    if (strings->length > UINT32_MAX)
        fatal("the names of the dynamic symbols take more than 4 GiB");
    return offset;
}

// Whether other modules can get an address for it from us.
static bool is_findable(const Symbol *symbol) {
    return symbol->is_exported || symbol->section || symbol->needs & NEED_PLT_AS_ADDRESS;
}

// The parts of .gnu.hash that follow its header.
typedef struct GnuHash {
    uint32_t bucket_count, filter_words;
    char *filter;      // a Bloom filter, by which the loader rules out most names at one look
    uint32_t *buckets; // the index of each one's first symbol, or 0
    uint32_t *chains;  // each symbol's hash, with the low bit set at the end of a bucket
} GnuHash;

// Appends the findable symbols to the list in the order of their buckets, by a counting sort.
static void fill_gnu_hash(GnuHash table, const Symbols *findable, Symbols *list) {
    uint32_t count = findable->count, first = list->count + 1;
    uint32_t *hashes = NEW_ARRAY(uint32_t, count);
    uint32_t *ends = NEW_ARRAY(uint32_t, table.bucket_count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Text name = symbol_base_name(findable->items[i]);
        uint32_t hash = hashes[i] = gnu_hash(name.bytes, name.length);
        char *word = table.filter + gnu_hash_word_offset(hash, table.filter_words);
        store_word(word, load_word(word) | gnu_hash_bits(hash, FILTER_SHIFT));
        ends[hash % table.bucket_count + 1]++;
    }
    for (uint32_t i = 0; i < table.bucket_count; i++) {
        table.buckets[i] = ends[i + 1] ? first + ends[i] : 0;
        ends[i + 1] += ends[i];
    }
    VECTOR_RESERVE(*list, list->count + count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position = ends[hashes[i] % table.bucket_count]++;
        list->items[list->count + position] = findable->items[i];
        table.chains[position] = hashes[i] & ~1U;
    }
    list->count += count;
    for (uint32_t i = 0; i < table.bucket_count; i++)
        if (table.buckets[i])
            table.chains[ends[i] - 1] |= 1;
}

static void build_gnu_hash(Link *link, const Symbols *findable) {
    Symbols *list = &link->tables.dynamic_symbols;
    GnuHash table = {.bucket_count = findable->count / SYMBOLS_PER_BUCKET + 1, .filter_words = 1};
    while (table.filter_words * machine.word_size * CHAR_BIT <
           findable->count * FILTER_BITS_PER_SYMBOL)
        table.filter_words *= 2;
    GnuHashHeader header = {table.bucket_count, list->count + 1, table.filter_words, FILTER_SHIFT};
    size_t size = gnu_hash_chains_offset(&header) + findable->count * sizeof(uint32_t);
    char *bytes = permanent(size, 1);
    table.filter = mempcpy(bytes, &header, sizeof header);
    table.buckets = (uint32_t *)(table.filter + table.filter_words * machine.word_size);
    table.chains = table.buckets + table.bucket_count;
    fill_gnu_hash(table, findable, list);
    if (link->options.gnu_hash)
        set_contents(link->made.gnu_hash, bytes, size);
}

static void build_sysv_hash(Link *link) {
    const Symbols *list = &link->tables.dynamic_symbols;
    uint32_t count = list->count + 1, bucket_count = count | 1;
    size_t words = 2 + (size_t)bucket_count + count;
    uint32_t *table = NEW_ARRAY(uint32_t, words), *buckets = table + 2;
    uint32_t *chains = buckets + bucket_count;
    table[0] = bucket_count;
    table[1] = count;
    for (uint32_t i = 1; i < count; i++) {
        Text name = symbol_base_name(list->items[i - 1]);
        uint32_t *bucket = &buckets[sysv_hash(name.bytes, name.length) % bucket_count];
        chains[i] = *bucket;
        *bucket = i;
    }
    set_contents(link->made.hash, table, words * sizeof *table);
}

void build_dynamic_symbols(Link *link) {
    Tables *tables = &link->tables;
    Symbols findable = {0};
    for (size_t i = 0; i < link->globals.count; i++) {
        Symbol *symbol = link->globals.items[i];
        if (!symbol->is_exported && !(symbol->is_preemptible && symbol->needs))
            continue;
        if (is_findable(symbol))
            VECTOR_PUSH(findable, symbol);
        else
            VECTOR_PUSH(tables->dynamic_symbols, symbol);
    }
    build_gnu_hash(link, &findable);
    if (link->options.sysv_hash)
        build_sysv_hash(link);
    for (size_t i = 0; i < tables->dynamic_symbols.count; i++) {
        Symbol *symbol = tables->dynamic_symbols.items[i];
        slots_of(symbol)->dynamic = i + 1;
        symbol->slots->dynamic_name = add_dynamic_string(link, symbol_base_name(symbol));
        if (is_gnu_extension(symbol))
            link->uses_gnu_extensions = true;
    }
    link->made.dynamic_symbols->size =
        (tables->dynamic_symbols.count + 1) * record_size(RECORD_SYMBOL);
    VECTOR_FREE(findable);
}

void write_dynamic_symbols(const Link *link) {
    const Symbols *list = &link->tables.dynamic_symbols;
    char *table = section_image(link, link->made.dynamic_symbols);
    link->made.dynamic_symbols->output->info = 1; // only the null symbol is local
    for (size_t i = 0; i < list->count; i++) {
        const Symbol *symbol = list->items[i];
        uint32_t section_index;
        ElfSymbol entry = describe_symbol(link, symbol, &section_index);
        entry.name = symbol->slots->dynamic_name;
        if (entry.section == SHN_XINDEX) // the loader asks only whether it is in a section
            entry.section = 1;
        if (symbol->needs & NEED_PLT_AS_ADDRESS) {
            entry.value = symbol->address;
            entry.info = ELF64_ST_INFO(ELF64_ST_BIND(entry.info), STT_FUNC);
            entry.size = 0;
        }
        store_symbol(table, i + 1, entry);
    }
}
