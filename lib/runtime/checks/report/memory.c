// Memory for reports, straight from the kernel, and a safe way to look at the program's.
#include "lib/runtime/checks/report/reporter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CHUNK_SIZE = 256 << 10, SMALLEST_PAGE = 4096, ALIGNMENT = 16 };

// With no memory left, the report goes without whatever needed more.
void *take_memory(size_t size) {
    static char *next;
    static size_t room;
    size += -size % ALIGNMENT;
    if (size > room || !next) {
        size_t wanted = MAX(size, CHUNK_SIZE);
        char *chunk =
            mmap(NULL, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (chunk == MAP_FAILED)
            abandon_attempt();
        next = chunk;
        room = wanted;
    }
    room -= size;
    next += size;
    return next - size;
}

const char *map_file(const char *path, size_t *size, int64_t *modified) {
    int file = (int)syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat status;
    void *bytes = MAP_FAILED;
    if (!fstat(file, &status) && S_ISREG(status.st_mode)) {
        bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
        *size = status.st_size;
        *modified = status.st_mtime;
    }
    syscall(SYS_close, file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

// The kernel reads a new signal mask before it looks at what to do with it. Told to do nonsense, it
// says by its choice of error whether the mask could be read.
static bool is_readable(uintptr_t page) {
    enum { NONSENSE = -1 };
    return page && syscall(SYS_rt_sigprocmask, NONSENSE, page, NULL, _NSIG / 8) && errno == EINVAL;
}

bool read_memory(void *to, uintptr_t from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        uintptr_t at = from + i;
        if ((!i || at % SMALLEST_PAGE == 0) && !is_readable(at - at % SMALLEST_PAGE))
            return false;
        ((char *)to)[i] = *(const volatile char *)at;
    }
    return true;
}
