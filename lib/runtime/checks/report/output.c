// The text of a report. It is gathered and written at once, so that the reports of several
// processes do not mix.
#include "lib/runtime/checks/report/reporter.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct {
    int file;
    bool has_color;
    size_t length;
    char bytes[2 * PATH_MAX];
} output;

// As with gcc, a process's log has its number at the end of the name.
static int open_log(const Sanitizer *sanitizer) {
    if (!sanitizer->log_path)
        return STDERR_FILENO;
    int length = (int)MIN(sanitizer->log_path_length, PATH_MAX);
    if (length == sizeof "stdout" - 1 && !memcmp(sanitizer->log_path, "stdout", length))
        return STDOUT_FILENO;
    snprintf(output.bytes, sizeof output.bytes, "%.*s.%ld", length, sanitizer->log_path,
             syscall(SYS_getpid));
    long file = syscall(SYS_openat, AT_FDCWD, output.bytes,
                        O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0660);
    return file < 0 ? STDERR_FILENO : (int)file;
}

static bool wants_color(int file) {
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return isatty(file) && terminal && strcmp(terminal, "dumb") != 0 && !(refusal && *refusal);
}

void begin_output(const Sanitizer *sanitizer) {
    output.file = open_log(sanitizer);
    output.length = 0;
    output.has_color = sanitizer->color == COLOR_IF_TERMINAL ? wants_color(output.file)
                                                             : sanitizer->color == COLOR_ALWAYS;
}

static void flush(void) {
    for (size_t done = 0; done < output.length;) {
        long count = syscall(SYS_write, output.file, output.bytes + done, output.length - done);
        if (count <= 0 && errno != EINTR)
            break;
        done += MAX(count, 0);
    }
    output.length = 0;
}

void end_output(void) {
    flush();
    if (output.file > STDERR_FILENO)
        syscall(SYS_close, output.file);
}

void put_bytes(const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (output.length == sizeof output.bytes)
            flush();
        output.bytes[output.length++] = bytes[i];
    }
}

void put(const char *string) {
    put_bytes(string, strlen(string));
}

void put_format(const char *format, ...) {
    static char text[PATH_MAX + LONGEST_SENTENCE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(text);
}

void put_style(Style style) {
    static const char *const codes[] = {[STYLE_PLAIN] = "\33[m",
                                        [STYLE_BOLD] = "\33[0;1m",
                                        [STYLE_ERROR] = "\33[1;31m",
                                        [STYLE_NOTE] = "\33[1;36m",
                                        [STYLE_MARK] = "\33[1;32m"};
    if (output.has_color)
        put(codes[style]);
}
