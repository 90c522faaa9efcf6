// The classic search walks an archive's index from top to bottom, taking each member that defines
// an undefined symbol, and starts again until a walk takes nothing. That is quadratic when each
// member needs the one before it. We take the same members in the same order without the walking:
// a wanted offer goes into a heap, keyed by the walk that would have found it and its place there.
#include "ld/input/archive.h"

#include "ld/input/contents.h"
#include "ld/input/elf_file.h"
#include "ld/input/symbols.h"
#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

#include <errno.h>

#define ONE_WALK ((uint64_t)1 << 32)

ArchiveFile *read_archive(const char *path, const char *bytes, size_t size) {
    ArchiveFile *archive = NEW(ArchiveFile);
    archive->path = path;
    const char *problem = archive_open(&archive->contents, bytes, size);
    if (problem)
        fatal("%s: %s", path, problem);
    return archive;
}

ArchiveFile *read_archive_early(const char *path, const char *bytes, size_t size, bool is_whole) {
    ArchiveFile *archive = NEW(ArchiveFile);
    archive->path = path;
    Archive *contents = &archive->contents;
    if (archive_open(contents, bytes, size))
        return NULL;
    ArchiveMember member;
    for (uint64_t at = contents->first_member; is_whole && at < size; at = member.next_offset)
        if (archive_member_at(contents, at, &member))
            return NULL;
    return archive;
}

// ---- The heap

static void push_key(ArchiveFile *archive, uint64_t key) {
    VECTOR_PUSH(archive->queue, key);
    uint64_t *heap = archive->queue.items;
    size_t hole = archive->queue.count - 1;
    for (; hole && heap[(hole - 1) / 2] > key; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = key;
}

static uint64_t pop_key(ArchiveFile *archive) {
    uint64_t *heap = archive->queue.items, least = heap[0], last = VECTOR_POP(archive->queue);
    size_t hole = 0, count = archive->queue.count;
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return least;
}

static void queue_offer(const Offer *offer) {
    ArchiveFile *archive = offer->archive;
    uint64_t key = archive->position / ONE_WALK * ONE_WALK + (offer - archive->offers);
    push_key(archive, key < archive->position ? key + ONE_WALK : key);
    VECTOR_PUSH(archive->news, offer);
}

// ---- Offers

// A weak reference takes no member. The exception is a name that gcc's start files always define,
// and that mini keeps in its runtime's archive.
static bool is_wanted(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_UNDEFINED)
        return is_strongly_wanted(symbol) ||
               (symbol->is_referenced && text_is(symbol_name(symbol), "__dso_handle"));
    return symbol->kind == SYMBOL_COMMON;
}

static Offer *add_offer(ArchiveFile *archive, Symbol *symbol, uint64_t member_offset) {
    Offer *offer = &archive->offers[archive->offer_count++];
    *offer = (Offer){archive, symbol, member_offset, .next = global_of(symbol)->offers};
    return global_of(symbol)->offers = offer;
}

// "open@@V2" is filed as "open", but it answers a reference to "open@V2" as well.
static void offer_by_version(Link *link, ArchiveFile *archive, const ArchiveSymbol *entry) {
    Text plain = filing_name(entry->name.bytes);
    const char *name =
        format_string("%.*s%s", TEXT_ARGUMENTS(plain), entry->name.bytes + plain.length + 1);
    Offer *offer = add_offer(archive, intern_symbol(link, text_of(name)), entry->member_offset);
    offer->plain = find_symbol(link, plain);
}

static void read_index(Link *link, ArchiveFile *archive) {
    const Archive *contents = &archive->contents;
    if (!contents->has_index && is_mac_archive(contents))
        fatal("%s is an archive of Mach-O files, for macOS; rebuild it for Linux, which uses ELF",
              archive->path);
    if (!contents->has_index && contents->first_member < contents->size)
        fatal("%s has no index of its symbols; run 'ranlib %s'", archive->path, archive->path);
    archive->offers = NEW_ARRAY(Offer, 2 * contents->symbol_count);
    reserve_symbols(&link->table, contents->symbol_count);
    size_t added = 0;
    VECTOR(ArchiveSymbol) defaults = {0};
    for (ArchiveSymbol entry = {0}; archive->offer_count < contents->symbol_count;) {
        Text names[BATCH_SIZE];
        Symbol *symbols[BATCH_SIZE];
        uint64_t offsets[BATCH_SIZE];
        size_t count = 0;
        for (; count < BATCH_SIZE && archive_next_symbol(contents, &entry); count++) {
            names[count] = filing_name(entry.name.bytes);
            offsets[count] = entry.member_offset;
            if (names[count].length < entry.name.length)
                VECTOR_PUSH(defaults, entry);
        }
        intern_batch(&link->table, names, count, symbols, &added);
        for (size_t i = 0; i < count; i++)
            add_offer(archive, symbols[i], offsets[i]);
    }
    link->table.count += added;
    for (size_t i = 0; i < defaults.count; i++)
        offer_by_version(link, archive, &defaults.items[i]);
    VECTOR_FREE(defaults);
}

ArchiveFile *pose_as_archive(Link *link, InputFile *object) {
    ArchiveFile *archive = NEW(ArchiveFile);
    archive->path = object->path;
    archive->lone_member = object;
    archive->offers = NEW_ARRAY(Offer, 2 * (size_t)object->symbol_count);
    for (uint32_t i = object->first_global; i < object->symbol_count; i++) {
        if (object->elf_symbols[i].section == SHN_UNDEF)
            continue;
        ArchiveSymbol entry = {.name = text_of(elf_symbol_name(object, i))};
        Text name = filing_name(entry.name.bytes);
        add_offer(archive, intern_symbol(link, name), 0);
        if (name.length < entry.name.length)
            offer_by_version(link, archive, &entry);
    }
    return archive;
}

void open_archive(Link *link, ArchiveFile *archive) {
    if (!archive->offers)
        read_index(link, archive);
    archive->is_open = true;
    archive->position = 0;
    for (size_t i = 0; i < archive->offer_count; i++)
        if (is_wanted(archive->offers[i].symbol))
            queue_offer(&archive->offers[i]);
}

void accept_offers(const Symbol *symbol) {
    if (!is_wanted(symbol))
        return;
    for (const Offer *offer = global_of(symbol)->offers; offer; offer = offer->next)
        if (offer->archive->is_open)
            queue_offer(offer);
}

// ---- Members

static Text offset_key(const uint64_t *offset) {
    return (Text){(const char *)offset, sizeof *offset};
}

// A thin archive only names its members, which are files of their own, or members of an ordinary
// archive elsewhere.
static const char *read_thin_member(const char *path, ArchiveMember *member) {
    File file;
    if (!read_contents(&file, path))
        return format_string("cannot read its member %s: %s", path, strerror(errno));
    if (!member->nested_offset) {
        member->bytes = file.bytes;
        member->size = file.size;
        return NULL;
    }
    Archive nested;
    const char *problem = archive_open(&nested, file.bytes, file.size);
    if (!problem && nested.is_thin)
        problem = "a thin archive is nested in it";
    return problem ? problem : archive_member_at(&nested, member->nested_offset, member);
}

const char *describe_member(const ArchiveFile *archive, uint64_t offset, InputFile *file) {
    if (archive->lone_member) {
        *file = *archive->lone_member;
        return NULL;
    }
    ArchiveMember member;
    const char *problem = archive_member_at(&archive->contents, offset, &member);
    if (!problem && archive->contents.is_thin) {
        file->thin_path = archive_member_path(archive->path, &member);
        problem = read_thin_member(file->thin_path, &member);
    }
    if (problem)
        return problem;
    file->path = archive->path;
    file->member_name = text_to_string(member.name);
    file->name = format_string("%s(%s)", archive->path, file->member_name);
    file->member_offset = offset;
    file->bytes = member.bytes;
    file->size = member.size;
    return NULL;
}

bool is_member_taken(const ArchiveFile *archive, uint64_t offset) {
    return map_get(&archive->taken, offset_key(&offset));
}

// NULL if it has been taken already.
static InputFile *take_member(ArchiveFile *archive, uint64_t offset) {
    if (is_member_taken(archive, offset))
        return NULL;
    InputFile *file = map_get(&archive->likely, offset_key(&offset));
    if (!file || !file->is_read) {
        file = NEW(InputFile);
        const char *problem = describe_member(archive, offset, file);
        if (problem)
            fatal("%s: %s", archive->path, problem);
    }
    map_put(&archive->taken, offset_key(&file->member_offset), file);
    return file;
}

static void list_initialised_variables(Map *names, InputFile *file) {
    for (uint32_t i = file->first_global; i < file->symbol_count; i++) {
        const ElfSymbol *entry = &file->elf_symbols[i];
        if (entry->section != SHN_UNDEF && !is_common(entry) &&
            ELF64_ST_BIND(entry->info) == STB_GLOBAL && ELF64_ST_TYPE(entry->info) != STT_FUNC)
            map_put(names, text_of(elf_symbol_name(file, i)), names);
    }
}

// A common symbol takes a member only for a variable with an initial value, which the index does
// not tell apart from another common one.
static bool gives_initial_value(const Offer *offer) {
    Map **names = (Map **)map_slot(&offer->archive->variables, offset_key(&offer->member_offset));
    if (!*names) {
        *names = NEW(Map);
        InputFile file = {.is_probe = true};
        if (!describe_member(offer->archive, offer->member_offset, &file) && read_elf_tables(&file))
            list_initialised_variables(*names, &file);
    }
    return map_get(*names, symbol_name(offer->symbol));
}

InputFile *take_wanted_member(ArchiveFile *archive) {
    while (archive->queue.count) {
        archive->position = pop_key(archive);
        const Offer *offer = &archive->offers[archive->position % ONE_WALK];
        const Symbol *symbol = offer->symbol;
        if (!is_wanted(symbol) || (symbol->kind == SYMBOL_COMMON && !gives_initial_value(offer)))
            continue;
        if (offer->plain && offer->plain->kind == SYMBOL_DEFINED) // the member would only clash
            continue;
        InputFile *file = take_member(archive, offer->member_offset);
        if (file) {
            file->pulled_for = symbol;
            return file;
        }
    }
    archive->position = 0;
    return NULL;
}

InputFiles list_likely_members(ArchiveFile *archive) {
    enum { FEWEST_NEWS = 16 };
    InputFiles files = {0};
    if (archive->news.count < FEWEST_NEWS || archive->lone_member)
        return files;
    for (size_t i = 0; i < archive->news.count; i++) {
        const Offer *offer = archive->news.items[i];
        if (offer->symbol->kind != SYMBOL_UNDEFINED ||
            is_member_taken(archive, offer->member_offset))
            continue;
        InputFile **file =
            (InputFile **)map_slot(&archive->likely, offset_key(&offer->member_offset));
        if (*file)
            continue;
        *file = NEW(InputFile);
        (*file)->member_offset = offer->member_offset;
        VECTOR_PUSH(files, *file);
    }
    archive->news.count = 0;
    return files;
}

typedef struct Taking {
    const ArchiveFile *archive;
    InputFile *file;
    const char *problem;
} Taking;

static void describe_taken(void *context, size_t index) {
    Taking *taking = &((Taking *)context)[index];
    taking->problem = describe_member(taking->archive, taking->file->member_offset, taking->file);
}

// The members of a thin archive must be opened, which is worth threads.
void take_all_members(ArchiveFile *archive, InputFiles *files) {
    const Archive *contents = &archive->contents;
    VECTOR(Taking) takings = {0};
    ArchiveMember member;
    for (uint64_t at = contents->first_member; at < contents->size; at = member.next_offset) {
        const char *problem = archive_member_at(contents, at, &member);
        if (problem)
            fatal("%s: %s", archive->path, problem);
        if (is_member_taken(archive, at))
            continue;
        InputFile *file = NEW(InputFile);
        file->member_offset = at;
        map_put(&archive->taken, offset_key(&file->member_offset), file);
        VECTOR_PUSH(takings, (Taking){archive, file, NULL});
        VECTOR_PUSH(*files, file);
    }
    if (contents->is_thin)
        parallel_for_apart(takings.count, describe_taken, takings.items);
    for (size_t i = 0; i < takings.count; i++) {
        if (!contents->is_thin)
            describe_taken(takings.items, i);
        if (takings.items[i].problem)
            fatal("%s: %s", archive->path, takings.items[i].problem);
    }
    VECTOR_FREE(takings);
}
