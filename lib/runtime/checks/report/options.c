// ASAN_OPTIONS and its kin: lists such as "detect_leaks=0:exitcode=3". A program may also give
// defaults, by defining __asan_default_options. As with gcc, a key that is not known is passed
// over.
#include "lib/runtime/checks/report/reporter.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

CheckOptions check_options = {.detects_leaks = true,
                              .detects_use_after_return = true,
                              .quarantine_size = 16 << 20,
                              .calls_per_allocation = 12};

enum { ADDRESS, LEAK, UNDEFINED, MEMORY };

#define SANITIZER(title, status, halting)                                                          \
    {                                                                                              \
        .name = title, .exit_status = status, .halts = halting, .prints_calls = true,              \
        .prints_summary = true                                                                     \
    }

static Sanitizer sanitizers[] = {
    [ADDRESS] = SANITIZER("AddressSanitizer", 1, true),
    [LEAK] = SANITIZER("LeakSanitizer", 23, true),
    [UNDEFINED] = SANITIZER("UndefinedBehaviorSanitizer", 1, false),
    [MEMORY] = SANITIZER("MemorySanitizer", 1, false),
};

static const char *const parts[CHECK_COUNT] = {
#define CHECK(id, name, part, recovers) [CHECK_##id] = part,
#define GROUP(name, checks)
#include "lib/c/checks.def"
};

const Sanitizer *sanitizer_of(Check check) {
    if (check == CHECK_ADDRESS || check == CHECK_LEAK)
        return &sanitizers[check == CHECK_LEAK ? LEAK : ADDRESS];
    return &sanitizers[strcmp(parts[check], "memory") ? UNDEFINED : MEMORY];
}

typedef struct Word {
    const char *text;
    size_t length;
} Word;

static bool is(Word word, const char *text) {
    return strlen(text) == word.length && !memcmp(word.text, text, word.length);
}

static long number_in(Word word) {
    return is(word, "true") || is(word, "yes") ? 1 : strtol(word.text, NULL, 10);
}

static void take_signal_key(Sanitizer *sanitizer, Word key, bool is_handled) {
    static const struct {
        const char *key;
        int number;
    } signals[] = {{"handle_segv", SIGSEGV},
                   {"handle_sigbus", SIGBUS},
                   {"handle_sigfpe", SIGFPE},
                   {"handle_sigill", SIGILL},
                   {"handle_abort", SIGABRT}};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (is(key, signals[i].key)) {
            sanitizer->ignored_signals &= ~(1U << signals[i].number);
            sanitizer->ignored_signals |= (uint32_t)!is_handled << signals[i].number;
        }
    }
}

static void take_key(Sanitizer *sanitizer, Word key, Word value) {
    enum { MOST_CALLS = 64 };
    long number = number_in(value);
    if (is(key, "exitcode")) {
        sanitizer->exit_status = (int)number;
    } else if (is(key, "halt_on_error")) {
        sanitizer->halts = number;
    } else if (is(key, "abort_on_error")) {
        sanitizer->aborts = number;
    } else if (is(key, "print_stacktrace")) {
        sanitizer->prints_calls = number;
    } else if (is(key, "print_summary")) {
        sanitizer->prints_summary = number;
    } else if (is(key, "color")) {
        sanitizer->color = is(value, "always")  ? COLOR_ALWAYS
                           : is(value, "never") ? COLOR_NEVER
                                                : COLOR_IF_TERMINAL;
    } else if (is(key, "log_path")) {
        sanitizer->log_path = is(value, "stderr") || !value.length ? NULL : value.text;
        sanitizer->log_path_length = value.length;
    } else if (is(key, "suppressions")) {
        sanitizer->suppressions = value.text;
        sanitizer->suppressions_length = value.length;
    } else if (is(key, "detect_leaks")) {
        check_options.detects_leaks = number;
    } else if (is(key, "detect_stack_use_after_return")) {
        check_options.detects_use_after_return = number;
    } else if (is(key, "allocator_may_return_null")) {
        check_options.allocator_may_return_null = number;
    } else if (is(key, "quarantine_size_mb") && number >= 0) {
        check_options.quarantine_size = (size_t)number << 20;
    } else if (is(key, "malloc_context_size") && number >= 0) {
        check_options.calls_per_allocation = MIN(number, MOST_CALLS);
    } else {
        take_signal_key(sanitizer, key, number);
    }
}

// A value may be in quotes, and can then hold separators.
static void take_list(Sanitizer *sanitizer, const char *at) {
    static const char separators[] = "=:, \t\r\n";
    while (at && *(at += strspn(at, separators))) {
        Word key = {at, strcspn(at, separators)};
        at += key.length;
        if (*at != '=')
            continue;
        at++;
        const char *quote = *at == '"' ? "\"" : *at == '\'' ? "'" : NULL;
        at += quote != NULL;
        Word value = {at, strcspn(at, quote ? quote : separators + 1)};
        at += value.length + (quote && at[value.length]);
        take_key(sanitizer, key, value);
    }
}

#define DEFAULTS(name) ENTRY __attribute__((weak)) const char *name(void)
DEFAULTS(__asan_default_options);
DEFAULTS(__lsan_default_options);
DEFAULTS(__ubsan_default_options);
DEFAULTS(__msan_default_options);
DEFAULTS(__asan_default_suppressions);
DEFAULTS(__lsan_default_suppressions);

static void take_lists(Sanitizer *sanitizer, const char *(*defaults)(void), const char *variable) {
    take_list(sanitizer, defaults ? defaults() : NULL);
    take_list(sanitizer, getenv(variable));
    if (sanitizer->suppressions_length && sanitizer != &sanitizers[LEAK])
        read_suppressions(sanitizer->suppressions, sanitizer->suppressions_length);
    sanitizer->suppressions_length = 0;
}

static void take_default_suppressions(const char *(*defaults)(void)) {
    const char *text = defaults ? defaults() : NULL;
    if (text)
        take_suppressions(text, strlen(text), "the program's default suppressions");
}

// gcc's leak checker is a part of its address checker, so each obeys the options of both.
void read_options(void) {
    for (int which = ADDRESS; which <= LEAK; which++) {
        take_lists(&sanitizers[which], __asan_default_options, "ASAN_OPTIONS");
        take_lists(&sanitizers[which], __lsan_default_options, "LSAN_OPTIONS");
    }
    take_lists(&sanitizers[UNDEFINED], __ubsan_default_options, "UBSAN_OPTIONS");
    take_lists(&sanitizers[MEMORY], __msan_default_options, "MSAN_OPTIONS");
    take_default_suppressions(__asan_default_suppressions);
    take_default_suppressions(__lsan_default_suppressions);
}

void join_leaks_to_address(void) {
    sanitizers[LEAK].exit_status = sanitizers[ADDRESS].exit_status;
}
