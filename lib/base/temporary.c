// A file between two stages is created in advance, empty and under a random name, so that no other
// user can plant a link there. The stage knows it by that name and writes it in place.
//
// A private folder would do as well, but making and removing one can wait for the disk, and that
// takes longer than compiling a short file. It serves only callers that choose their own names.
#include "lib/base/temporary.h"

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/base/vector.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

// Not in a context, because an exit handler needs it.
static struct {
    char *folder;
    Strings files;
} temporaries;

static const char PREFIX[] = "mini-tmp-";

bool temporary_awaits_contents(const char *path, const struct stat *status) {
    return starts_with(path_base_name(path), PREFIX) && status->st_mode == (S_IFREG | 0600) &&
           status->st_size == 0 && status->st_nlink == 1;
}

// Replaces the XXXXXX in the pattern, and says whether it could create something of that name.
typedef bool Creator(char *pattern, const char *suffix);

static bool create_folder(char *pattern, const char *suffix) {
    assert(!*suffix);
    return mkdtemp(pattern);
}

static bool create_file(char *pattern, const char *suffix) {
    int descriptor = mkstemps(pattern, strlen(suffix));
    return descriptor >= 0 && close(descriptor) == 0;
}

// As with gcc, a TMPDIR that does not work gives way to /tmp.
static char *create_unique(Creator *create, const char *suffix) {
    if (!temporaries.folder && !temporaries.files.count)
        atexit(temporaries_remove);
    const char *places[] = {getenv("TMPDIR"), "/tmp"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!places[i] || !*places[i])
            continue;
        char *path = format_string("%s/%sXXXXXX%s", places[i], PREFIX, suffix);
        if (create(path, suffix))
            return path;
    }
    fatal("cannot create a temporary file in /tmp: %s; set TMPDIR to a writable folder",
          strerror(errno));
}

const char *temporary_folder(void) {
    if (!temporaries.folder)
        temporaries.folder = create_unique(create_folder, "");
    return temporaries.folder;
}

const char *temporary_path(const char *suffix) {
    const char *path = create_unique(create_file, suffix);
    VECTOR_PUSH(temporaries.files, path);
    return path;
}

static void sweep(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(folder);
}

void temporaries_remove(void) {
    while (temporaries.files.count)
        unlink(VECTOR_POP(temporaries.files));
    if (temporaries.folder && rmdir(temporaries.folder) != 0)
        sweep(temporaries.folder);
    temporaries.folder = NULL;
}
