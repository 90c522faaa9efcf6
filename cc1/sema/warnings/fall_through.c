// -Wimplicit-fallthrough. flow.c finds that a case can be reached from the statement before it, and
// this file judges whether that looks like a mistake.
#include "cc1/sema/messages/report.h"
#include "cc1/sema/warnings/warnings.h"

#include <strings.h>

static bool mentions_falling(Text line) {
    static const char word[] = "fall";
    for (size_t i = 0; i + strlen(word) <= line.length; i++)
        if (strncasecmp(line.bytes + i, word, strlen(word)) == 0)
            return true;
    return false;
}

// The preprocessor has dropped the comments, so this looks in the source itself. Where it cannot,
// the program gets the benefit of the doubt.
static bool has_fall_through_comment(Location from, Location to) {
    SourceLine line = source_line(from), last = source_line(to);
    if (line.file != last.file || is_from_macro(to))
        return true;
    for (Text text; line.line <= last.line; line.line++)
        if (!source_text(line, &text) || mentions_falling(text))
            return true;
    return false;
}

static const Stmt *last_inside(const Stmt *stmt) {
    while (stmt->kind == STMT_BLOCK && stmt->first) {
        stmt = stmt->first;
        while (stmt->next)
            stmt = stmt->next;
    }
    return stmt;
}

// It does not matter if the case that is fallen into does nothing but leave.
static bool does_work(const Stmt *stmt) {
    while (stmt &&
           (stmt->kind == STMT_CASE || stmt->kind == STMT_EMPTY || stmt->kind == STMT_BLOCK))
        stmt = stmt->kind == STMT_BLOCK ? stmt->first : stmt->next;
    return stmt && stmt->kind != STMT_LABEL && stmt->kind != STMT_GOTO &&
           stmt->kind != STMT_BREAK && stmt->kind != STMT_CONTINUE &&
           !(stmt->kind == STMT_RETURN && !stmt->value);
}

void check_fall_through(const Stmt *before, const Stmt *label) {
    const Stmt *last = last_inside(before);
    bool did_work = last->kind == STMT_EXPRESSION ? last->value->has_effects
                                                  : last->kind == STMT_IF && !last->has_label;
    if (did_work && does_work(label) && warning_is_enabled(WARNING_IMPLICIT_FALLTHROUGH) &&
        !has_fall_through_comment(last->location, label->location) &&
        warning_at(WARNING_IMPLICIT_FALLTHROUGH, last->location, "this statement may fall through"))
        note_at(
            label->location,
            "into this case; add 'break;', or if it is meant, a comment that says 'fall through'");
}
