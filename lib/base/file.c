// A large regular file is mapped, and anything else is copied. Inputs are remembered by device and
// inode, so that a link or another spelling of the path is known for the same file.
#include "lib/base/file.h"

#include "lib/base/buffer.h"
#include "lib/base/heap.h"
#include "lib/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

// Below these sizes, copying a file is cheaper than mapping it.
enum { MAPPING_THRESHOLD = 32 << 10, HUGE_HEAP_THRESHOLD = 128 << 10, PIPE_BLOCK = 64 << 10 };

// A device or a pipe may never end, as /dev/zero does not.
enum { MOST_DEVICE_BYTES = 16 << 20, MOST_PIPE_BYTES = 500 << 20 };

typedef struct Input {
    dev_t device;
    ino_t inode;
    struct Input *earlier;
} Input;

static _Atomic(Input *) inputs;
static atomic_bool has_read_stream;

bool file_inputs_can_be_reread(void) {
    return !has_read_stream;
}

void file_note_input(const struct stat *status) {
    Input *input = allocate(sizeof *input);
    input->device = status->st_dev;
    input->inode = status->st_ino;
    input->earlier = atomic_exchange(&inputs, input);
}

bool file_is_input(const struct stat *status) {
    for (const Input *input = inputs; input; input = input->earlier)
        if (input->device == status->st_dev && input->inode == status->st_ino)
            return true;
    return false;
}

enum { SMALLEST_PAGE = 4096 };

// The rest of the last page is zeros. If that is too little padding, the file is laid over a
// slightly longer run of zeroed pages.
static bool map_contents(File *file, int descriptor) {
    size_t size = file->status.st_size;
    bool has_room = -size % SMALLEST_PAGE >= FILE_PADDING;
    void *place =
        has_room ? NULL
                 : mmap(NULL, size + FILE_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (place != MAP_FAILED)
        place = mmap(place, size, PROT_READ, MAP_PRIVATE | (place ? MAP_FIXED : 0), descriptor, 0);
    if (place == MAP_FAILED)
        return false;
    file->bytes = place;
    file->size = size;
    file->is_mapped = true;
    return true;
}

// `expected` is the size of a regular file, and 0 where only the end of input can tell.
static bool copy_contents(File *file, int descriptor, size_t expected) {
    Buffer contents = {0};
    size_t block = expected ? expected : PIPE_BLOCK;
    size_t most = S_ISCHR(file->status.st_mode) ? MOST_DEVICE_BYTES : MOST_PIPE_BYTES;
    do {
        ssize_t size = read(descriptor, buffer_reserve(&contents, block + FILE_PADDING), block);
        if (size == 0)
            break;
        if (size > 0 && contents.length + size > MAX(most, (size_t)file->status.st_size)) {
            size = -1;
            errno = EFBIG;
        }
        if (size < 0 && errno != EINTR) {
            buffer_free(&contents);
            return false;
        }
        contents.length += MAX(size, 0);
    } while (!expected || contents.length < expected);
    file->size = contents.length;
    put_repeated(&contents, '\0', FILE_PADDING);
    file->bytes = contents.bytes;
    return true;
}

bool file_read_descriptor(File *file, int descriptor) {
    *file = (File){0};
    if (fstat(descriptor, &file->status) != 0)
        return false;
    if (S_ISFIFO(file->status.st_mode) || descriptor == STDIN_FILENO)
        has_read_stream = true;
    if (!S_ISREG(file->status.st_mode))
        return copy_contents(file, descriptor, 0);
    file_note_input(&file->status);
    if (descriptor == STDIN_FILENO) // it may have been read in part already
        return copy_contents(file, descriptor, 0);
    if (file->status.st_size < (heap_is_huge() ? HUGE_HEAP_THRESHOLD : MAPPING_THRESHOLD))
        return copy_contents(file, descriptor, file->status.st_size);
    return map_contents(file, descriptor);
}

bool file_read(File *file, const char *path) {
    if (string_equal(path, "-"))
        return file_read_descriptor(file, STDIN_FILENO);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool succeeded = file_read_descriptor(file, descriptor);
    close(descriptor);
    return succeeded;
}

bool file_read_regular(File *file, const char *path) {
    struct stat status;
    return !string_equal(path, "-") && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           file_read(file, path);
}

File file_read_or_exit(const char *path) {
    File file;
    if (!file_read(&file, path))
        fatal("cannot read %s: %s", path, strerror(errno));
    return file;
}

void file_release(File *file) {
    if (file->is_mapped)
        munmap((void *)file->bytes, file->size + FILE_PADDING);
    else
        free((void *)file->bytes);
    *file = (File){0};
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path) {
    return text_to_string((Text){path, path_base_name(path) - path});
}
