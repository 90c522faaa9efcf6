// A mapped file is not free. The kernel enters each of its pages in our page tables when we first
// touch it, and removes each when we exit, which in a large link is a tenth of the time. So a small
// file is copied instead, and for a large one the threads share that work.
#include "ld/input/contents.h"

#include "ld/link.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LARGEST_COPY = 128 << 10,
    PART_SIZE = 2 << 20, // what one task unmaps
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Text) mapped_parts;

static void note_mapping(Text mapped) {
    pthread_mutex_lock(&lock);
    for (size_t at = 0; at < mapped.length; at += PART_SIZE)
        VECTOR_PUSH(mapped_parts, (Text){mapped.bytes + at, MIN(mapped.length - at, PART_SIZE)});
    pthread_mutex_unlock(&lock);
}

static bool copy_small_file(File *file, int descriptor) {
    *file = (File){0};
    if (fstat(descriptor, &file->status) != 0 || !S_ISREG(file->status.st_mode) ||
        !file->status.st_size || file->status.st_size > LARGEST_COPY)
        return false;
    file->size = file->status.st_size;
    char *bytes = permanent(file->size + FILE_PADDING, 1);
    file->bytes = bytes;
    if (pread(descriptor, bytes, file->size, 0) != file->status.st_size)
        return false;
    file_note_input(&file->status);
    return true;
}

bool read_contents(File *file, const char *path) {
    if (string_equal(path, "-"))
        return file_read(file, path);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool succeeded = copy_small_file(file, descriptor) || file_read_descriptor(file, descriptor);
    close(descriptor);
    if (succeeded && file->is_mapped)
        note_mapping((Text){file->bytes, file->size});
    return succeeded;
}

bool read_contents_early(File *file, const char *path) {
    struct stat status;
    return !string_equal(path, "-") && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           read_contents(file, path);
}

void return_pages(Text mapped) {
    if (mapped.length)
        madvise((void *)mapped.bytes, mapped.length, MADV_DONTNEED);
}

// The output is one task, since threads would only queue for the lock on its file.
static void return_part(void *context, size_t index) {
    return_pages(index ? mapped_parts.items[index - 1] : *(const Text *)context);
}

void return_all_pages(Text mapped_output) {
    if (parallel_thread_count() > 1)
        parallel_for_apart(mapped_parts.count + 1, return_part, &mapped_output);
}
