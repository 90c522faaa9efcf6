// Most of a program is not text, so testing a byte at a time would be mostly mispredicted branches.
// Instead 64 bytes are classified at once into the bits of a word. Shifts and ANDs then leave a bit
// only where enough printable bytes follow, and most words have none.
#include "binutils/strings/scan.h"

#include "binutils/common/command/print.h"
#include "lib/base/sixteen.h"

#include <inttypes.h>

enum {
    WORD_BITS = 64,
    LANES = BLOCK_SIZE,
    LONGEST_FILTER = 16,      // longer strings are filtered on this many bytes, and then measured
    PREFETCH_DISTANCE = 2048, // the processor looks ahead by itself only within a page
    OFFSET_WIDTH = 7,
};

static bool is_printable(const Scanner *scanner, uint32_t c) {
    return (c >= ' ' && c < ASCII_DELETE) || c == '\t' ||
           (scanner->takes_all_white_space && c >= '\n' && c <= '\r') ||
           (scanner->takes_high_bytes && c > ASCII_DELETE && c <= UINT8_MAX);
}

// is_printable for 16 bytes, one bit each.
static ALWAYS_INLINE uint64_t classify_lanes(const Scanner *scanner, const char *at) {
    Sixteen bytes = load_block(at);
    Sixteen found = bytes_between(bytes, '\t', scanner->takes_all_white_space ? '\r' : '\t');
    return mask_of_block(found | bytes_between(bytes, ' ', '~') |
                         (bytes & (int8_t)-scanner->takes_high_bytes));
}

static ALWAYS_INLINE uint64_t classify_word(const Scanner *scanner, const char *at) {
    return classify_lanes(scanner, at) | classify_lanes(scanner, at + LANES) << LANES |
           classify_lanes(scanner, at + 2 * LANES) << 2 * LANES |
           classify_lanes(scanner, at + 3 * LANES) << 3 * LANES;
}

// Keeps the bits that start `length` set bits in a row, by doubling the length that is known.
static ALWAYS_INLINE uint64_t starts_of_runs(uint64_t bits, size_t length) {
    size_t known = 1;
    for (; known * 2 < length; known *= 2)
        bits &= bits >> known;
    return bits & bits >> (length - known);
}

static ALWAYS_INLINE size_t end_of_run(const Scanner *scanner, Text block, size_t at) {
    for (; at < block.length; at += LANES) {
        int length = __builtin_ctzll(~classify_lanes(scanner, block.bytes + at));
        if (length < LANES)
            return MIN(at + length, block.length);
    }
    return block.length;
}

static void put_offset(Buffer *out, int radix, uint64_t offset) {
    if (radix == 8) {
        put_format(out, "%*" PRIo64 " ", OFFSET_WIDTH, offset);
        return;
    }
    char digits[NUMBER_ROOM];
    size_t length =
        (radix == 16 ? write_hex(digits, offset, 1) : write_unsigned(digits, offset)) - digits;
    put_repeated(out, ' ', OFFSET_WIDTH - MIN(length, OFFSET_WIDTH));
    put_bytes(out, digits, length);
    put_char(out, ' ');
}

static ALWAYS_INLINE void start_string(const Scanner *scanner, Buffer *out, size_t at) {
    if (scanner->file_name) {
        put_name(out, scanner->file_name);
        put_string(out, ": ");
    }
    if (scanner->radix)
        put_offset(out, scanner->radix, scanner->offset + at);
}

static ALWAYS_INLINE void end_string(const Scanner *scanner, Buffer *out) {
    if (LIKELY(scanner->separator.length == 1))
        put_char(out, scanner->separator.bytes[0]);
    else
        put_text(out, scanner->separator);
}

// Prints the run from `at` to `end`, and says whether it may go on in the next block.
static ALWAYS_INLINE bool put_run(const Scanner *scanner, Buffer *out, Text block, size_t at,
                                  size_t end) {
    char *place = buffer_reserve(out, end - at + LANES);
    for (size_t i = 0; i < end - at; i += LANES) // most strings are too short for memcpy to pay
        memcpy(place + i, block.bytes + at + i, LANES);
    buffer_commit(out, place + (end - at));
    if (end < block.length)
        end_string(scanner, out);
    return end == block.length;
}

// A private copy of the settings lets the compiler keep them in registers across the stores.
static size_t scan_bytes(Scanner *shared, Text block) {
    const Scanner scanner = *shared;
    Buffer *out = scanner.out;
    size_t filter = MIN(scanner.least_length, LONGEST_FILTER), at = 0;
    if (scanner.is_in_string) {
        at = end_of_run(&scanner, block, 0);
        shared->is_in_string = put_run(&scanner, out, block, 0, at);
    }
    size_t settled = at;
    while (at < block.length) {
        __builtin_prefetch(block.bytes + at + PREFETCH_DISTANCE);
        uint64_t starts = starts_of_runs(classify_word(&scanner, block.bytes + at), filter);
        if (!starts) {
            at += WORD_BITS + 1 - filter;
            continue;
        }
        size_t start = at + __builtin_ctzll(starts);
        if (start >= block.length)
            break;
        at = end_of_run(&scanner, block, start + filter);
        if (at - start < scanner.least_length)
            continue;
        start_string(&scanner, out, start);
        shared->is_in_string = put_run(&scanner, out, block, start, at);
        settled = at;
    }
    size_t end = block.length;
    while (end > settled && is_printable(&scanner, (uint8_t)block.bytes[end - 1]))
        end--;
    return end;
}

static uint32_t wide_character(const Scanner *scanner, const char *at) {
    if (scanner->character_size == 2)
        return scanner->is_big_endian ? __builtin_bswap16(load16(at)) : load16(at);
    return scanner->is_big_endian ? __builtin_bswap32(load32(at)) : load32(at);
}

// Wide text need not be aligned, so after a bad character the search moves on by just one byte.
static size_t scan_wide(Scanner *scanner, Text block) {
    Buffer *out = scanner->out;
    size_t size = scanner->character_size;
    for (size_t at = 0;;) {
        size_t end = at;
        while (end + size <= block.length &&
               is_printable(scanner, wide_character(scanner, block.bytes + end)))
            end += size;
        if (!scanner->is_in_string && end > at && (end - at) / size >= scanner->least_length) {
            start_string(scanner, out, at);
            scanner->is_in_string = true;
        }
        for (; scanner->is_in_string && at < end; at += size)
            put_char(out, wide_character(scanner, block.bytes + at));
        if (end + size > block.length)
            return at;
        scan_end(scanner);
        at = end + 1;
    }
}

size_t scan_block(Scanner *scanner, Text block) {
    size_t done =
        scanner->character_size == 1 ? scan_bytes(scanner, block) : scan_wide(scanner, block);
    scanner->offset += done;
    return done;
}

void scan_end(Scanner *scanner) {
    if (scanner->is_in_string)
        end_string(scanner, scanner->out);
    scanner->is_in_string = false;
}

size_t scan_find_break(const Scanner *scanner, Text text, size_t from) {
    return scanner->character_size == 1 ? end_of_run(scanner, text, from) : text.length;
}
