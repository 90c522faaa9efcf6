// The headers are not preprocessed or parsed, but skimmed: glibc writes its declarations so
// regularly that a name can be known by the brackets around it and the character after it.
#include "cc1/sema/messages/headers.h"

#include "cc1/sema/unit.h"
#include "lib/base/file.h"
#include "lib/base/map.h"
#include "lib/c/characters.h"
#include "lib/diag/program.h"

enum { DEEPEST_CONDITION = 64 };

// Those of ISO C, POSIX and glibc. Of two that declare a name, the earlier is the one to suggest.
static const char header_names[] =
    "stddef.h stdbool.h stdint.h stdarg.h limits.h float.h stdio.h stdlib.h string.h ctype.h errno.h "
    "assert.h math.h time.h inttypes.h signal.h setjmp.h locale.h wchar.h wctype.h complex.h fenv.h "
    "stdalign.h stdatomic.h stdckdint.h stdnoreturn.h sys/types.h unistd.h sys/stat.h fcntl.h "
    "sys/wait.h sys/time.h sys/mman.h sys/select.h sys/socket.h sys/ioctl.h sys/resource.h sys/uio.h "
    "sys/un.h sys/utsname.h sys/ipc.h sys/msg.h sys/sem.h sys/shm.h sys/times.h sys/epoll.h "
    "netinet/in.h arpa/inet.h netdb.h strings.h search.h sched.h pthread.h threads.h semaphore.h "
    "dirent.h dlfcn.h poll.h pwd.h grp.h regex.h termios.h libgen.h glob.h fnmatch.h getopt.h "
    "syslog.h spawn.h iconv.h uchar.h alloca.h malloc.h err.h ";

typedef struct Index {
    Map hints;
    Map visited;
    const char *header; // that is being read, with the private ones that it includes
} Index;

typedef struct Skimmer {
    Index *index;
    const char *at;
    uint64_t hiding;     // a bit for each open conditional that needs _GNU_SOURCE
    unsigned conditions; // that are open
    unsigned parentheses, braces;
    bool is_in_math_macro; // such as __MATHCALL (sqrt,, (_Mdouble_ __x))
    Text previous_word;
    char previous_mark;
} Skimmer;

static void skim_header(Index *index, const char *name);

static void add_name(Skimmer *skimmer, const char *prefix, Text name, const char *suffix) {
    if (starts_with(name.bytes, "__"))
        return;
    char *key = format_string("%s%.*s%s", prefix, TEXT_ARGUMENTS(name), suffix);
    HeaderHint **hint = (HeaderHint **)map_slot(&skimmer->index->hints, text_of(key));
    bool is_new = !*hint;
    if (is_new)
        *hint = NEW_LASTING(HeaderHint);
    else
        free(key);
    if (is_new || ((*hint)->needs_gnu_source && !skimmer->hiding))
        **hint = (HeaderHint){skimmer->index->header, skimmer->hiding != 0};
}

static Text take_word(Skimmer *skimmer) {
    while (is_blank(*skimmer->at))
        skimmer->at++;
    const char *start = skimmer->at;
    while (is_identifier_part(*skimmer->at))
        skimmer->at++;
    return (Text){start, skimmer->at - start};
}

// Whether a condition asks for a feature that is off unless the user turns it on.
static bool asks_for_feature(Text condition) {
    static const char *const usually_on[] = {"__USE_MISC", "__USE_POSIX", "__USE_XOPEN2K",
                                             "__USE_ATFILE"};
    char *text = text_to_string(condition);
    bool asks = (strstr(text, "__USE_") || strstr(text, "(LIB_EXT2)")) && !strchr(text, '!') &&
                !strstr(text, "__USE_FILE_OFFSET64") &&
                !(is_at_least(C99) && strstr(text, "__USE_ISOC"));
    for (size_t i = 0; i < COUNT_OF(usually_on) && options.dialect.is_gnu; i++)
        asks &= !strstr(text, usually_on[i]);
    free(text);
    return asks;
}

static void skim_include(Skimmer *skimmer, Text line) {
    char *name = text_to_string(line), *start = strchr(name, '<'), *end = strchr(name, '>');
    if (start && end && !skimmer->hiding) {
        *end = '\0';
        // These folders hold what no program includes by itself.
        if (starts_with(start, "<bits/") || starts_with(start, "<asm") ||
            string_equal(start, "<linux/errno.h") || string_equal(start, "<linux/limits.h"))
            skim_header(skimmer->index, start + 1);
    }
    free(name);
}

static void skim_directive(Skimmer *skimmer) {
    Text directive = take_word(skimmer);
    const char *end = strchrnul(skimmer->at, '\n');
    while (*end && end[-1] == '\\')
        end = strchrnul(end + 1, '\n');
    Text line = {skimmer->at, end - skimmer->at};
    bool opens = starts_with(directive.bytes, "if"), ends = text_is(directive, "endif");
    if (text_is(directive, "define")) {
        add_name(skimmer, "", take_word(skimmer), "");
    } else if (text_is(directive, "include")) {
        skim_include(skimmer, line);
    } else if (opens || ends || starts_with(directive.bytes, "el")) {
        skimmer->conditions += opens;
        uint64_t bit = (uint64_t)1 << skimmer->conditions % DEEPEST_CONDITION;
        bool hides = !ends && !text_is(directive, "ifndef") && asks_for_feature(line);
        skimmer->hiding = hides ? skimmer->hiding | bit : skimmer->hiding & ~bit;
        skimmer->conditions -= ends;
    }
    const char *comment = memmem(line.bytes, line.length, "/*", 2); // which may go on for lines
    skimmer->at = comment && !memmem(comment, end - comment, "*/", 2) ? comment : end;
}

static void skim_word(Skimmer *skimmer) {
    Text word = take_word(skimmer), before = skimmer->previous_word;
    const char *next = skimmer->at + strspn(skimmer->at, " \t\n");

    skimmer->previous_word = word;
    if (skimmer->braces || intern_name(word)->keyword)
        return;
    if (skimmer->parentheses) {
        bool is_math_name = skimmer->is_in_math_macro && skimmer->parentheses == 1 &&
                            *next == ',' && word.bytes[0] != '_';
        if (is_math_name ||
            (skimmer->previous_mark == '*' && *next == ')' && skimmer->parentheses == 1))
            add_name(skimmer, "", word, "");
        if (is_math_name) {
            add_name(skimmer, "", word, "f");
            add_name(skimmer, "", word, "l");
        }
    } else if (text_is(before, "struct") || text_is(before, "union")) {
        if (*next == '{')
            add_name(skimmer, "struct ", word, "");
    } else if (*next == '(' || *next == ';' || *next == '[' || starts_with(next, "__attr")) {
        skimmer->is_in_math_macro = starts_with(word.bytes, "__MATH");
        add_name(skimmer, "", word, "");
    }
}

static void skim_text(Index *index, const char *text) {
    Skimmer skimmer = {.index = index, .at = text};
    for (char c; (c = *skimmer.at);) {
        if (is_identifier_part(c)) {
            skim_word(&skimmer);
            skimmer.previous_mark = '\0';
        } else if (starts_with(skimmer.at, "/*")) {
            const char *end = strstr(skimmer.at, "*/");
            skimmer.at = end ? end + 2 : strchr(skimmer.at, '\0');
        } else if (starts_with(skimmer.at, "//")) {
            skimmer.at = strchrnul(skimmer.at, '\n');
        } else if (skimmer.at++, c == '#') {
            skim_directive(&skimmer);
        } else if (c > ' ') {
            // Both arms of a conditional may open a bracket, so a semicolon closes them all.
            skimmer.parentheses =
                c == ';' ? 0 : skimmer.parentheses + (c == '(') - (c == ')' && skimmer.parentheses);
            skimmer.braces +=
                (c == '{' && skimmer.previous_mark != '"') - (c == '}' && skimmer.braces);
            skimmer.previous_mark = c;
            skimmer.previous_word = (Text){0};
        }
    }
}

// mini's own header of a name may go on to include the system's, so every folder is read.
static void skim_header(Index *index, const char *name) {
    if (map_get(&index->visited, text_of(name)))
        return;
    map_put(&index->visited, text_of(arena_copy(&unit.lasting, name, strlen(name))), index);
    char *paths[] = {format_string("%s/lib/mini/include/%s", program_prefix(), name),
                     format_string("/usr/include/x86_64-linux-gnu/%s", name),
                     format_string("/usr/include/%s", name)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        File file;
        if (file_read(&file, paths[i])) {
            skim_text(index, file.bytes);
            file_release(&file);
        }
        free(paths[i]);
    }
}

const HeaderHint *find_header(const char *name) {
    static Index index;
    static const char *unread = header_names;
    const HeaderHint *hint;
    while ((!(hint = map_get(&index.hints, text_of(name))) || hint->needs_gnu_source) && *unread) {
        size_t length = strcspn(unread, " ");
        index.header = arena_copy(&unit.lasting, unread, length);
        unread += length + 1;
        skim_header(&index, index.header);
    }
    return hint;
}
