// GNU's property notes, which say what a file needs of the processor and which protections its code
// was built for.
#include "binutils/readelf/notes.h"

#define X86_OLD_ISA_USED 0xc0000000
#define X86_OLD_ISA_NEEDED 0xc0000001
#define X86_FORMER_ISA_NEEDED 0xc0008000
#define X86_FORMER_ISA_USED 0xc0010000
#define X86_FEATURES_NEEDED 0xc0008001
#define X86_FEATURES_USED 0xc0010001

enum { HEADER_SIZE = 8, MASK_SIZE = 4 };

static const char levels[] = "x86-64-baseline|x86-64-v2|x86-64-v3|x86-64-v4|";
static const char features[] = "x86|x87|MMX|XMM|YMM|ZMM|FXSR|XSAVE|XSAVEOPT|XSAVEC|TMM|MASK|";
static const char old_extensions[] =
    "i486|586|686|SSE|SSE2|SSE3|SSSE3|SSE4_1|SSE4_2|AVX|AVX2|AVX512F|"
    "AVX512CD|AVX512ER|AVX512PF|AVX512VL|AVX512DQ|AVX512BW|";
static const char former_extensions[] =
    "CMOV|SSE|SSE2|SSE3|SSSE3|SSE4_1|SSE4_2|AVX|AVX2|FMA|AVX512F|AVX512CD|AVX512ER|AVX512PF|AVX512VL|"
    "AVX512DQ|AVX512BW|AVX512_4FMAPS|AVX512_4VNNIW|AVX512_BITALG|AVX512_IFMA|AVX512_VBMI|AVX512_VBMI2|"
    "AVX512_VNNI|AVX512_BF16|";

// The properties that are sets of bits. Those of x86-64 serve for i386 too.
static const struct {
    uint16_t machine;
    uint32_t type;
    const char *title, *bit_names, *if_none;
} masks[] = {
    {EM_X86_64, GNU_PROPERTY_X86_ISA_1_NEEDED, "x86 ISA needed", levels, ""},
    {EM_X86_64, GNU_PROPERTY_X86_ISA_1_USED, "x86 ISA used", levels, ""},
    {EM_X86_64, GNU_PROPERTY_X86_FEATURE_1_AND, "x86 feature", "IBT|SHSTK|LAM_U48|LAM_U57|",
     "<None>"},
    {EM_X86_64, X86_FEATURES_NEEDED, "x86 feature needed", features, "<None>"},
    {EM_X86_64, X86_FEATURES_USED, "x86 feature used", features, "<None>"},
    {EM_X86_64, X86_OLD_ISA_USED, "x86 ISA used", old_extensions, ""},
    {EM_X86_64, X86_OLD_ISA_NEEDED, "x86 ISA needed", old_extensions, ""},
    {EM_X86_64, X86_FORMER_ISA_USED, "x86 ISA used", former_extensions, "<None>"},
    {EM_X86_64, X86_FORMER_ISA_NEEDED, "x86 ISA needed", former_extensions, "<None>"},
    {EM_AARCH64, GNU_PROPERTY_AARCH64_FEATURE_1_AND, "AArch64 feature", "BTI|PAC|", ""},
    {EM_NONE, GNU_PROPERTY_1_NEEDED, "1_needed", "indirect external access|", "<None>"},
};

static bool put_mask(const Subject *subject, uint32_t type, Text data) {
    Buffer *out = subject->out;
    unsigned machine = subject->object->header.e_machine;
    machine = machine == EM_386 ? EM_X86_64 : machine;
    for (size_t i = 0; i < COUNT_OF(masks) && data.length == MASK_SIZE; i++) {
        if (masks[i].type != type || (masks[i].machine && masks[i].machine != machine))
            continue;
        uint64_t bits = object_load(subject->object, data.bytes, MASK_SIZE);
        put_format(out, "%s: %s", masks[i].title, bits ? "" : masks[i].if_none);
        for (uint64_t rest = put_bit_names(out, bits, masks[i].bit_names, ", "); rest;
             rest &= rest - 1)
            put_format(out, "%s<unknown: %" PRIx64 ">", rest == bits ? "" : ", ", rest & -rest);
        return true;
    }
    return false;
}

static void put_property(const Subject *subject, uint32_t type, Text data) {
    Buffer *out = subject->out;
    if (type == GNU_PROPERTY_STACK_SIZE && data.length == object_word_size(subject->object)) {
        put_format(out, "stack size: %#" PRIx64,
                   object_load(subject->object, data.bytes, data.length));
    } else if (type == GNU_PROPERTY_NO_COPY_ON_PROTECTED) {
        put_string(out, "no copy on protected ");
    } else if (!put_mask(subject, type, data)) {
        put_format(out, "<%s type %#x data: ",
                   type < GNU_PROPERTY_LOPROC   ? "unknown"
                   : type < GNU_PROPERTY_LOUSER ? "processor-specific"
                                                : "application-specific",
                   type);
        for (size_t i = 0; i < data.length; i++)
            put_format(out, "%02x ", (uint8_t)data.bytes[i]);
        put_char(out, '>');
    }
}

void print_properties(const Subject *subject, Text properties) {
    const Object *object = subject->object;
    put_string(subject->out, "      Properties: ");
    for (size_t at = 0; at < properties.length;) {
        bool has_header = range_fits(at, HEADER_SIZE, properties.length);
        uint64_t size = has_header ? object_load(object, properties.bytes + at + 4, 4) : 0;
        if (!range_fits(at + HEADER_SIZE, size, properties.length)) {
            object_error(object, "a note of properties is truncated or damaged");
            break;
        }
        if (at)
            put_string(subject->out, subject->settings->wide ? ", " : "\n\t");
        put_property(subject, object_load(object, properties.bytes + at, 4),
                     (Text){properties.bytes + at + HEADER_SIZE, size});
        at += HEADER_SIZE + align_up(size, object_word_size(subject->object));
    }
    put_char(subject->out, '\n');
}
