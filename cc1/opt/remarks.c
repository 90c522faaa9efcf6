// The option is -fopt-info, then any of the words below with a dash before each, then perhaps
// =FILE. As in gcc, a file is added to, so that one can serve a whole build.
#include "cc1/opt/remarks.h"

#include "cc1/ir/report.h"
#include "lib/base/buffer.h"
#include "lib/base/file.h"
#include "lib/base/intern.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

const char *remark_files[REMARK_TOPIC_COUNT][REMARK_KIND_COUNT];

enum {
    ALL_TOPICS = (1 << REMARK_TOPIC_COUNT) - 1,
    ALL_KINDS = (1 << REMARK_KIND_COUNT) - 1,
    NO_TOPIC = 1 << REMARK_TOPIC_COUNT
};

static const struct {
    const char *word;
    unsigned topics, kinds;
} words[] = {
    {"optimized", 0, 1 << REMARK_OPTIMIZED},
    {"missed", 0, 1 << REMARK_MISSED},
    {"note", 0, 1 << REMARK_NOTE},
    {"all", 0, ALL_KINDS},
    {"internals", 0, 0},
    {"inline", 1 << ABOUT_INLINING, 0},
    {"ipa", 1 << ABOUT_INLINING | 1 << ABOUT_FUNCTIONS, 0},
    {"loop", 1 << ABOUT_LOOPS | 1 << ABOUT_VECTORS, 0},
    {"vec", 1 << ABOUT_VECTORS, 0},
    {"omp", NO_TOPIC, 0},
    {"optall", ALL_TOPICS, 0},
};

static const char *const kind_names[REMARK_KIND_COUNT] = {"optimized", "missed", "note"};

static size_t find_word(Text word) {
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is(word, words[i].word))
            return i;
    fatal("-fopt-info has no '%.*s'; it takes optimized, missed, note, all, inline, ipa, loop, vec "
          "and optall",
          TEXT_ARGUMENTS(word));
}

void ask_for_remarks(const char *text) {
    unsigned topics = 0, kinds = 0;
    const char *at = text;
    while (*at == '-') {
        Text word = {at + 1, strcspn(at + 1, "-=")};
        size_t row = find_word(word);
        topics |= words[row].topics;
        kinds |= words[row].kinds;
        at += 1 + word.length;
    }
    if (*at && (*at != '=' || !at[1]))
        fatal("the option -fopt-info%s is not supported", text);
    topics = topics ? topics : ALL_TOPICS;
    kinds = kinds ? kinds : 1 << REMARK_OPTIMIZED;
    for (int topic = 0; topic < REMARK_TOPIC_COUNT; topic++)
        for (int kind = 0; kind < REMARK_KIND_COUNT; kind++)
            if (topics >> topic & kinds >> kind & 1)
                remark_files[topic][kind] = *at ? at + 1 : "stderr";
}

typedef struct RemarkFile {
    Interned name;
    int descriptor; // 0 until it is opened
} RemarkFile;

static int descriptor_for(const char *name) {
    static Interner files = {.record_size = sizeof(RemarkFile)};
    if (string_equal(name, "stderr"))
        return STDERR_FILENO;
    if (string_equal(name, "stdout") || string_equal(name, "-"))
        return STDOUT_FILENO;
    RemarkFile *file = intern(&files, text_of(name));
    if (file->descriptor)
        return file->descriptor;
    struct stat status;
    if (stat(name, &status) == 0 && file_is_input(&status))
        fatal("-fopt-info would write to %s, which is an input", name);
    file->descriptor = open(name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        fatal("cannot write %s: %s", name, strerror(errno));
    return file->descriptor;
}

// One write for each line, so that compilers that share a file do not break each other's lines.
void write_remark(RemarkTopic topic, RemarkKind kind, const IrFunction *function, uint32_t position,
                  const char *format, ...) {
    static Interner printed = {.record_size = sizeof(Interned)};
    Place place = function ? place_in_function(function, position)
                           : (Place){origin_main_file(ir_origins), 1, .column = 1};
    Buffer line = {0};
    put_format(&line, "%s:%u:%u: %s: ", place.file, place.line, place.column, kind_names[kind]);
    va_list arguments;
    va_start(arguments, format);
    put_format_list(&line, format, arguments);
    va_end(arguments);
    put_char(&line, '\n');
    Text text = {line.bytes, line.length};
    const char *name = remark_files[topic][kind];
    if (!interner_find(&printed, text)) {
        intern(&printed, text);
        if (write(descriptor_for(name), text.bytes, text.length) != (ssize_t)text.length)
            fatal("cannot write %s: %s", name, strerror(errno));
    }
    buffer_free(&line);
}
