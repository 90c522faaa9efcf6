#include "cpp/source.h"

#include "cpp/scan.h"
#include "lib/diag/diag.h"

char trigraph_at(const char *at) {
    static const char endings[] = "=(/)'<!>-", meanings[] = "#[\\]^{|}~";
    const char *ending = at[0] == '?' && at[1] == '?' && at[2] ? strchr(endings, at[2]) : NULL;
    return ending ? meanings[ending - endings] : '\0';
}

// Without a byte order mark, the zero halves of the first two characters give the encoding away.
static const char *wide_encoding(const File *file) {
    const char *start = file->bytes;
    if (file->size < 4)
        return NULL;
    if (memcmp(start, "\xff\xfe\0\0", 4) == 0 || memcmp(start, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32";
    bool alternates = !start[0] == !start[2] && !start[1] == !start[3] && !start[0] != !start[1];
    bool is_marked = starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff");
    return is_marked || alternates ? "UTF-16" : NULL;
}

static Text cleaned_copy(Text text, bool converts_trigraphs) {
    char *copy = allocate_zeroed(text.length + FILE_PADDING, 1), *to = copy;
    for (const char *at = text.bytes, *end = at + text.length; at < end; at++) {
        if (*at == '\r') {
            *to++ = '\n';
            at += at[1] == '\n';
        } else if (converts_trigraphs && trigraph_at(at)) {
            *to++ = trigraph_at(at);
            at += 2;
        } else {
            *to++ = *at;
        }
    }
    return (Text){copy, to - copy};
}

static Source *add_source(Sources *sources, const char *path, Text text) {
    if (text.length >= UINT32_MAX - sources->next_base)
        fatal("%s brings the source text to more than the limit of 4 GiB", path);
    Source *source = allocate(sizeof *source);
    *source = (Source){path, text.bytes, text.bytes + text.length, .base = sources->next_base};
    sources->next_base += text.length + 1;
    VECTOR_PUSH(sources->all, source);
    return source;
}

static void require_ascii(const char *path, const File *file) {
    Place place = {.file = path, .line = 1, .column = 1};
    for (const char *at = file->bytes; at < file->bytes + file->size; at++) {
        if ((uint8_t)*at > 127) {
            diag_report(SEVERITY_ERROR, &place,
                        "this character is not ASCII, as '-finput-charset' says it is");
            exit(EXIT_FAILURE);
        }
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + 1;
    }
}

Source *source_from_file(Sources *sources, const char *path, const File *file) {
    const char *encoding = wide_encoding(file);
    if (encoding) {
        diag_report(SEVERITY_ERROR, &(Place){.file = path, .line = 1, .column = 1},
                    "this file is saved as %s; save it as UTF-8", encoding);
        exit(EXIT_FAILURE);
    }
    if (sources->takes_only_ascii)
        require_ascii(path, file);
    size_t mark = byte_order_mark_length(file->bytes);
    Text text = {file->bytes + mark, file->size - mark};
    if (memchr(text.bytes, '\r', text.length) ||
        (sources->converts_trigraphs && memmem(text.bytes, text.length, "??", 2)))
        text = cleaned_copy(text, sources->converts_trigraphs);
    Source *source = add_source(sources, path, text);
    source->identity = (FileIdentity){file->status.st_dev, file->status.st_ino};
    source->modified = file->status.st_mtime;
    source->is_file = true;
    return source;
}

Source *source_from_text(Sources *sources, const char *name, Text text) {
    char *padded = allocate_zeroed(text.length + FILE_PADDING, 1);
    return add_source(sources, name, (Text){memcpy(padded, text.bytes, text.length), text.length});
}

const Source *source_holding(const Sources *sources, Location location) {
    Source *const *first = sources->all.items;
    for (size_t count = sources->all.count; count > 1; count -= count / 2)
        if (first[count / 2]->base <= location)
            first += count / 2;
    return *first;
}

static void move_back(Position *position, const Source *source, const char *to) {
    while (position->line_start > to) {
        const char *newline =
            memrchr(source->start, '\n', position->line_start - 1 - source->start);
        position->line_start = newline ? newline + 1 : source->start;
        position->line--;
    }
}

// Bit N says whether byte N of the next 64 is a newline.
static inline uint64_t newlines_ahead(const char *at) {
    uint64_t first = mask_of_block(bytes_equal(load_block(at), '\n'));
    uint64_t second = mask_of_block(bytes_equal(load_block(at + BLOCK_SIZE), '\n'));
    uint64_t third = mask_of_block(bytes_equal(load_block(at + 2 * BLOCK_SIZE), '\n'));
    uint64_t fourth = mask_of_block(bytes_equal(load_block(at + 3 * BLOCK_SIZE), '\n'));
    return first | second << BLOCK_SIZE | third << 2 * BLOCK_SIZE | fourth << 3 * BLOCK_SIZE;
}

// Adds neighbouring fields of one bit, then of two, then of four; the product adds up the bytes.
static inline unsigned count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56;
}

static inline void pass_newlines(Position *position, uint64_t newlines) {
    const char *after_last = position->at + (64 - __builtin_clzll(newlines | 1));
    position->line_start = newlines ? after_last : position->line_start;
    position->line += count_bits(newlines);
}

// Most moves are shorter than one step, and so take no branch that could be guessed wrong.
void move_position(Position *position, const Source *source, const char *to) {
    enum { STEP = 4 * BLOCK_SIZE };
    if (UNLIKELY(to < position->at)) {
        move_back(position, source, to);
        position->at = to;
        return;
    }
    Position moved = *position;
    for (; to - moved.at >= STEP; moved.at += STEP)
        pass_newlines(&moved, newlines_ahead(moved.at));
    pass_newlines(&moved, newlines_ahead(moved.at) & (((uint64_t)1 << (to - moved.at)) - 1));
    *position = (Position){to, moved.line_start, moved.line};
}
