#include "lib/elf/ir_section.h"

static uint64_t hash_of_file(Text file, Text section) {
    size_t before = section.bytes + IR_SEAL_AT - file.bytes, after = before + sizeof(uint64_t);
    return hash_mix(text_hash((Text){file.bytes, before}),
                    text_hash((Text){file.bytes + after, file.length - after})) |
           1;
}

static bool holds_contents(Text section) {
    return section.length >= IR_CONTENTS_AT &&
           range_fits(IR_CONTENTS_AT, ir_contents(section).length, section.length);
}

void seal_ir_section(char *file, size_t file_size, Text section) {
    if (!holds_contents(section))
        return;
    char *start = file + (section.bytes - file);
    store64(start + IR_CHECKSUM_AT, text_hash(ir_contents(section)));
    store64(start + IR_SEAL_AT, hash_of_file((Text){file, file_size}, section));
}

IrState examine_ir_section(Text file, Text section) {
    const char *start = section.bytes;
    if (section.length < IR_SIZE_AT || memcmp(start, IR_MAGIC, sizeof IR_MAGIC) != 0)
        return IR_DAMAGED;
    if (load64(start + IR_VERSION_AT) != IR_VERSION)
        return IR_UNUSABLE;
    if (!holds_contents(section))
        return IR_DAMAGED;
    uint64_t seal = load64(start + IR_SEAL_AT);
    if (seal == hash_of_file(file, section))
        return IR_SEALED;
    return !seal || load64(start + IR_CHECKSUM_AT) == text_hash(ir_contents(section)) ? IR_UNUSABLE
                                                                                      : IR_DAMAGED;
}
