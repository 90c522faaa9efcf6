// -Wimplicit-fallthrough. flow.c finds that a case can be reached from the statement before it, and
// this file judges whether that looks like a mistake.
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/warnings/warnings.h"

#include <strings.h>

// Which comments say that it is meant, for each N of -Wimplicit-fallthrough=N.
enum { ANY_COMMENT = 1, ANY_MENTION, USUAL_PHRASES, EXACT_WORD, NO_COMMENT };

static bool take_word(const char **at, const char *word) {
    bool is_there = strncasecmp(*at, word, strlen(word)) == 0;
    *at += is_there ? strlen(word) : 0;
    return is_there;
}

// "fallthru", "Falls through", "fall-through".
static bool take_phrase(const char **at) {
    if (!take_word(at, "fall"))
        return false;
    take_word(at, "s");
    *at += strspn(*at, " \t-");
    return take_word(at, "through") || take_word(at, "thru");
}

static bool is_usual_phrase(const char *at) {
    at += strspn(at, " \t.!");
    if (take_word(&at, "else"))
        take_word(&at, ",");
    else if (take_word(&at, "intentional"))
        take_word(&at, "ly");
    take_word(&at, " ");
    if (!take_phrase(&at))
        return false;
    at += strspn(at, " \t.!\r");
    return !*at || *at == '-';
}

static bool is_excuse(const char *comment, unsigned level) {
    if (level == ANY_COMMENT || string_equal(comment, "-fallthrough") ||
        string_equal(comment, "@fallthrough@") || starts_with(comment, "lint -fallthrough"))
        return true;
    if (level != ANY_MENTION)
        return is_usual_phrase(comment) && (level == USUAL_PHRASES || strstr(comment, "FALLTHR"));
    for (const char *at = comment; *at; at++)
        if (take_phrase(&(const char *){at}))
            return true;
    return false;
}

// Anything that starts like a comment is tried, so one that only seems to be in a string counts.
static bool has_excuse(const char *text, unsigned level) {
    bool is_found = false;
    for (const char *at = text; !is_found && (at = strchr(at, '/')); at++) {
        const char *end = at[1] == '*'   ? strstr(at + 2, "*/")
                          : at[1] == '/' ? strchr(at, '\n')
                                         : NULL;
        if (!end)
            continue;
        char *comment = text_to_string((Text){at + 2, end - at - 2});
        is_found = is_excuse(comment, level);
        free(comment);
    }
    return is_found;
}

// The preprocessor has dropped the comments, so this looks in the source itself. Where it cannot,
// the program gets the benefit of the doubt.
static bool has_fall_through_comment(Location from, Location to) {
    enum { LONGEST_LINE = 4096 };
    unsigned level = warning_level(WARNING_IMPLICIT_FALLTHROUGH, USUAL_PHRASES);
    SourceLine line = source_line(from), last = source_line(to);
    if (level == NO_COMMENT)
        return false;
    if (line.file != last.file || is_from_macro(to))
        return true;
    Buffer lines = {0};
    for (Text text;
         line.line <= last.line && source_text(line, &text) && text.length < LONGEST_LINE;
         line.line++) {
        put_text(&lines, text);
        put_char(&lines, '\n');
    }
    bool is_excused = line.line <= last.line || has_excuse(buffer_string(&lines), level);
    buffer_free(&lines);
    return is_excused;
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

// gcc says nothing after a condition with && or || whose branch ends in a jump.
static bool is_plain_choice(const Stmt *stmt) {
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        const Expr *condition =
            stmt->condition->kind == EXPR_NOT ? stmt->condition->operand : stmt->condition;
        const Stmt *last = last_inside(stmt->then);
        bool jumps =
            last->kind == STMT_GOTO || last->kind == STMT_BREAK || last->kind == STMT_CONTINUE;
        if ((jumps && expr_kind_is(condition->kind, SHORT_CIRCUITS)) || is_number(condition))
            return false;
    }
    return true;
}

static bool did_work(const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_EXPRESSION: return stmt->value->has_effects;
    case STMT_DECLARATION: return stmt->initializer;
    case STMT_IF: return !stmt->has_label && is_plain_choice(stmt);
    case STMT_DO:
        return is_number(stmt->loop->condition) && !stmt->loop->break_label &&
               did_work(last_inside(stmt->loop->body));
    default: return false;
    }
}

void check_fall_through(const Stmt *before, const Stmt *label) {
    const Stmt *last = last_inside(before);
    if (did_work(last) && does_work(label) && warning_is_enabled(WARNING_IMPLICIT_FALLTHROUGH) &&
        !has_fall_through_comment(last->location, label->location) &&
        warning_at(WARNING_IMPLICIT_FALLTHROUGH, last->location, "this statement may fall through"))
        note_at(
            label->location,
            "into this case; add 'break;', or if it is meant, a comment that says 'fall through'");
}
