// x86-64, as its supplement to the System V ABI describes it. What is odd about it:
//
// - Instructions have any length, so every field is whole bytes, and holds the whole number. A call
//   reaches 2 GiB each way, which is as large as code may be. So there are no thunks.
// - A relocation counts from its field, but the processor counts from the end of the instruction.
//   The addend makes up the difference, which is why so many are -4.
// - Code cannot be decoded backwards. To replace an instruction we must be promised what it is, by
//   a type such as GOTPCRELX, or find exactly the bytes that the ABI lists. See relax.c.
// - A thread's variables lie below its thread pointer, %fs, so their offsets are negative.
// - GOT, in a formula, is the start of .got.plt, and not of .got.
// - Under -mcmodel=medium, large arrays are in sections of their own, such as .lbss, that go after
//   everything that 32 bits must reach. Common symbols of that kind have their own section index.
// - .eh_frame may have a section type of its own, or be plain SHT_PROGBITS.
// - Control-flow enforcement (CET) is on only if every object says that it is fit for it. One half,
//   indirect branch tracking, changes the shape of the PLT. See plt.c.
#include "ld/target/x86_64/x86_64.h"

#include "lib/diag/diag.h"

static uint64_t thread_pointer(const Segment *storage) {
    return align_up(storage->address + storage->memory_size, storage->alignment);
}

static void fill_with_nops(char *gap, size_t size) {
    enum { NOP = 0x90 };
    memset(gap, NOP, size);
}

static const PropertyRange property_ranges[] = {
    {0xc0000002, 0xc0007fff, IF_IN_ALL},
    {0xc0008000, 0xc000ffff, IF_IN_ANY},
    {0xc0010000, 0xc0017fff, IF_ALL_SAY_WHICH},
    {0},
};

static void report_missing_cet(const Link *link, const InputFile *file, uint32_t features) {
    bool has_ibt = features & GNU_PROPERTY_X86_FEATURE_1_IBT;
    bool has_shadow_stack = features & GNU_PROPERTY_X86_FEATURE_1_SHSTK;
    if (has_ibt && has_shadow_stack)
        return;
    const char *lack = has_ibt ? "SHSTK" : has_shadow_stack ? "IBT" : "IBT or SHSTK";
    diag_report(link->options.missing_features == REACTION_ERROR ? SEVERITY_ERROR
                                                                 : SEVERITY_WARNING,
                NULL, "%s is not marked as fit for %s (-z cet-report)", file->name, lack);
}

const Machine x86_64_machine = {
    .format = "elf64-x86-64",
    .script_name = "i386:x86-64",

    .unwind_section_type = SHT_X86_64_UNWIND,
    .large_common_index = SECTION_LARGE_COMMON,

    .image_base = 0x400000,
    .thread_pointer = thread_pointer,
    .fill_with_nops = fill_with_nops,

    .plt_header_size = X86_64_PLT_ENTRY_SIZE,
    .plt_entry_size = X86_64_PLT_ENTRY_SIZE,
    .reserved_plt_words = 3,
    .write_plt = x86_64_write_plt,

    .can_rewrite = x86_64_can_rewrite,
    .rewrite = x86_64_rewrite,
    .rewritings = x86_64_rewritings,
    .is_branch_target = x86_64_is_branch_target,
    .relative_address_advice = "reach it as '%s(%%rip)', with 'lea' to take the address",

    .property_ranges = property_ranges,
    .features_property = GNU_PROPERTY_X86_FEATURE_1_AND,
    .levels_property = GNU_PROPERTY_X86_ISA_1_NEEDED,
    .split_plt_features = GNU_PROPERTY_X86_FEATURE_1_IBT,
    .report_missing_features = report_missing_cet,
};
