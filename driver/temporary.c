// Temporary files live in one private folder, where no other user can plant a link under a name
// that we are about to use, and where whatever a crashed stage left behind is easy to sweep up.
//
// A command that -v shows has to work when pasted into a shell, and by then the folder is gone.
// Its files go straight into TMPDIR instead, each created in advance under a random name.
#include "driver/temporary.h"

#include "lib/base/vector.h"
#include "lib/diag/diag.h"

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

static bool create(char *pattern, const char *suffix) {
    if (!temporaries.avoids_folder)
        return mkdtemp(pattern);
    int descriptor = mkstemps(pattern, strlen(suffix));
    return descriptor >= 0 && close(descriptor) == 0;
}

// As with gcc, a TMPDIR that does not work gives way to /tmp.
static char *create_unique(const char *suffix) {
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

const char *temporary_path(const char *suffix) {
    if (!temporaries.files.count)
        atexit(temporaries_remove);
    if (!temporaries.avoids_folder && !temporaries.folder)
        temporaries.folder = create_unique("");
    const char *path = temporaries.folder ? format_string("%s/%zu%s", temporaries.folder,
                                                          temporaries.files.count, suffix)
                                          : create_unique(suffix);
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
