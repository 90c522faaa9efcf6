// Temporary files live in one private folder, where no other user can plant a link under a name
// that we are about to use, and where whatever a crashed stage left behind is easy to sweep up.
//
// A command that `mini-cc -v` shows has to work when pasted into a shell, and by then the folder is
// gone. Its files go straight into TMPDIR instead, each created in advance under a random name.
#include "lib/base/temporary.h"

#include "lib/base/text.h"
#include "lib/base/vector.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

// Not in a context, because an exit handler needs it.
static struct {
    bool avoids_folder;
    char *folder;
    Strings files;
} temporaries;

void temporaries_avoid_folder(void) {
    temporaries.avoids_folder = true;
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
        char *path = format_string("%s/mini-XXXXXX%s", places[i], suffix);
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
    const char *path = temporaries.avoids_folder ? create_unique(create_file, suffix)
                                                 : format_string("%s/%zu%s", temporary_folder(),
                                                                 temporaries.files.count, suffix);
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
