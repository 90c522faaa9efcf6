// The line of source that a report quotes. The file may have been edited since it was compiled, and
// a wrong line is worse than none. A site has the text of its expression, to hold against the file;
// for any other place the file must be no newer than the program.
#include "lib/runtime/checks/report/reporter.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { LONGEST_LINE = 400, TAB_WIDTH = 8 };

static char line_text[LONGEST_LINE];

// Copies the line to `line_text`. False if it is not there, or is too long to show.
static bool copy_line(const char *at, const char *end, Excerpt *excerpt) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (end - at >= 3 && !memcmp(at, byte_order_mark, 3))
        at += 3;
    for (uint32_t line = 1; line < excerpt->line; line++) {
        if (!(at = memchr(at, '\n', end - at)))
            return false;
        at++;
    }
    size_t length = 0;
    for (; at < end && *at != '\n' && *at != '\r'; at++) {
        if (length == LONGEST_LINE)
            return false;
        line_text[length++] = *at;
    }
    excerpt->length = length;
    return length;
}

static bool read_line(const char *file, const Place *place, Excerpt *excerpt, int64_t *modified) {
    static char path[PATH_MAX];
    size_t size;
    const char *bytes = NULL;
    if (*file != '/' && place && place->folder &&
        snprintf(path, sizeof path, "%s/%s", place->folder, file) < PATH_MAX)
        bytes = map_file(path, &size, modified);
    if (!bytes && !(bytes = map_file(file, &size, modified)))
        return false;
    bool is_found = copy_line(bytes, bytes + size, excerpt);
    munmap((void *)bytes, size);
    return is_found;
}

static Excerpt excerpt_of_site(const CheckSite *site, const Place *place) {
    const char *text = site_string(site, site->text);
    Excerpt excerpt = {line_text, .start = site->column ? site->column - 1 : 0,
                       .width = strlen(text), .line = site->line, .has_site = true};
    int64_t modified;
    if (!*text)
        return (Excerpt){0};
    if (read_line(site_string(site, site->file), place, &excerpt, &modified) &&
        excerpt.start + excerpt.width <= excerpt.length &&
        !memcmp(line_text + excerpt.start, text, excerpt.width))
        return excerpt;
    return (Excerpt){text, excerpt.width, 0, excerpt.width, site->line, true};
}

Excerpt find_excerpt(const CheckSite *site, const Place *place) {
    if (site)
        return excerpt_of_site(site, place);
    Excerpt excerpt = {line_text, .line = place ? place->line : 0};
    int64_t modified;
    if (!place || !read_line(place->file, place, &excerpt, &modified) || modified > place->built)
        return (Excerpt){0};
    while (excerpt.start < excerpt.length && (unsigned char)line_text[excerpt.start] <= ' ')
        excerpt.start++;
    excerpt.width = excerpt.length - excerpt.start;
    return excerpt;
}

// How many columns a byte takes on a terminal. The later bytes of a UTF-8 character take none.
static size_t columns_of(unsigned char byte, size_t column) {
    return byte == '\t' ? TAB_WIDTH - column % TAB_WIDTH : (byte & 0xc0) != 0x80;
}

static void put_repeated(char byte, size_t count) {
    while (count--)
        put_bytes(&byte, 1);
}

void print_excerpt(const Excerpt *excerpt) {
    if (!excerpt->text)
        return;
    size_t column = 0, first = 0, end = 0;
    put_format("%5u | ", excerpt->line);
    for (size_t i = 0; i < excerpt->length; i++) {
        unsigned char byte = excerpt->text[i];
        size_t width = columns_of(byte, column);
        if (byte < ' ' || byte == 0x7f)
            put_repeated(' ', width);
        else
            put_bytes(&excerpt->text[i], 1);
        column += width;
        first = i < excerpt->start ? column : first;
        end = i < excerpt->start + excerpt->width ? column : end;
    }
    put("\n");
    if (!excerpt->has_site || end <= first)
        return;
    put_format("%*s | ", MAX(snprintf(NULL, 0, "%u", excerpt->line), 5), "");
    put_repeated(' ', first);
    put_style(STYLE_MARK);
    put("^");
    put_repeated('~', end - first - 1);
    put_style(STYLE_PLAIN);
    put("\n");
}
