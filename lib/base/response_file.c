// The form is that of GNU's tools, so that theirs and ours can read each other's files.
#include "lib/base/response_file.h"

#include "lib/base/file.h"
#include "lib/base/output.h"
#include "lib/base/utf8.h"

#include <ctype.h>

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
void add_expanded_argument(Strings *arguments, const char *argument) {
    static int files_read;
    File file;
    if (argument[0] != '@' || !file_read(&file, argument + 1)) {
        VECTOR_PUSH(*arguments, argument);
        return;
    }
    if (++files_read > MOST_RESPONSE_FILES)
        fatal("too many response files; does %s name itself?", argument + 1);
    const char *cursor = file.bytes + byte_order_mark_length(file.bytes);
    for (const char *word; (word = next_word(&cursor));)
        add_expanded_argument(arguments, word);
    file_release(&file);
}

void write_response_file(const char *path, const char *const *words, size_t count) {
    Output *file = output_open(path, OUTPUT_PLAIN);
    for (size_t i = 0; i < count; i++) {
        put_char(&file->buffer, '"');
        for (const char *at = words[i]; *at; at++) {
            if (*at == '"' || *at == '\\')
                put_char(&file->buffer, '\\');
            put_char(&file->buffer, *at);
        }
        put_string(&file->buffer, "\"\n");
    }
    output_close(file);
}
