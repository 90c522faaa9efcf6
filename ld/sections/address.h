// Questions about where things are. The answers are final once assign_addresses has run.
#pragma once

#include "ld/link.h"

uint64_t address_in_changed_section(const InputSection *section, uint64_t offset);

// The address of a byte of an input section, allowing for any items that were left out.
static inline uint64_t address_in_section(const InputSection *section, uint64_t offset) {
    return LIKELY(section->shape == SHAPE_WHOLE) ? section_address(section) + offset
                                                 : address_in_changed_section(section, offset);
}

// Where a symbol's definition is. `symbol->address` differs if a PLT entry stands for it.
uint64_t defined_address(const Symbol *symbol);

// A reference to a section, rather than to a name in it, picks its string or its instruction by
// its addend.
static inline bool picks_by_addend(const Symbol *symbol) {
    return symbol->type == STT_SECTION && symbol->section && symbol->section->shape >= SHAPE_MERGED;
}

// S + A, or for a call L + A, as the latest round of layout has them.
uint64_t current_destination(const Link *link, const Symbol *symbol, int64_t addend, bool is_call);

// The greatest power of two that divides a number: the alignment of an address.
static inline uint64_t lowest_bit(uint64_t number) {
    return number & -number;
}

// .tbss has an address, but only each thread's own copy of it takes memory.
static inline bool is_thread_zeros(const OutputSection *output) {
    return output->flags & SHF_TLS && output->type == SHT_NOBITS;
}

static inline bool takes_memory(const OutputSection *output) {
    return output->flags & SHF_ALLOC && output->size && !is_thread_zeros(output);
}

static inline uint64_t got_address(const Link *link, uint32_t word) {
    return section_address(link->made.got) + word * machine.word_size;
}

static inline uint64_t got_base(const Link *link) {
    return section_address(machine.counts_from_got ? link->made.got : link->made.got_plt);
}

// Where in .got.plt the word is that a PLT entry jumps through.
static inline uint64_t plt_word_offset(uint64_t entry) {
    return (machine.reserved_plt_words + entry) * machine.word_size;
}

static inline uint64_t plt_word_address(const Link *link, uint64_t entry) {
    return section_address(link->made.got_plt) + plt_word_offset(entry);
}

// Where calls go. .plt starts with a header that all its entries share; .plt.sec has none.
static inline uint64_t plt_address(const Link *link, const Symbol *symbol) {
    uint64_t offset = (uint64_t)symbol->slots->plt * machine.plt_entry_size;
    if (link->options.split_plt)
        return section_address(link->made.plt_jumps) + offset;
    return section_address(link->made.plt) + machine.plt_header_size + offset;
}

// What code adds a variable's offset within its module to. In an executable, the code that finds
// the module's block is rewritten to give the thread pointer, so offsets count from there.
static inline uint64_t module_base(const Link *link) {
    return (is_shared(link) ? link->tls_start : link->thread_pointer) + machine.module_bias;
}

// Whether the system's pages may be larger than the smallest, as a matter of course.
static inline bool has_large_pages(void) {
    return machine.target->page_size > HARDWARE_PAGE_SIZE;
}

// The loader can protect only whole pages.
static inline uint64_t protection_unit(const Link *link) {
    return has_large_pages() ? link->options.page_size : HARDWARE_PAGE_SIZE;
}

// Where the usual layout starts.
uint64_t image_base(const Link *link);
