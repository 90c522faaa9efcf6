// The path that every instruction takes: split it, look up the pattern of its head, fill the holes.
#include "binutils/objdump/x86/disassembler.h"

#include "binutils/objdump/x86/address.h"
#include "lib/base/intern.h"
#include "lib/base/memory.h"

// Data that is disassembled as code has no end of different heads, so only so many are kept.
enum { MOST_PATTERNS = 1 << 17, USUAL_PATTERNS = 1 << 12 };

// The longest text of an instruction, holes filled, but without the address that it refers to.
enum { LONGEST_TEXT = LONGEST_PATTERN + 128 };

typedef struct KnownHead {
    Interned key;
    Pattern pattern;
} KnownHead;

struct Disassembler {
    Dialect dialect;
    Capstone *capstone;
    Interner heads;
    Buffer scratch;
};

static void forget_patterns(Disassembler *disassembler) {
    free(disassembler->heads.slots);
    arena_release(&disassembler->heads.arena);
    disassembler->heads = (Interner){.record_size = sizeof(KnownHead)};
}

Disassembler *disassembler_open(Dialect dialect) {
    Disassembler *disassembler = allocate(sizeof *disassembler);
    *disassembler = (Disassembler){.dialect = dialect,
                                   .capstone = capstone_open(dialect.mode),
                                   .heads = {.record_size = sizeof(KnownHead)}};
    interner_reserve(&disassembler->heads, USUAL_PATTERNS);
    return disassembler;
}

void disassembler_close(Disassembler *disassembler) {
    forget_patterns(disassembler);
    capstone_close(disassembler->capstone);
    buffer_free(&disassembler->scratch);
    free(disassembler);
}

static NOINLINE const Pattern *learn_pattern(Disassembler *disassembler, const Encoding *encoding,
                                             Text key) {
    if (disassembler->heads.count == MOST_PATTERNS)
        forget_patterns(disassembler);
    Buffer *text = &disassembler->scratch;
    text->length = 0;
    KnownHead *head = intern(&disassembler->heads, key);
    head->pattern = pattern_make(text, encoding, &disassembler->dialect, disassembler->capstone);
    assert(text->length <= LONGEST_PATTERN);
    head->pattern.text = arena_copy(&disassembler->heads.arena, text->bytes, text->length);
    head->pattern.text_length = text->length;
    return &head->pattern;
}

// The key is the head, less the fields of ModRM that only the address hole depends on.
static const Pattern *find_pattern(Disassembler *disassembler, const Encoding *encoding) {
    char key[DECODING_WINDOW / 2];
    size_t length = encoding->head_end;
    memcpy(key, encoding->bytes, sizeof key);
    if (encoding->has_memory)
        key[length - 1] = encoding->reg << 3 | is_rip_relative(encoding) << 1 | encoding->has_sib;
    if (encoding_has_selector_byte(encoding))
        key[length++] = encoding->bytes[encoding->address_end];
    else if (!has_opcode(encoding)) // the same bytes might begin a valid head
        key[length++] = encoding->scheme;
    const KnownHead *head = interner_find(&disassembler->heads, (Text){key, length});
    return LIKELY(head) ? &head->pattern
                        : learn_pattern(disassembler, encoding, (Text){key, length});
}

void disassembler_decode(Disassembler *disassembler, Instruction *instruction, const uint8_t *code,
                         size_t size) {
    static const Pattern too_long = {.text = "(bad)", .text_length = 5};
    if (UNLIKELY(size < DECODING_WINDOW)) {
        memset(instruction->copy, 0, DECODING_WINDOW);
        code = memcpy(instruction->copy, code, size);
    }
    Encoding *encoding = &instruction->encoding;
    encoding_read(encoding, code, disassembler->dialect.mode);
    const Pattern *pattern = instruction->pattern = find_pattern(disassembler, encoding);
    instruction->length = pattern->fixed_length ? pattern->fixed_length
                                                : encoding->address_end + pattern->immediate_length;
    if (UNLIKELY(instruction->length > size || encoding->needed > size)) {
        instruction->pattern = NULL;
        instruction->length = 1;
    } else if (UNLIKELY(instruction->length > LONGEST_INSTRUCTION)) {
        instruction->pattern = &too_long;
        instruction->length = LONGEST_INSTRUCTION;
    }
}

static void print_stray_byte(Buffer *out, const Encoding *encoding) {
    const char *name = prefix_name(encoding->bytes[0], encoding->mode);
    if (name)
        put_string(out, name);
    else
        put_format(out, ".byte 0x%x", encoding->bytes[0]);
}

// The value that a hole stands for, sign-extended.
static uint64_t hole_value(const Encoding *encoding, const ValueHole *hole) {
    unsigned spare_bits = 64 - 8 * hole->encoded_size;
    uint64_t bits = load64(encoding->bytes + encoding->address_end + hole->offset);
    return (int64_t)(bits << spare_bits) >> spare_bits;
}

static uint64_t branch_target(const Encoding *encoding, const ValueHole *hole, uint64_t next) {
    uint64_t target = next + hole_value(encoding, hole);
    if (hole->encoded_size == 2) // it wraps round within a 64 KiB segment
        return (target & UINT16_MAX) | (encoding->mode == 16 ? next & ~(uint64_t)UINT16_MAX : 0);
    return encoding->mode == 64 ? target : (uint32_t)target;
}

bool disassembler_print(const Disassembler *disassembler, Buffer *out,
                        const Instruction *instruction, uint64_t address, uint64_t *target) {
    const Pattern *pattern = instruction->pattern;
    const Encoding *encoding = &instruction->encoding;
    if (UNLIKELY(!pattern)) {
        print_stray_byte(out, encoding);
        return false;
    }
    uint64_t next = address + instruction->length;
    bool is_branch = false, is_relative = false;
    char *at = buffer_reserve(out, LONGEST_TEXT);
    const uint8_t *text = (const uint8_t *)pattern->text, *end = text + pattern->text_length;
    while (text < end) {
        if (LIKELY(*text > LAST_HOLE)) {
            *at++ = *text++;
        } else if (*text == HOLE_ADDRESS) {
            at = write_address(at, encoding, pattern, disassembler->dialect.is_intel);
            is_relative = is_rip_relative(encoding);
            text++;
        } else if (*text == HOLE_NUMBER) {
            const ValueHole *hole = (const ValueHole *)text;
            uint64_t mask = UINT64_MAX >> (64 - 8 * hole->shown_size);
            at = write_number(at, hole_value(encoding, hole) & mask);
            text += sizeof *hole;
        } else {
            *target = branch_target(encoding, (const ValueHole *)text, next);
            is_branch = true;
            text += sizeof(ValueHole);
        }
    }
    if (is_relative) {
        at = stpcpy(at, "        # ");
        *target = next + encoding->displacement;
    }
    buffer_commit(out, at);
    return is_branch || is_relative;
}
