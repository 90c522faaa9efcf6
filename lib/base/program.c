#include "lib/base/program.h"

#include "lib/base/file.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <unistd.h>

enum { MOST_RESPONSE_FILES = 2000 };

// Words are parted by white space. Quotes of either kind group, and a backslash escapes.
static char *next_word(const char **cursor) {
    const char *at = *cursor;
    while (isspace((unsigned char)*at))
        at++;
    if (!*at)
        return NULL;
    Buffer word = {0};
    for (char quote = '\0'; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && at[1])
            put_char(&word, *++at);
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            put_char(&word, *at);
    }
    *cursor = at;
    return buffer_string(&word);
}

// As with GNU's tools, @NAME is an ordinary argument if there is no such file.
static void add_argument(Strings *arguments, const char *argument) {
    static int files_read;
    File file;
    if (argument[0] != '@' || !file_read(&file, argument + 1)) {
        VECTOR_PUSH(*arguments, argument);
        return;
    }
    if (++files_read > MOST_RESPONSE_FILES)
        fatal("too many response files; does %s name itself?", argument + 1);
    const char *cursor = file.bytes + (starts_with(file.bytes, "\xef\xbb\xbf") ? 3 : 0);
    for (const char *word; (word = next_word(&cursor));)
        add_argument(arguments, word);
    file_release(&file);
}

void program_start(const char *name, int *argc, char ***argv) {
    diag_program_name = name;
    Strings arguments = {0};
    VECTOR_PUSH(arguments, (*argv)[0]);
    for (int i = 1; i < *argc; i++)
        add_argument(&arguments, (*argv)[i]);
    *argc = arguments.count;
    VECTOR_PUSH(arguments, NULL);
    *argv = (char **)arguments.items;
}

void program_exit(void) {
    standard_output_flush();
    exit(diag_error_count ? EXIT_FAILURE : EXIT_SUCCESS);
}

void program_print_and_exit(const char *text) {
    put_string(standard_output(), text);
    program_exit();
}

void program_print_version(void) {
    put_format(standard_output(), "%s (mini) %s\n", diag_program_name, MINI_VERSION);
    program_exit();
}

const char *program_prefix(void) {
    static char path[PATH_MAX];
    static bool known;
    if (!known) {
        if (readlink("/proc/self/exe", path, sizeof path - 1) < 0)
            fatal("cannot find this program through /proc/self/exe: %s", strerror(errno));
        for (int level = 0; level < 2 && strchr(path, '/'); level++)
            *strrchr(path, '/') = '\0';
        known = true;
    }
    return path;
}
