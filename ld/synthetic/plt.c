// The procedure linkage table. A call to a function that the loader must find goes to its PLT
// entry, which jumps through a word of .got.plt. That word at first points back into the entry,
// which then asks the loader to find the function.
//
// Under indirect branch tracking (IBT), a jump through a pointer must land on an endbr64. An entry
// has two places where that happens and no room to mark them, so its first half moves to .plt.sec.
#include "ld/sections/address.h"
#include "ld/synthetic/synthetic.h"

// Fills in the last four bytes of the instruction that ends at `end` in the section.
static void put_displacement(const Link *link, const InputSection *section, uint64_t end,
                             uint64_t target) {
    int64_t distance = target - (section_address(section) + end);
    if (!fits_int32(distance))
        fatal("the .plt section is more than 2 GiB away from .got.plt");
    store32(section_image(link, section) + end - sizeof(uint32_t), distance);
}

static void write_plt_header(const Link *link) {
    enum { PUSH_END = 6, JUMP_END = 12 };
    static const uint8_t code[PLT_ENTRY_SIZE] = {
        0xff, 0x35, 0,    0, 0, 0, // push GOT+8(%rip): which module this is
        0xff, 0x25, 0,    0, 0, 0, // jmp *GOT+16(%rip): the loader's resolver
        0x0f, 0x1f, 0x40, 0,       // nop
    };
    memcpy(section_image(link, link->made.plt), code, sizeof code);
    put_displacement(link, link->made.plt, PUSH_END, got_base(link) + WORD_SIZE);
    put_displacement(link, link->made.plt, JUMP_END, got_base(link) + 2 * WORD_SIZE);
}

// This and the next return the address that the entry's word holds at first.
static uint64_t write_plain_code(const Link *link, uint64_t number, uint64_t word) {
    enum { JUMP_END = 6, NUMBER_START = 7 };
    static const uint8_t code[PLT_ENTRY_SIZE] = {
        0xff, 0x25, 0, 0, 0, 0, // jmp *word(%rip)
        0x68, 0,    0, 0, 0,    // push $number
        0xe9, 0,    0, 0, 0,    // jmp to the header
    };
    const InputSection *plt = link->made.plt;
    uint64_t start = (number + 1) * PLT_ENTRY_SIZE;
    char *entry = memcpy(section_image(link, plt) + start, code, sizeof code);
    put_displacement(link, plt, start + JUMP_END, word);
    store32(entry + NUMBER_START, number);
    put_displacement(link, plt, start + PLT_ENTRY_SIZE, section_address(plt));
    return section_address(plt) + start + JUMP_END;
}

static uint64_t write_marked_code(const Link *link, uint64_t number, uint64_t word) {
    enum { JUMP_END = 10, NUMBER_START = 5, HEADER_JUMP_END = 14 };
    static const uint8_t first_half[PLT_ENTRY_SIZE] = {
        0xf3, 0x0f, 0x1e, 0xfa,       // endbr64
        0xff, 0x25, 0,    0,    0, 0, // jmp *word(%rip)
        0x66, 0x0f, 0x1f, 0x44, 0, 0, // nop
    };
    static const uint8_t second_half[PLT_ENTRY_SIZE] = {
        0xf3, 0x0f, 0x1e, 0xfa,    // endbr64
        0x68, 0,    0,    0,    0, // push $number
        0xe9, 0,    0,    0,    0, // jmp to the header
        0x66, 0x90,                // nop
    };
    const InputSection *jumps = link->made.plt_jumps, *plt = link->made.plt;
    uint64_t start = number * PLT_ENTRY_SIZE;
    memcpy(section_image(link, jumps) + start, first_half, sizeof first_half);
    put_displacement(link, jumps, start + JUMP_END, word);
    start += PLT_ENTRY_SIZE;
    char *entry = memcpy(section_image(link, plt) + start, second_half, sizeof second_half);
    store32(entry + NUMBER_START, number);
    put_displacement(link, plt, start + HEADER_JUMP_END, section_address(plt));
    return section_address(plt) + start;
}

static void write_plt_entry(const Link *link, const Symbol *symbol) {
    const Synthetic *made = &link->made;
    uint64_t number = symbol->slots->plt;
    uint64_t offset = (RESERVED_GOT_PLT_WORDS + number) * WORD_SIZE, word = got_base(link) + offset;
    store64(section_image(link, made->got_plt) + offset,
            link->options.marked_plt ? write_marked_code(link, number, word)
                                     : write_plain_code(link, number, word));
    Relocation *relocation = (Relocation *)section_image(link, made->plt_relocations) + number;
    if (symbol->is_preemptible)
        *relocation = (Relocation){word, R_X86_64_JUMP_SLOT, symbol->slots->dynamic, 0};
    else
        *relocation = (Relocation){word, R_X86_64_IRELATIVE, 0, defined_address(symbol)};
}

void write_plt(const Link *link) {
    const Synthetic *made = &link->made;
    if (made->plt_relocations->output->type == SHT_RELA)
        made->plt_relocations->output->relocated = made->got_plt->output;
    write_plt_header(link);
    for (size_t i = 0; i < link->tables.plt.count; i++)
        write_plt_entry(link, link->tables.plt.items[i]);
}
