#include "ld/messages/candidates.h"

#include "ld/input/elf_file.h"
#include "ld/input/library.h"
#include "ld/input/search.h"
#include "ld/messages/site.h"
#include "ld/messages/sources.h"
#include "lib/base/file.h"

#include <dirent.h>

enum { LARGEST_SCRIPT = 4096, MOST_CANDIDATES = 5000 };

typedef struct Search {
    const Link *link;
    bool wants_sources;
    Map linked_sources; // by their names without a folder
    Candidates found;
    Map seen; // files and folders, by device and inode
} Search;

// Returns false if the file is missing, is of another type, or has been met before.
static bool is_new(Search *search, const char *path, mode_t type) {
    struct stat status;
    if (stat(path, &status) != 0 || (status.st_mode & S_IFMT) != type)
        return false;
    uint64_t *identity = NEW_ARRAY(uint64_t, 2);
    identity[0] = status.st_dev;
    identity[1] = status.st_ino;
    void **slot = map_slot(&search->seen, (Text){(const char *)identity, 2 * sizeof *identity});
    bool was_seen = *slot;
    *slot = identity;
    return !was_seen;
}

static void add_contents(Search *search, const char *path, const File *contents,
                         const char *advice) {
    if (is_archive(contents->bytes, contents->size)) {
        ArchiveFile *archive = NEW(ArchiveFile);
        archive->path = path;
        if (!archive_open(&archive->contents, contents->bytes, contents->size))
            VECTOR_PUSH(search->found, (Candidate){advice, .archive = archive});
        return;
    }
    InputFile *file = new_probe(path, contents);
    file->library = elf_type(file->bytes, file->size) == ET_DYN ? NEW(Library) : NULL;
    if (file->library ? read_library(file) : read_elf_tables(file))
        VECTOR_PUSH(search->found, (Candidate){advice, .file = file});
}

// A library may be a script that names the real files. A fault in somebody else's script must not
// end the link, so it is not parsed: any word that is the path of a file will do.
static void add_file(Search *search, const char *path, const char *advice, bool may_be_script) {
    static const char separators[] = " \t\r\n(),";
    File contents;
    if (search->found.count >= MOST_CANDIDATES || !is_new(search, path, S_IFREG) ||
        !file_read(&contents, path))
        return;
    add_contents(search, path, &contents, advice);
    if (!may_be_script || contents.size > LARGEST_SCRIPT || strlen(contents.bytes) < contents.size)
        return;
    for (const char *at = contents.bytes; *(at += strspn(at, separators));) {
        char *word = text_to_string((Text){at, strcspn(at, separators)});
        at += strlen(word);
        if (strstr(word, ".so") || ends_with(word, ".a"))
            add_file(search, find_for_script(&search->link->options, path, word), advice, false);
    }
}

// Sorted, so that the advice does not depend on the file system.
static Strings list_folder(Search *search, const char *folder) {
    Strings names = {0};
    struct dirent **entries;
    int count = is_new(search, folder, S_IFDIR) ? scandir(folder, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++)
        VECTOR_PUSH(names, entries[i]->d_name);
    return names;
}

static bool is_library_name(const char *name) {
    return ends_with(name, ".so") || ends_with(name, ".a");
}

static void add_source(Search *search, const char *path) {
    File contents;
    if (ends_with(path, ".c") && !map_get(&search->linked_sources, text_of(path_base_name(path))) &&
        search->found.count < MOST_CANDIDATES && is_new(search, path, S_IFREG) &&
        file_read(&contents, path) && !source_defines(contents.bytes, text_of("main")))
        VECTOR_PUSH(search->found, (Candidate){path, .source = contents.bytes});
}

static void add_neighbours(Search *search, const char *folder) {
    Strings names = list_folder(search, *folder ? folder : ".");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format_string("%s%s", folder, names.items[i]);
        if (search->wants_sources)
            add_source(search, path);
        else if (ends_with(path, ".o") || is_library_name(path))
            add_file(search, path, path, false);
    }
}

// Start-up files and temporary ones are named by absolute paths; a user's own seldom are.
static Candidates search_folders(Search *search) {
    const Link *link = search->link;
    add_neighbours(search, "");
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        if (!file->member_name && file->name[0] != '/' && file != link->internal)
            add_neighbours(search, path_folder(file->name));
    }
    return search->found;
}

Candidates find_neighbours(const Link *link) {
    Search search = {.link = link};
    for (size_t i = 0; i < link->objects.count; i++)
        if (!link->objects.items[i]->member_name)
            is_new(&search, link->objects.items[i]->path, S_IFREG);
    return search_folders(&search);
}

Candidates find_sources(const Link *link) {
    Search search = {.link = link, .wants_sources = true};
    for (size_t i = 0; i < link->objects.count; i++) {
        const char *source = source_name(link->objects.items[i]);
        if (source)
            map_put(&search.linked_sources, text_of(path_base_name(source)), &search);
    }
    return search_folders(&search);
}

static void add_library(Search *search, const char *name) {
    const Options *options = &search->link->options;
    const char *path = find_library(options, name, VECTOR_LAST(options->requests).mode.static_only);
    if (path)
        add_file(search, path, format_string("-l%s", name), true);
}

Candidates find_c_libraries(const Link *link) {
    Search search = {.link = link};
    add_library(&search, "c");
    add_library(&search, "m");
    return search.found;
}

Candidates find_all_libraries(const Link *link) {
    Search search = {.link = link};
    add_library(&search, "c"); // so that no other name for their files is suggested
    add_library(&search, "m");
    // Most of what is in gcc's folder, such as its sanitisers, would be bad advice.
    static const char *const from_gcc[] = {"stdc++", "gomp", "quadmath", "gfortran"};
    for (size_t i = 0; i < COUNT_OF(from_gcc); i++)
        add_library(&search, from_gcc[i]);
    for (size_t i = 0; i < link->options.search_path.count; i++) {
        Strings names = list_folder(&search, link->options.search_path.items[i]);
        for (size_t j = 0; j < names.count; j++) {
            const char *name = names.items[j];
            if (!starts_with(name, "lib") || !is_library_name(name))
                continue;
            name += strlen("lib");
            add_library(&search, text_to_string((Text){name, strrchr(name, '.') - name}));
        }
    }
    return search.found;
}

const char *find_definer(const Candidate *candidate, Text name) {
    const InputFile *file = candidate->file;
    if (candidate->source) { // most files can be ruled out at once
        const char *source = candidate->source;
        bool is_mentioned = memmem(source, strlen(source), name.bytes, name.length);
        return is_mentioned && source_defines(source, name) ? candidate->advice : NULL;
    }
    if (file && file->library)
        return find_in_library(file, name) ? file->name : NULL;
    if (file)
        return find_definition(file, name) >= file->first_global ? file->name : NULL;
    for (ArchiveSymbol entry = {0}; archive_next_symbol(&candidate->archive->contents, &entry);) {
        InputFile member = {0};
        if (text_equal(entry.name, name) &&
            !describe_member(candidate->archive, entry.member_offset, &member))
            return member.name;
    }
    return NULL;
}
