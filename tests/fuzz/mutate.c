// Changes to an input that leave most of it making sense, so that it gets past the first check.
//
// libFuzzer's own insert and remove bytes anywhere. In an ELF file that spoils every later offset,
// and in C it nearly always makes a syntax error. They are still used for a share of the changes.
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PICK(array) (array)[below(sizeof(array) / sizeof *(array))]

enum { WIDEST_FIELD = 8, MOST_LINES_TAKEN = 6 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *result, size_t room, unsigned seed);

typedef struct Input {
    uint8_t *bytes;
    size_t size, room;
} Input;

typedef struct Span {
    size_t start, length;
} Span;

static unsigned random_state;

static size_t below(size_t bound) {
    return rand_r(&random_state) % bound;
}

// ---- Objects, archives, profiles and stored IR ----

// Each of the binary formats has zeros side by side, which a change to text seldom makes.
static bool is_binary(const uint8_t *bytes, size_t size) {
    return memmem(bytes, size, "\0\0\0", 3) != NULL;
}

// Sets what may be a field to a small number, or to one near a power of two.
static void change_field(Input *input) {
    size_t width = (size_t)1 << below(4);
    if (input->size < WIDEST_FIELD)
        return;
    uint8_t *field = input->bytes + below(input->size / width) * width;
    uint64_t old = 0;
    memcpy(&old, field, width);
    uint64_t nudge = below(17) - 8, power = (uint64_t)1 << below(8 * width);
    uint64_t values[] = {nudge,         below(64),   old + nudge,       power,
                         power + nudge, old ^ power, below(input->size)};
    memcpy(field, &PICK(values), width);
}

// ---- Text ----

static bool is_in_word(uint8_t byte) {
    return isalnum(byte) || byte == '_';
}

static bool is_in_operator(uint8_t byte) {
    return byte && strchr("+-*/%&|^<>=!~", byte);
}

static bool is_in_line(uint8_t byte) {
    return byte != '\n';
}

// A whole run of bytes that belong together, from a random place. It is empty if none follows.
static Span pick_run(const uint8_t *bytes, size_t size, bool (*belongs)(uint8_t)) {
    size_t start = below(size);
    while (start < size && !belongs(bytes[start]))
        start++;
    size_t end = start;
    while (start > 0 && belongs(bytes[start - 1]))
        start--;
    while (end < size && belongs(bytes[end]))
        end++;
    return (Span){start, end - start};
}

static Span pick_lines(const uint8_t *bytes, size_t size, size_t count) {
    size_t start = pick_run(bytes, size, is_in_line).start, end = start;
    while (end < size && count)
        count -= bytes[end++] == '\n';
    return (Span){start, end - start};
}

// `text` may lie in the input itself.
static void replace(Input *input, Span old, const void *text, size_t length) {
    if (input->size - old.length + length > input->room)
        return;
    void *copy = memcpy(malloc(length + 1), text, length);
    uint8_t *place = input->bytes + old.start;
    memmove(place + length, place + old.length, input->size - old.start - old.length);
    memcpy(place, copy, length);
    input->size += length - old.length;
    free(copy);
}

static void replace_run(Input *input, bool (*belongs)(uint8_t), const char *text) {
    replace(input, pick_run(input->bytes, input->size, belongs), text, strlen(text));
}

static void insert_lines(Input *input, const uint8_t *source, size_t size) {
    Span lines = pick_lines(source, size, 1 + below(MOST_LINES_TAKEN));
    replace(input, pick_lines(input->bytes, input->size, 0), source + lines.start, lines.length);
}

static void repeat_lines(Input *input) {
    insert_lines(input, input->bytes, input->size);
}

static void remove_line(Input *input) {
    replace(input, pick_lines(input->bytes, input->size, 1), "", 0);
}

static void repeat_word(Input *input) {
    Span word = pick_run(input->bytes, input->size, is_in_word);
    replace(input, pick_run(input->bytes, input->size, is_in_word), input->bytes + word.start,
            word.length);
}

static void put_number(Input *input) {
    static const char *const numbers[] = {"0",
                                          "1",
                                          "-1",
                                          "3",
                                          "63",
                                          "64",
                                          "128",
                                          "65536",
                                          "0x7fffffff",
                                          "0x80000000",
                                          "0xffffffff",
                                          "0x7fffffffffffffff",
                                          "0x8000000000000000",
                                          "0xffffffffffffffff",
                                          "1e308",
                                          "0.0"};
    replace_run(input, is_in_word, PICK(numbers));
}

static void put_type(Input *input) {
    static const char *const types[] = {"void",           "_Bool",
                                        "char",           "short",
                                        "unsigned",       "long",
                                        "__int128",       "float",
                                        "long double",    "_Float128",
                                        "_Complex float", "_BitInt(37)",
                                        "_Atomic int",    "volatile int",
                                        "struct {}",      "struct { char a[3]; }",
                                        "char *",         "int __attribute__((vector_size(16)))"};
    replace_run(input, is_in_word, PICK(types));
}

static void put_operator(Input *input) {
    static const char *const operators[] = {"+", "-", "*", "/",  "%",  "&",  "|",  "^",  "<<", ">>",
                                            "<", "=", ",", "==", "&&", "||", "+=", "/=", "?:", "!"};
    replace_run(input, is_in_operator, PICK(operators));
}

// ---- What libFuzzer calls ----

static void change_any_bytes(Input *input) {
    input->size = LLVMFuzzerMutate(input->bytes, input->size, input->room);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    static void (*const binary_changes[])(Input *) = {change_field, change_field, change_field,
                                                      change_any_bytes};
    static void (*const text_changes[])(Input *) = {
        repeat_lines, remove_line,  repeat_word,      repeat_word,      put_number,
        put_type,     put_operator, change_any_bytes, change_any_bytes, change_any_bytes};
    random_state = seed;
    Input input = {bytes, size, room};
    if (size == 0)
        change_any_bytes(&input);
    else if (is_binary(bytes, size))
        PICK(binary_changes)(&input);
    else
        PICK(text_changes)(&input);
    return input.size;
}

// libFuzzer asks for this as often as for a mutation, and takes 0 as a refusal.
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *result, size_t room, unsigned seed) {
    random_state = seed;
    if (!first_size || !second_size || first_size > room || is_binary(first, first_size) ||
        below(4))
        return 0;
    Input input = {memcpy(result, first, first_size), first_size, room};
    insert_lines(&input, second, second_size);
    return input.size;
}
