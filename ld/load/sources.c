#include "ld/load/sources.h"

#include "ld/input/contents.h"
#include "ld/input/elf_file.h"
#include "ld/input/object.h"
#include "ld/input/symbols.h"
#include "lib/base/heap.h"

// A link that is worth threads will also fill a huge page with its lists.
void start_threads(const Link *link) {
    static bool has_started;
    if (has_started)
        return;
    has_started = true;
    heap_use_huge_pages();
    parallel_start(MIN(link->options.threads, PARALLEL_MOST_THREADS));
}

static Source *find_source(Map *sources, const char *path) {
    Source **source = (Source **)map_slot(sources, text_of(path));
    if (!*source) {
        *source = NEW(Source);
        (*source)->path = path;
    }
    return *source;
}

Source *try_source(Link *link, Map *sources, const char *path) {
    Source *source = find_source(sources, path);
    if (!source->is_read && !read_contents(&source->file, path))
        return NULL;
    if (!source->is_used)
        note_file_read(link, path);
    source->is_read = source->is_used = true;
    return source;
}

// ---- Files on the command line

static void read_early(void *context, size_t index) {
    Source *source = ((Source **)context)[index];
    source->is_read = read_contents_early(&source->file, source->path);
}

static void look_early(void *context, size_t index) {
    Source *source = ((Source **)context)[index];
    const File *file = &source->file;
    if (source->is_read && is_archive(file->bytes, file->size))
        source->archive =
            read_archive_early(source->path, file->bytes, file->size, source->is_whole);
}

static size_t count_named_files(const Requests *requests) {
    size_t count = 0;
    for (size_t i = 0; i < requests->count; i++)
        count += requests->items[i].kind == REQUEST_FILE;
    return count;
}

// Opening thousands of files takes as long as linking them, and so does the first look into each,
// since that maps its pages.
void read_named_files(const Link *link, Map *sources) {
    enum { FEW_FILES = 16 };
    const Requests *requests = &link->options.requests;
    if (count_named_files(requests) < FEW_FILES)
        return;
    VECTOR(Source *) named = {0};
    for (size_t i = 0; i < requests->count; i++) {
        const Request *request = &requests->items[i];
        if (request->kind != REQUEST_FILE || map_get(sources, text_of(request->name)))
            continue;
        VECTOR_PUSH(named, find_source(sources, request->name));
        VECTOR_LAST(named)->is_whole = request->mode.whole_archive;
    }
    if (named.count >= MANY_FILES)
        start_threads(link);
    parallel_for_apart(named.count, read_early, named.items);
    size_t size = 0;
    for (size_t i = 0; i < named.count; i++)
        size += named.items[i]->file.size;
    if (size >= WORTH_THREADS) {
        start_threads(link);
        parallel_for(named.count, look_early, named.items);
    }
    VECTOR_FREE(named);
}

// ---- Members of archives

// Members must be taken one at a time, since each may answer what another was wanted for. But
// reading one only enters its names in the table, where they mean nothing until it is resolved. So
// threads read those that are wanted now, and nearly all of them will be taken.
typedef struct Wave {
    Link *link;
    const ArchiveFile *archive;
    InputFiles files;
} Wave;

static void find_member_tables(void *context, size_t index) {
    const Wave *wave = context;
    InputFile *file = wave->files.items[index];
    file->is_probe = true;
    file->is_read =
        !describe_member(wave->archive, file->member_offset, file) && read_elf_tables(file);
    if (file->is_read)
        file->most_new_symbols = most_new_symbols(file);
}

static void read_member(void *context, size_t index) {
    const Wave *wave = context;
    InputFile *file = wave->files.items[index];
    file->is_read = file->is_read && read_object(wave->link, file);
    file->is_probe = false;
}

void read_likely_members(Link *link, ArchiveFile *archive) {
    if (parallel_thread_count() == 1)
        return;
    Wave wave = {link, archive, list_likely_members(archive)};
    parallel_for(wave.files.count, find_member_tables, &wave);
    size_t room = 0;
    for (size_t i = 0; i < wave.files.count; i++)
        room += wave.files.items[i]->most_new_symbols;
    reserve_symbols(&link->table, room);
    parallel_for(wave.files.count, read_member, &wave);
    VECTOR_FREE(wave.files);
}
