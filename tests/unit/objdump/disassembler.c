#include "binutils/objdump/x86/disassembler.h"
#include "lib/base/memory.h"
#include "tests/unit/unit.h"

enum { ADDRESS = 0x1000 };

// The text, with the address that it refers to. Returns the length.
static unsigned disassemble(Disassembler *disassembler, Buffer *text, const void *code,
                            size_t size) {
    Instruction instruction;
    uint64_t target;
    text->length = 0;
    disassembler_decode(disassembler, &instruction, code, size);
    if (disassembler_print(disassembler, text, &instruction, ADDRESS, &target))
        put_hex(text, target, 1);
    return instruction.length;
}

UNIT_TEST(instructions_with_one_head_differ_only_in_their_holes) {
    static const struct {
        const char *code;
        unsigned length;
        const char *att, *intel;
    } cases[] = {
        {"\x48\x83\x45\xf8\xff", 5, "addq   $0xffffffffffffffff,-0x8(%rbp)",
         "add    QWORD PTR [rbp-0x8],0xffffffffffffffff"},
        {"\x48\x83\x03\x01", 4, "addq   $0x1,(%rbx)", "add    QWORD PTR [rbx],0x1"},
        {"\x48\x83\x05\x10\0\0\0\x02", 8, "addq   $0x2,0x10(%rip)        # 1018",
         "add    QWORD PTR [rip+0x10],0x2        # 1018"},
        {"\x0f\xc2\xc1\x01", 4, "cmpltps %xmm1,%xmm0", "cmpltps xmm0,xmm1"},
        {"\x0f\xc2\xc1\x08", 4, "cmpps  $0x8,%xmm1,%xmm0", "cmpps  xmm0,xmm1,0x8"},
        {"\x75\xfe", 2, "jne    1000", "jne    1000"},
    };
    Buffer text = {0};
    for (int is_intel = false; is_intel <= true; is_intel++) {
        Disassembler *disassembler = disassembler_open((Dialect){.mode = 64, .is_intel = is_intel});
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            ck_assert_uint_eq(disassemble(disassembler, &text, cases[i].code, cases[i].length),
                              cases[i].length);
            ck_assert_str_eq(buffer_string(&text), is_intel ? cases[i].intel : cases[i].att);
        }
        disassembler_close(disassembler);
    }
    buffer_free(&text);
}

// Mostly prefixes and escapes, which lead into the corners of the decoder.
static uint8_t random_code_byte(uint64_t *state) {
    static const uint8_t favourites[] = {0x0f, 0x38, 0x3a, 0x48, 0x41, 0x62, 0x66, 0x67,
                                         0x9b, 0xc4, 0xc5, 0xd9, 0xf1, 0xf2, 0xf3, 0x2e};
    uint64_t number = unit_random(state) >> 16;
    return number & 0x100 ? favourites[number % COUNT_OF(favourites)] : number;
}

// Two disassemblers meet the same samples in opposite orders, so they remember different things.
UNIT_TEST(any_bytes_decode_the_same_whatever_came_before) {
    enum { SAMPLES = 4000, LONGEST_SAMPLE = 20 };
    uint64_t state = 7;
    Buffer text = {0};
    for (unsigned mode = 16; mode <= 64; mode *= 2) {
        static struct {
            uint8_t *code; // exactly as long as `size`, for the sanitiser's sake
            size_t size;
            char *text;
        } samples[SAMPLES];
        Dialect dialect = {.mode = mode, .is_intel = mode == 32};
        Disassembler *forwards = disassembler_open(dialect),
                     *backwards = disassembler_open(dialect);
        for (size_t i = 0; i < SAMPLES; i++) {
            size_t size = samples[i].size = 1 + unit_random(&state) % LONGEST_SAMPLE;
            samples[i].code = allocate(size);
            for (size_t j = 0; j < size; j++)
                samples[i].code[j] = random_code_byte(&state);
            unsigned length = disassemble(forwards, &text, samples[i].code, size);
            ck_assert(length >= 1 && length <= MIN(size, LONGEST_INSTRUCTION));
            ck_assert(text.length && strlen(buffer_string(&text)) == text.length);
            samples[i].text = text_to_string((Text){text.bytes, text.length});
        }
        for (size_t i = SAMPLES; i--;) {
            disassemble(backwards, &text, samples[i].code, samples[i].size);
            ck_assert_str_eq(buffer_string(&text), samples[i].text);
            free(samples[i].code);
            free(samples[i].text);
        }
        disassembler_close(forwards);
        disassembler_close(backwards);
    }
    buffer_free(&text);
}
