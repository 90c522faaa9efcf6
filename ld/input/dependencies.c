// Finding the libraries that a library needs, much as the loader will. They supply nothing to the
// link, but they may use the program's symbols, and they tell whether a library's are missing.
#include "ld/input/library.h"

#include "ld/input/elf_file.h"
#include "lib/base/file.h"

#include <glob.h>

enum { MOST_INCLUDE_DEPTH = 8 };

static InputFile *try_path(const char *path, const char *soname) {
    File contents;
    if (!file_read_regular(&contents, path) || elf_type(contents.bytes, contents.size) != ET_DYN)
        return NULL;
    InputFile *file = new_probe(path, &contents);
    file->library = NEW(Library);
    if (!read_library(file))
        return NULL;
    file->library->soname = soname;
    return file;
}

// In a run path, $ORIGIN is the folder of the file that has the path.
static const char *expand_origin(const char *folder, const char *owner) {
    static const char *const spellings[] = {"$ORIGIN", "${ORIGIN}"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (starts_with(folder, spellings[i]))
            return format_string("%s.%s", path_folder(owner), folder + strlen(spellings[i]));
    return folder;
}

// `folders` are parted by colons, and may be NULL.
static InputFile *try_folders(const char *folders, const char *owner, const char *soname) {
    InputFile *file = NULL;
    owner = owner ? owner : ""; // the output may have no name yet
    for (const char *at = folders; at && *at && !file; at += *at == ':') {
        Text folder = {at, strcspn(at, ":")};
        at += folder.length;
        const char *expanded = folder.length ? expand_origin(text_to_string(folder), owner) : ".";
        file = try_path(format_string("%s/%s", expanded, soname), soname);
    }
    return file;
}

static InputFile *try_list(const Link *link, const Strings *list, const char *soname) {
    InputFile *file = NULL;
    for (size_t i = 0; i < list->count && !file; i++)
        file = try_folders(list->items[i], link->options.output, soname);
    return file;
}

// The loader's configuration has a folder on each line, or "include PATTERN". '#' starts a comment.
static void read_configuration(Strings *folders, const char *root, const char *path, int depth) {
    File file;
    if (depth > MOST_INCLUDE_DEPTH || !file_read_regular(&file, path))
        return;
    for (const char *at = file.bytes; *(at += strspn(at, " \t\r\n")); at = strchrnul(at, '\n')) {
        bool is_include = starts_with(at, "include ") || starts_with(at, "include\t");
        const char *start = is_include ? at + strlen("include") : at;
        start += strspn(start, " \t");
        int length = (int)strcspn(start, " \t\r\n#");
        const char *name =
            format_string("%s%.*s", *start == '/' ? root : path_folder(path), length, start);
        glob_t found;
        if (!is_include && *start == '/') {
            VECTOR_PUSH(*folders, name);
        } else if (is_include && glob(name, 0, NULL, &found) == 0) {
            for (size_t i = 0; i < found.gl_pathc; i++)
                read_configuration(folders, root, found.gl_pathv[i], depth + 1);
            globfree(&found);
        }
    }
}

static InputFile *try_configured_folders(const Link *link, const char *soname) {
    const char *root = link->options.sysroot;
    Strings folders = {0};
    read_configuration(&folders, root, format_string("%s/etc/ld.so.conf", root), 0);
    return try_list(link, &folders, soname);
}

InputFile *find_dependency(const Link *link, const InputFile *user, const char *soname) {
    if (strchr(soname, '/'))
        return try_path(soname, soname);
    InputFile *file = try_list(link, &link->options.dependency_path, soname);
    file = file ? file : try_list(link, &link->options.run_path, soname);
    file = file ? file : try_folders(getenv("LD_LIBRARY_PATH"), link->options.output, soname);
    file = file ? file : try_folders(user->library->run_path, user->path, soname);
    file = file ? file : try_list(link, &link->options.search_path, soname);
    return file ? file : try_configured_folders(link, soname);
}
