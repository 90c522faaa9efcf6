// The file that `suppressions=` names. Each line is KIND:PATTERN, such as `leak:libfontconfig` or
// `signed-integer-overflow:^hash_*$`, and silences the reports of that kind whose calls match.
#include "lib/runtime/checks/report/reporter.h"

#include <errno.h>
#include <string.h>

// What a kind's pattern is compared with.
enum { IN_FUNCTION = 1, IN_FILE = 2, IN_LIBRARY = 4, IN_CALLERS = 8, IN_CALLEE = 16 };
enum { IN_PLACE = IN_FUNCTION | IN_FILE | IN_LIBRARY };

typedef struct Kind {
    const char *name;
    Check first, last;
    unsigned names;
} Kind;

// The first row with a name is the one that counts.
static const Kind kinds[] = {
    {"leak", CHECK_LEAK, CHECK_LEAK, IN_PLACE | IN_CALLERS},
    {"interceptor_name", CHECK_ADDRESS, CHECK_MEMORY, IN_CALLEE},
    {"interceptor_via_fun", CHECK_ADDRESS, CHECK_MEMORY, IN_FUNCTION | IN_CALLERS | IN_CALLEE},
    {"interceptor_via_lib", CHECK_ADDRESS, CHECK_MEMORY, IN_LIBRARY | IN_CALLERS | IN_CALLEE},
    {"undefined", CHECK_ALIGNMENT, CHECK_TRAPV, IN_PLACE},
    {"shift", CHECK_SHIFT_BASE, CHECK_SHIFT_EXPONENT, IN_PLACE},
    {"bounds", CHECK_BOUNDS, CHECK_BOUNDS_STRICT, IN_PLACE},
#define CHECK(id, name, part, recovers) {name, CHECK_##id, CHECK_##id, IN_PLACE},
#define GROUP(name, checks)
#include "lib/c/checks.def"
};

// These concern mistakes that mini never reports.
static const char *const idle_kinds[] = {"odr_violation",
                                         "vptr_check",
                                         "enum",
                                         "return",
                                         "function",
                                         "unsigned-integer-overflow",
                                         "invalid-builtin-use",
                                         "implicit-integer-sign-change",
                                         "implicit-signed-integer-truncation",
                                         "implicit-unsigned-integer-truncation"};

typedef struct Suppression {
    const Kind *kind;
    const char *pattern;
    struct Suppression *next;
} Suppression;

static Suppression *suppressions;

// ---- Reading

static void take_line(char *line, const char *source) {
    char *colon = strchr(line, ':');
    if (!colon)
        give_up("%s: '%s' is not of the form KIND:PATTERN", source, line);
    *colon = '\0';
    for (const Kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (!strcmp(kind->name, line)) {
            Suppression *added = take_memory(sizeof *added);
            *added = (Suppression){kind, colon + 1, suppressions};
            suppressions = added;
            check_options.keeps_all_calls |= kind->first == CHECK_LEAK;
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(idle_kinds); i++)
        if (!strcmp(idle_kinds[i], line))
            return;
    give_up("%s: there is no kind of suppression called '%s'", source, line);
}

static char *copy_of(const char *bytes, size_t size) {
    return memcpy(take_memory(size + 1), bytes, size);
}

void take_suppressions(const char *text, size_t size, const char *source) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *rest = copy_of(text, size);
    if (!strncmp(rest, byte_order_mark, strlen(byte_order_mark)))
        rest += strlen(byte_order_mark);
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        line += strspn(line, " \t");
        for (char *end = line + strlen(line); end > line && strchr(" \t", end[-1]);)
            *--end = '\0';
        if (*line && *line != '#')
            take_line(line, source);
    }
}

void read_suppressions(const char *name, size_t length) {
    const char *path = copy_of(name, length);
    size_t size = SIZE_MAX;
    int64_t modified;
    const char *text = map_file(path, &size, &modified);
    if (text)
        take_suppressions(text, size, path);
    else if (size)
        give_up("cannot read the file of suppressions '%s'", path);
}

// ---- Matching

static bool matches_here(const char *pattern, const char *name) {
    for (; *pattern != '*'; pattern++, name++) {
        if (!*pattern || (*pattern == '$' && !pattern[1]))
            return !*pattern || !*name;
        if (*pattern != *name)
            return false;
    }
    while (!matches_here(pattern + 1, name))
        if (!*name++)
            return false;
    return true;
}

// A pattern may match any part of the name, unless ^ or $ ties it to an end.
static bool matches(const char *pattern, const char *name) {
    if (!name || *pattern == '^')
        return name && matches_here(pattern + 1, name);
    for (; *name; name++)
        if (matches_here(pattern, name))
            return true;
    return false;
}

static bool matches_place(const Suppression *suppression, const Place *place) {
    const char *pattern = suppression->pattern;
    unsigned names = suppression->kind->names;
    return (names & IN_FUNCTION && matches(pattern, place->function)) ||
           (names & IN_FILE && matches(pattern, place->file)) ||
           (names & IN_LIBRARY &&
            matches(pattern, place->library ? place->library : program_invocation_name));
}

static bool matches_event(const Suppression *suppression, const Event *event) {
    const CheckSite *site = event->site;
    unsigned names = suppression->kind->names;
    bool is_call = site && (site->check == CHECK_MEMORY || site->check == CHECK_ADDRESS);
    const char *callee = is_call ? site_string(site, site->type) : "";
    if (names & IN_CALLEE && !*callee)
        return false;
    if ((names & (IN_CALLEE | IN_CALLERS) && matches(suppression->pattern, callee)) ||
        (site && names & IN_FILE && matches(suppression->pattern, site_string(site, site->file))))
        return true;
    for (size_t i = 0; i < event->call_count; i++) {
        for (const Place *place = place_of(event->calls[i]); place; place = place->caller) {
            if (place->is_in_runtime)
                continue;
            if (matches_place(suppression, place))
                return true;
            if (!(names & IN_CALLERS))
                return false;
        }
    }
    return false;
}

typedef struct Question {
    Check check;
    Event event;
    bool is_suppressed;
} Question;

static void search_suppressions(void *context) {
    Question *question = context;
    for (const Suppression *each = suppressions; each; each = each->next) {
        bool is_of_kind = question->check >= each->kind->first &&
                          question->check <= each->kind->last &&
                          (question->check != CHECK_LEAK || each->kind->first == CHECK_LEAK);
        question->is_suppressed |= is_of_kind && matches_event(each, &question->event);
    }
}

bool is_suppressed(Check check, Event event) {
    Question question = {check, event, false};
    if (suppressions)
        attempt(search_suppressions, &question);
    return question.is_suppressed;
}
