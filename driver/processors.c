#include "driver/processors.h"

#include "lib/base/memory.h"
#include "lib/base/text.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TOKENS = 256 };

static struct {
    int pipe;
    char tokens[MOST_TOKENS];
    size_t count;
} borrowed;

static bool are_ends_of_one_pipe(int one, int other) {
    struct stat first, second;
    return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_ino == second.st_ino;
}

// MAKEFLAGS has --jobserver-auth=fifo:PATH or --jobserver-auth=READ,WRITE. make closes those
// descriptors unless the rule runs another make, and the numbers may then mean something else.
static char *find_jobserver(void) {
    static const char option[] = "--jobserver-auth=", named[] = "fifo:";
    const char *value = NULL;
    for (const char *at = getenv("MAKEFLAGS"); at && (at = strstr(at, option));)
        value = at += strlen(option);
    if (!value)
        return NULL;
    if (starts_with(value, named))
        return text_to_string((Text){value + strlen(named), strcspn(value, " ") - strlen(named)});
    char *rest;
    int reader = (int)strtol(value, &rest, 10);
    bool is_open = *rest == ',' && are_ends_of_one_pipe(reader, (int)strtol(rest + 1, NULL, 10));
    return is_open ? format_string("/proc/self/fd/%d", reader) : NULL;
}

// The pipe is opened afresh, since make's own descriptor must go on blocking.
size_t borrow_tokens(size_t most) {
    char *path = find_jobserver();
    struct stat status;
    bool is_pipe = path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    borrowed.pipe = is_pipe ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
    free(path);
    ssize_t count =
        borrowed.pipe < 0 ? 0 : read(borrowed.pipe, borrowed.tokens, MIN(most, MOST_TOKENS));
    return borrowed.count = MAX(count, 0);
}

void return_tokens(void) {
    if (borrowed.count && write(borrowed.pipe, borrowed.tokens, borrowed.count) > 0)
        borrowed.count = 0;
}
