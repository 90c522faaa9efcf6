// -fopt-info: a pass tells the user, in plain words, what it did to their code or why it did not.
//
//     REMARK(ABOUT_LOOPS, REMARK_MISSED, function, branch->position,
//            "the loop is not unrolled: it turns %u times", turns);
//
// prints `x.c:7:5: missed: the loop is not unrolled: it turns 900 times`, if an option asked for
// that. If none did, it costs one test, and the arguments are not evaluated. A line that has been
// printed is not printed again, so a pass that runs twice need take no care.
#pragma once

#include "cc1/ir/ir.h"

typedef enum RemarkTopic {
    ABOUT_INLINING,
    ABOUT_LOOPS,
    ABOUT_VECTORS,
    ABOUT_FUNCTIONS, // what else is done across functions, which gcc calls ipa
    ABOUT_OTHER,
    REMARK_TOPIC_COUNT
} RemarkTopic;

typedef enum RemarkKind {
    REMARK_OPTIMIZED,
    REMARK_MISSED,
    REMARK_NOTE,
    REMARK_KIND_COUNT
} RemarkKind;

// The name of the file that each goes to, or NULL if it is not wanted.
extern const char *remark_files[REMARK_TOPIC_COUNT][REMARK_KIND_COUNT];

// For a pass that would have to do some work to find its words.
static inline bool wants_remarks(RemarkTopic topic, RemarkKind kind) {
    return UNLIKELY(remark_files[topic][kind]);
}

// `position` is an index into the function's positions. With no function, it is about the file.
#define REMARK(topic, kind, function, position, ...)                                               \
    (wants_remarks(topic, kind) ? write_remark(topic, kind, function, position, __VA_ARGS__)       \
                                : (void)0)

COLD PRINTF_LIKE(5) void write_remark(RemarkTopic topic, RemarkKind kind,
                                      const IrFunction *function, uint32_t position,
                                      const char *format, ...);

// Carries out one -fopt-info option. `text` is what follows that name, and must last.
void ask_for_remarks(const char *text);
