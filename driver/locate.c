// mini's own files lie at fixed places around the driver's executable, so an installation can be
// moved and PATH is never consulted. Only -B and -fuse-ld= bring in anybody else's tools.
#include "driver/locate.h"

#include "lib/base/text.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <sys/stat.h>
#include <unistd.h>

const char *const stage_names[STAGE_COUNT] = {"cpp", "cc1", "as", "ld"};

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// A prefix is a folder, or the start of a name as in -B/usr/bin/x86_64-linux-gnu-.
char *locate_under_prefixes(const Request *request, const char *name, int access_mode) {
    for (size_t i = 0; i < request->prefixes.count; i++) {
        const char *prefix = request->prefixes.items[i];
        bool needs_slash = !ends_with(prefix, "/") && is_folder(prefix);
        char *path = format_string("%s%s%s", prefix, needs_slash ? "/" : "", name);
        if (access(path, access_mode) == 0 && (access_mode != X_OK || !is_folder(path)))
            return path;
        free(path);
    }
    return NULL;
}

static char *search_path(const char *name) {
    const char *path = getenv("PATH");
    char *rest = text_to_string(text_of(path ? path : "/usr/bin"));
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        char *program = format_string("%s/%s", *folder ? folder : ".", name);
        if (access(program, X_OK) == 0)
            return program;
        free(program);
    }
    return NULL;
}

static char *locate_chosen_linker(const Request *request) {
    char *name = format_string("ld.%s", request->linker);
    char *path = locate_under_prefixes(request, name, X_OK);
    if (!path && !(path = search_path(name)))
        fatal("-fuse-ld=%s: there is no program called %s on PATH", request->linker, name);
    return path;
}

Tool locate_tool(const Request *request, const char *name) {
    char *ours = format_string("%s/bin/mini-%s", program_prefix(), name);
    char *chosen = request->linker && string_equal(name, "ld")
                       ? locate_chosen_linker(request)
                       : locate_under_prefixes(request, name, X_OK);
    return chosen ? (Tool){chosen, is_same_file(chosen, ours)} : (Tool){ours, true};
}

bool is_own_tool(const char *path) {
    const char *rest = string_after(path, program_prefix());
    return rest && starts_with(rest, "/bin/mini-");
}

char *locate_runtime(const Request *request) {
    return program_library(request->target, "libmini.a");
}

char *locate_unwinder(const Request *request) {
    return program_library(request->target, "unwinder.so");
}

char *locate_libc_folder(const Request *request) {
    return target_libc_folder(request->target, request->sysroot);
}

Strings locate_library_folders(const Request *request, const char *libc_folder) {
    Strings folders = {0};
    for (size_t i = 0; i < request->prefixes.count; i++)
        if (is_folder(request->prefixes.items[i]))
            VECTOR_PUSH(folders, request->prefixes.items[i]);
    const char *from_environment = getenv("LIBRARY_PATH");
    char *rest = from_environment ? text_to_string(text_of(from_environment)) : NULL;
    for (const char *folder; (folder = strsep(&rest, ":"));)
        if (*folder)
            VECTOR_PUSH(folders, folder);
    if (libc_folder)
        VECTOR_PUSH(folders, libc_folder);
    char *general = format_string("%s/usr/lib", request->sysroot);
    if (!libc_folder || !string_equal(libc_folder, general))
        VECTOR_PUSH(folders, general);
    return folders;
}

Strings locate_file_folders(const Request *request) {
    Strings folders = locate_library_folders(request, locate_libc_folder(request));
    VECTOR_PUSH(folders,
                format_string("%s/lib/mini/%s", program_prefix(), request->target->triple));
    VECTOR_PUSH(folders, format_string("%s/lib/mini", program_prefix()));
    return folders;
}

const char *own_start_file(const char *name) {
    static const char *const files[][2] = {
        {"crtbegin.o", "crtbegin.o"}, {"crtbeginS.o", "crtbegin.o"}, {"crtbeginT.o", "crtbegin.o"},
        {"crtend.o", "crtend.o"},     {"crtendS.o", "crtend.o"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (string_equal(name, files[i][0]))
            return files[i][1];
    return NULL;
}

const char *locate_gcc_file(const Request *request, const char *name) {
    if (own_start_file(name))
        return format_string("%s/lib/mini/%s/%s", program_prefix(), request->target->triple,
                             own_start_file(name));
    if (string_equal(name, "libgcc.a") || string_equal(name, "libgcc_eh.a"))
        return locate_runtime(request);
    if (string_equal(name, "."))
        return format_string("%s/lib/mini/%s", program_prefix(), request->target->triple);
    if (string_equal(name, "include"))
        return format_string("%s/%s", program_prefix(), request->target->own_headers);
    Strings folders = locate_file_folders(request);
    for (size_t i = 0; i < folders.count; i++) {
        char *path = format_string("%s/%s", folders.items[i], name);
        if (access(path, F_OK) == 0)
            return path;
        free(path);
    }
    return name;
}
