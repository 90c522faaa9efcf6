// Renaming is the one step that the kernel makes all at once, so it comes last. Until then, an exit
// handler and signal handlers stand ready to remove the temporary file.
#include "lib/base/output.h"

#include "lib/base/file.h"
#include "lib/base/memory.h"
#include "lib/base/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PIECE_SIZE = 64 << 10,
    BUFFER_SIZE = PIECE_SIZE + 4096,
    HUGE_PAGE = 2 << 20,
    MOST_LINKS = 40
};

static Output *volatile open_outputs; // those with a temporary file
static Output *shared_standard_output;

static _Noreturn void cannot_write(const Output *output) {
    fatal("cannot write %s: %s", output->name, strerror(errno));
}

static void remove_temporaries(void) {
    for (const Output *output = open_outputs; output; output = output->next_open)
        unlink(output->temporary);
}

static void remove_temporaries_and_die(int signal_number) {
    remove_temporaries();
    raise(signal_number);
}

static void arrange_clean_up(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGABRT, SIGBUS};
    static bool arranged;
    if (arranged)
        return;
    arranged = true;
    atexit(remove_temporaries);
    signal(SIGXFSZ, SIG_IGN); // a file-size limit is then a failed write like any other
    struct sigaction action = {.sa_handler = remove_temporaries_and_die, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction previous;
        sigaction(signals[i], &action, &previous);
        if (previous.sa_handler == SIG_IGN) // as under nohup
            sigaction(signals[i], &previous, NULL);
    }
}

// A name such as /dev/stdout stands for a file that is already open, which cannot be replaced.
static bool names_a_descriptor(const char *path) {
    return starts_with(path, "/proc/") || starts_with(path, "/dev/fd/");
}

// Unlike realpath, this follows a link to a file that does not exist yet.
static char *follow_links(const char *path) {
    char *target = text_to_string(text_of(path));
    for (int i = 0; i < MOST_LINKS && !names_a_descriptor(target); i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            break;
        int folder_length = link[0] == '/' ? 0 : path_base_name(target) - target;
        char *next = format_string("%.*s%.*s", folder_length, target, (int)length, link);
        free(target);
        target = next;
    }
    return target;
}

static void create_temporary(Output *output) {
    static unsigned serial;
    arrange_clean_up();
    int folder_length = path_base_name(output->target) - output->target;
    mode_t mode = output->flags & OUTPUT_EXECUTABLE ? 0777 : 0666;
    do {
        free(output->temporary);
        output->temporary =
            format_string("%.*s.mini-%d-%u", folder_length, output->target, getpid(), serial++);
        output->descriptor = open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (output->descriptor < 0 && errno == EEXIST);
    if (output->descriptor < 0)
        cannot_write(output);
    output->next_open = open_outputs;
    open_outputs = output;
}

// Only root may give a file away, so the owner is kept where that is allowed. Set-id bits are
// kept only for an edit, and only with the owner that they refer to.
static void inherit_permissions(const Output *output, const struct stat *old) {
    bool same_owner = fchown(output->descriptor, old->st_uid, old->st_gid) == 0;
    mode_t mode = old->st_mode & (same_owner && output->flags & OUTPUT_EDITS_INPUT ? 07777 : 0777);
    if (output->flags & OUTPUT_EXECUTABLE && !(mode & 0111))
        mode |= (mode & 0444) >> 2;
    fchmod(output->descriptor, mode);
}

static void open_in_place(Output *output, int flags) {
    output->descriptor = open(output->name, flags | O_CLOEXEC);
    if (output->descriptor < 0)
        cannot_write(output);
}

static void open_target(Output *output) {
    struct stat old;
    bool exists = stat(output->name, &old) == 0;
    if (!exists && errno != ENOENT)
        cannot_write(output);
    // The driver's file has nothing to lose, and the driver removes it whatever happens.
    if (exists && output->flags == OUTPUT_PLAIN && temporary_awaits_contents(output->name, &old)) {
        signal(SIGXFSZ, SIG_IGN);
        output->target = text_to_string(text_of(output->name));
        open_in_place(output, O_RDWR);
        return;
    }
    output->target = follow_links(output->name);
    if (exists && (!S_ISREG(old.st_mode) || names_a_descriptor(output->target))) {
        open_in_place(output, O_WRONLY | O_APPEND);
        return;
    }
    create_temporary(output);
    if (exists)
        inherit_permissions(output, &old);
}

static void write_all(Output *output, const char *bytes, size_t size) {
    output->written += size;
    while (size) {
        ssize_t written = write(output->descriptor, bytes, size);
        if (written < 0 && errno == EPIPE) // the reader has seen enough
            exit(128 + SIGPIPE);
        if (written < 0 && errno != EINTR)
            cannot_write(output);
        bytes += MAX(written, 0);
        size -= MAX(written, 0);
    }
}

void output_flush(Output *output) {
    size_t length = output->buffer.length;
    output->buffer.length = 0; // first, because reporting a failure flushes standard output
    write_all(output, output->buffer.bytes, length);
}

// The kernel keeps a file in larger pages, and so does less work, if each write ends at a round
// offset. What lies beyond the last one stays in the buffer.
static void drain(Buffer *buffer) {
    Output *output = (Output *)buffer;
    size_t beyond = (output->written + buffer->length) % PIECE_SIZE;
    size_t kept = beyond < buffer->length ? beyond : 0, length = buffer->length - kept;
    buffer->length = length;
    output_flush(output);
    memmove(buffer->bytes, buffer->bytes + length, kept);
    buffer->length = kept;
    buffer->drained -= kept;
}

Output *output_open(const char *path, OutputFlags flags) {
    Output *output = allocate(sizeof *output);
    *output = (Output){.buffer = {allocate(BUFFER_SIZE), 0, BUFFER_SIZE, .drain = drain},
                       .name = path,
                       .flags = flags,
                       .descriptor = STDOUT_FILENO};
    if (string_equal(path, "-"))
        output->name = "standard output";
    else
        open_target(output);
    return output;
}

void output_write(Output *output, const void *bytes, size_t size) {
    output_flush(output);
    write_all(output, bytes, size);
}

void output_write_at(Output *output, const void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size && !output->failure;) {
        ssize_t written = pwrite(output->descriptor, (const char *)bytes + done, size - done,
                                 (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            output->failure = errno;
        done += MAX(written, 0);
    }
}

// If this fails, so will the writes; or the file system cannot reserve, and they will do without.
void output_reserve(const Output *output, uint64_t size) {
    (void)!fallocate(output->descriptor, 0, 0, (off_t)size);
}

static long page_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_minflt + usage.ru_majflt;
}

// The blocks are reserved first, because a store into a mapping cannot report a full disk. Huge
// pages come by reading ahead, which the kernel gives up after many misses unless told to go on.
static bool map_range(const Output *output, char *image, size_t start, size_t end) {
    return fallocate(output->descriptor, 0, (off_t)start, (off_t)(end - start)) == 0 &&
           mmap(image + start, end - start, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                output->descriptor, (off_t)start) != MAP_FAILED &&
           madvise(image + start, end - start, MADV_HUGEPAGE) == 0 &&
           madvise(image + start, end - start, MADV_SEQUENTIAL) == 0;
}

// Only some file systems, on recent kernels, keep files in huge pages. No call tells, but then one
// fault serves for both ends of the page.
static bool is_one_page(volatile char *page) {
    page[0] = 0;
    long faults = page_faults();
    page[HUGE_PAGE - 1] = 0;
    return page_faults() == faults;
}

// A fault for each small page would cost more than the copy that it saves.
size_t output_map(Output *output, char *image, size_t size) {
    size -= size % HUGE_PAGE;
    if (!output->temporary || size <= HUGE_PAGE)
        return 0;
    if (map_range(output, image, 0, HUGE_PAGE) && is_one_page(image) &&
        map_range(output, image, HUGE_PAGE, size))
        return size;
    if (mmap(image, size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
        out_of_memory();
    madvise(image, size, MADV_HUGEPAGE);
    return 0;
}

static void forget(Output *output) {
    for (Output *volatile *link = &open_outputs; *link; link = &(*link)->next_open) {
        if (*link == output) {
            *link = output->next_open;
            break;
        }
    }
    buffer_free(&output->buffer);
    free(output->temporary);
    free(output->target);
    free(output);
}

// Renaming over a file makes ext4 start writing the new one to the disk at once. That is right
// for an edit, but a waste for what can be made again, and often soon is. Exchanging the two names
// is as sudden, and leaves the old file under the temporary name.
static bool exchange_with_target(const Output *output) {
    if (renameat2(AT_FDCWD, output->temporary, AT_FDCWD, output->target, RENAME_EXCHANGE) != 0)
        return false;
    unlink(output->temporary);
    return true;
}

// The target is compared with the inputs last of all, since a header may be read at any time.
static void replace_target(const Output *output) {
    struct stat old;
    if (!(output->flags & OUTPUT_EDITS_INPUT) && stat(output->target, &old) == 0) {
        if (file_is_input(&old))
            fatal("the output %s is also an input; choose another name", output->name);
        if (S_ISREG(old.st_mode) && exchange_with_target(output))
            return;
    }
    if (rename(output->temporary, output->target) != 0)
        cannot_write(output);
}

void output_close(Output *output) {
    if (output->failure) {
        errno = output->failure;
        cannot_write(output);
    }
    output_flush(output);
    if (output->target && close(output->descriptor) != 0)
        cannot_write(output);
    if (output->temporary)
        replace_target(output);
    forget(output);
}

void output_discard(Output *output) {
    if (output->target)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    forget(output);
}

Buffer *standard_output(void) {
    if (!shared_standard_output)
        shared_standard_output = output_open("-", OUTPUT_PLAIN);
    return &shared_standard_output->buffer;
}

void standard_output_flush(void) {
    if (shared_standard_output)
        output_flush(shared_standard_output);
}
