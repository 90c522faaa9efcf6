// After the loaded sections come those that only tools read, then the table of section headers.
#include "ld/passes/file.h"

#include "ld/passes/address.h"
#include "ld/passes/passes.h"
#include "ld/passes/place.h"
#include "ld/passes/relocatable.h"
#include "ld/report.h"
#include "ld/synthetic/synthetic.h"

#include <zlib.h>

#define LARGEST_OUTPUT ((uint64_t)64 << 30)

// ---- Layout

OutputSection *add_table(Link *link, const char *name, uint32_t type, uint64_t entry_size) {
    OutputSection *table = new_output(name);
    table->type = type;
    table->entry_size = entry_size;
    table->alignment = MIN(MAX(entry_size, 1), WORD_SIZE);
    table->index = link->section_count++;
    VECTOR_PUSH(link->outputs, table);
    return table;
}

static bool is_worth_a_header(const Link *link, const OutputSection *output) {
    if (link->options.raw_output)
        return takes_memory(output) && output->type != SHT_NOBITS;
    if (is_relocatable(link)) // an empty section may carry a symbol, or a meaning
        return output->size || string_equal(output->name, ".note.GNU-stack") ||
               (output->members.count && output->members.items[0]->file != link->internal);
    return output->size;
}

// A symbol in an omitted section is said to be in the one before.
static void number_sections(Link *link) {
    link->section_count = 1;
    uint32_t neighbour = 1;
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        output->is_omitted = !is_worth_a_header(link, output);
        output->index = output->is_omitted ? neighbour : link->section_count++;
        if (takes_memory(output))
            neighbour = output->index;
    }
    link->headers.index = 1;
}

static void add_section_strings(Link *link) {
    OutputSection *strings = link->made.section_strings =
        add_table(link, ".shstrtab", SHT_STRTAB, 0);
    strings->size = 1;
    for (size_t i = 0; i < link->outputs.count; i++)
        if (!link->outputs.items[i]->is_omitted)
            strings->size += strlen(link->outputs.items[i]->name) + 1;
}

static void check_size(const Link *link, uint64_t offset, uint64_t size) {
    if (!range_fits(offset, size, LARGEST_OUTPUT))
        fatal("%s would be larger than 64 GiB; are two sections very far apart?",
              link->options.output);
}

static uint64_t file_bytes(const OutputSection *output) {
    return output->type == SHT_NOBITS ? 0 : output->size;
}

static void end_file_at(Link *link, uint64_t offset) {
    link->section_table_offset = align_up(offset, WORD_SIZE);
    link->file_size = link->section_table_offset + link->section_count * sizeof(Elf64_Shdr);
}

static void assign_unloaded_offsets(Link *link) {
    uint64_t at = MAX(link->loaded_size, sizeof(Elf64_Ehdr));
    check_size(link, at, 0);
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        if (output->is_omitted)
            continue;
        if (!output->segment) {
            output->offset = align_up(at, MIN(output->alignment, HARDWARE_PAGE_SIZE));
            at = output->offset + file_bytes(output);
        }
        check_size(link, output->offset, file_bytes(output));
    }
    end_file_at(link, at);
}

// A raw binary is a picture of memory, from the lowest load address on.
static void assign_raw_offsets(Link *link) {
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < link->outputs.count; i++)
        if (!link->outputs.items[i]->is_omitted)
            lowest = MIN(lowest, link->outputs.items[i]->load_address);
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        if (output->is_omitted)
            continue;
        output->offset = output->load_address - lowest;
        check_size(link, output->offset, output->size);
        link->file_size = MAX(link->file_size, output->offset + output->size);
    }
}

void lay_out_file(Link *link) {
    if (is_relocatable(link))
        add_group_sections(link);
    number_sections(link);
    if (link->options.raw_output) {
        assign_raw_offsets(link);
        return;
    }
    if (is_relocatable(link))
        add_relocation_sections(link);
    if (!link->options.strip_all)
        add_symbol_table(link);
    add_section_strings(link);
    assign_unloaded_offsets(link);
}

// ---- Compression

typedef struct Compressor {
    Link *link;
    Text *results; // for each output section; empty if it stays as it is
} Compressor;

static void compress_section(void *context, size_t index) {
    const Compressor *compressor = context;
    const OutputSection *output = compressor->link->outputs.items[index];
    if (!is_written(output) || output->flags & SHF_ALLOC || !starts_with(output->name, ".debug"))
        return;
    Elf64_Chdr header = {ELFCOMPRESS_ZLIB, 0, output->size, output->alignment};
    uLongf size = compressBound(output->size);
    char *bytes = allocate(sizeof header + size);
    memcpy(bytes, &header, sizeof header);
    const Bytef *plain = (const Bytef *)compressor->link->image + output->offset;
    if (compress2((Bytef *)bytes + sizeof header, &size, plain, output->size, Z_BEST_SPEED) != Z_OK)
        out_of_memory();
    if (sizeof header + size + WORD_SIZE <= output->size) // it must fit, even once aligned
        compressor->results[index] = (Text){bytes, sizeof header + size};
}

void compress_debug_sections(Link *link) {
    Compressor compressor = {link, NEW_ARRAY(Text, link->outputs.count)};
    parallel_for(link->outputs.count, compress_section, &compressor);
    uint64_t at = MAX(link->loaded_size, sizeof(Elf64_Ehdr));
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        if (output->is_omitted || output->segment)
            continue;
        Text contents = compressor.results[i];
        if (contents.length) {
            output->flags |= SHF_COMPRESSED;
            output->alignment = WORD_SIZE;
            output->size = contents.length;
        } else {
            contents = (Text){link->image + output->offset, file_bytes(output)};
        }
        output->offset = align_up(at, MIN(output->alignment, HARDWARE_PAGE_SIZE));
        memmove(link->image + output->offset, contents.bytes, contents.length);
        memset(link->image + at, 0, output->offset - at);
        at = output->offset + contents.length;
    }
    end_file_at(link, at);
    memset(link->image + at, 0, link->file_size - at);
}

// ---- Headers

static int compare_loads(const void *left, const void *right) {
    const Segment *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

static void write_program_headers(Link *link) {
    Segment *segments = link->segments.items;
    size_t first_load = 0, loads = 0;
    for (size_t i = 0; i < link->segments.count; i++)
        if (segments[i].type == PT_LOAD && !loads++)
            first_load = i;
    if (loads && !link->script.segments.count) // the loader expects them in order
        qsort(segments + first_load, loads, sizeof *segments, compare_loads);
    Elf64_Phdr *table = (Elf64_Phdr *)(link->image + sizeof(Elf64_Ehdr));
    for (size_t i = 0; i < link->segments.count; i++) {
        const Segment *segment = &segments[i];
        table[i] =
            (Elf64_Phdr){.p_type = segment->type,
                         .p_flags = segment->flags,
                         .p_offset = segment->first ? segment->first->offset : segment->offset,
                         .p_vaddr = segment->address,
                         .p_paddr = segment->load_address,
                         .p_filesz = segment->file_size,
                         .p_memsz = segment->memory_size,
                         .p_align = segment->alignment};
    }
}

// An address that the user chose may be less aligned than the section's members asked.
static uint64_t actual_alignment(const OutputSection *output) {
    return lowest_bit(output->address | output->alignment);
}

static void write_section_headers(const Link *link) {
    Elf64_Shdr *table = (Elf64_Shdr *)(link->image + link->section_table_offset);
    char *strings = link->image + link->made.section_strings->offset, *next = strings + 1;
    for (size_t i = 0; i < link->outputs.count; i++) {
        const OutputSection *output = link->outputs.items[i];
        if (output->is_omitted)
            continue;
        bool has_link = output->linked && !output->linked->is_omitted;
        table[output->index] =
            (Elf64_Shdr){.sh_name = next - strings,
                         .sh_type = output->type,
                         .sh_flags = output->flags | (output->relocated ? SHF_INFO_LINK : 0),
                         .sh_addr = output->address,
                         .sh_offset = output->offset,
                         .sh_size = output->size,
                         .sh_link = has_link ? output->linked->index : 0,
                         .sh_info = output->relocated ? output->relocated->index : output->info,
                         .sh_addralign = actual_alignment(output),
                         .sh_entsize = output->entry_size};
        next = stpcpy(next, output->name) + 1;
    }
    if (link->section_count >= SHN_LORESERVE)
        table[0].sh_size = link->section_count;
    if (link->made.section_strings->index >= SHN_LORESERVE)
        table[0].sh_link = link->made.section_strings->index;
}

void write_headers(Link *link) {
    if (link->segments.count >= PN_XNUM)
        fatal("%s would have more than %d segments", link->options.output, PN_XNUM - 1);
    uint32_t strings = link->made.section_strings->index;
    *(Elf64_Ehdr *)link->image = (Elf64_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT,
                    link->uses_gnu_extensions ? ELFOSABI_GNU : ELFOSABI_SYSV},
        .e_type = is_relocatable(link)            ? ET_REL
                  : is_position_independent(link) ? ET_DYN
                                                  : ET_EXEC,
        .e_machine = EM_X86_64,
        .e_version = EV_CURRENT,
        .e_entry = link->entry_address,
        .e_phoff = link->segments.count ? sizeof(Elf64_Ehdr) : 0,
        .e_shoff = link->section_table_offset,
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_phentsize = link->segments.count ? sizeof(Elf64_Phdr) : 0,
        .e_phnum = link->segments.count,
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = link->section_count < SHN_LORESERVE ? link->section_count : 0,
        .e_shstrndx = strings < SHN_LORESERVE ? strings : SHN_XINDEX};
    write_program_headers(link);
    write_section_headers(link);
}
