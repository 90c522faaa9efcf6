// The report -l: the program headers, which tell the kernel what to load, and the sections in each.
#include "binutils/readelf/columns.h"
#include "binutils/readelf/reports.h"
#include "lib/elf/extensions.h"

enum { TYPE_WIDTH = 14 };

static const Named types[] = {
    {PT_NULL, "NULL"},
    {PT_LOAD, "LOAD"},
    {PT_DYNAMIC, "DYNAMIC"},
    {PT_INTERP, "INTERP"},
    {PT_NOTE, "NOTE"},
    {PT_SHLIB, "SHLIB"},
    {PT_PHDR, "PHDR"},
    {PT_TLS, "TLS"},
    {PT_GNU_EH_FRAME, "GNU_EH_FRAME"},
    {PT_GNU_STACK, "GNU_STACK"},
    {PT_GNU_RELRO, "GNU_RELRO"},
    {PT_GNU_PROPERTY, "GNU_PROPERTY"},
    {SEGMENT_GNU_SFRAME, "GNU_SFRAME"},
};

static const MachineNamed processor_types[] = {
    {EM_ARM, {PT_ARM_EXIDX, "EXIDX"}},
    {EM_RISCV, {PT_LOPROC + 3, "RISCV_ATTRIBUTES"}},
    {EM_MIPS, {PT_MIPS_REGINFO, "REGINFO"}},
    {EM_MIPS, {PT_MIPS_ABIFLAGS, "ABIFLAGS"}},
};

static char *type_name(unsigned machine, uint32_t type) {
    const char *name = NAME_IN(types, type);
    if (!name)
        name = MACHINE_NAME_IN(processor_types, machine, type);
    if (name)
        return format_string("%s", name);
    if (type >= PT_LOPROC && type <= PT_HIPROC)
        return format_string("LOPROC+%#x", type - PT_LOPROC);
    if (type >= PT_LOOS && type <= PT_HIOS)
        return format_string("LOOS+%#x", type - PT_LOOS);
    return format_string("<unknown>: %x", type);
}

static void put_cell(Buffer *out, uint64_t value, int digits) {
    put_string(out, " 0x");
    put_hex(out, value, digits);
}

static void print_segment(const Subject *subject, const GElf_Phdr *segment) {
    Buffer *out = subject->out;
    bool is_64_bit = subject->object->is_64_bit, is_tall = is_64_bit && !subject->settings->wide;
    int size_digits = is_tall ? 16 : is_64_bit ? 6 : 5;
    char *type = type_name(subject->object->header.e_machine, segment->p_type);
    put_format(out, "  %-*.*s", TYPE_WIDTH, TYPE_WIDTH, type);
    free(type);
    put_cell(out, segment->p_offset, is_tall ? 16 : 6);
    put_cell(out, segment->p_vaddr, subject->address_digits);
    put_cell(out, segment->p_paddr, subject->address_digits);
    put_string(out, is_tall ? "\n                " : "");
    put_cell(out, segment->p_filesz, size_digits);
    put_cell(out, segment->p_memsz, size_digits);
    put_format(out, is_tall ? "  %c%c%c    0x%" PRIx64 "\n" : " %c%c%c %#" PRIx64 "\n",
               segment->p_flags & PF_R ? 'R' : ' ', segment->p_flags & PF_W ? 'W' : ' ',
               segment->p_flags & PF_X ? 'E' : ' ', segment->p_align);
    Text path = segment->p_type == PT_INTERP ? segment_bytes(subject, segment) : text_of("");
    if (path.length) {
        put_string(out, "      [Requesting program interpreter: ");
        put_name_text(out, (Text){path.bytes, strnlen(path.bytes, path.length)});
        put_string(out, "]\n");
    }
}

// An empty section at the very end is not inside, nor one at the start of a table.
static bool lies_within(uint64_t skip, uint64_t size, uint64_t total, bool is_table) {
    return range_fits(skip, size, total) &&
           (!total || (skip < total && (size || skip || !is_table)));
}

static bool may_hold_kind(uint32_t type, const GElf_Shdr *section) {
    // Thread-local zeros take no room in the image; only in each thread's copy.
    bool is_in_image = section->sh_type != SHT_NOBITS && (type == PT_LOAD || type == PT_GNU_RELRO);
    if (section->sh_flags & SHF_TLS && type != PT_TLS && !is_in_image)
        return false;
    if (!(section->sh_flags & SHF_TLS) && (type == PT_TLS || type == PT_PHDR))
        return false;
    bool is_only_memory = type == PT_LOAD || type == PT_DYNAMIC || type == PT_GNU_EH_FRAME ||
                          type == PT_GNU_STACK || type == PT_GNU_RELRO;
    return section->sh_flags & SHF_ALLOC || !is_only_memory;
}

static bool holds(const GElf_Phdr *segment, const GElf_Shdr *section) {
    bool is_loaded = section->sh_flags & SHF_ALLOC, is_in_file = section->sh_type != SHT_NOBITS;
    bool is_table = segment->p_type == PT_DYNAMIC || segment->p_type == PT_NOTE;
    if (!may_hold_kind(segment->p_type, section))
        return false;
    return (!is_in_file || lies_within(section->sh_offset - segment->p_offset, section->sh_size,
                                       segment->p_filesz, is_table && segment->p_memsz)) &&
           (!is_loaded || lies_within(section->sh_addr - segment->p_vaddr, section->sh_size,
                                      segment->p_memsz, is_table));
}

static void print_mapping(const Subject *subject) {
    const Object *object = subject->object;
    put_string(subject->out, "\n Section to Segment mapping:\n  Segment Sections...\n");
    for (size_t i = 0; i < subject->segment_count; i++) {
        put_format(subject->out, "   %02zu     ", i);
        for (size_t j = 1; j < object->section_count; j++) {
            if (holds(&subject->segments[i], &object->sections[j].header)) {
                put_section_name(subject->out, object->sections[j].name);
                put_char(subject->out, ' ');
            }
        }
        put_char(subject->out, '\n');
    }
}

static const char *column_titles(const Subject *subject) {
    if (!subject->object->is_64_bit)
        return "  Type           Offset   VirtAddr   PhysAddr   FileSiz MemSiz  Flg Align\n";
    if (subject->settings->wide)
        return "  Type           Offset   VirtAddr           PhysAddr           FileSiz  MemSiz   Flg"
               " Align\n";
    return "  Type           Offset             VirtAddr           PhysAddr\n"
           "                 FileSiz            MemSiz              Flags  Align\n";
}

void print_segments(const Subject *subject) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    bool is_one = subject->segment_count == 1;
    if (!subject->segment_count) {
        put_string(out,
                   object->header.e_phnum ? "" : "\nThere are no program headers in this file.\n");
        return;
    }
    if (!subject->settings->file_header) {
        put_string(out, "\nElf file type is ");
        put_file_type(subject);
        put_format(out,
                   "\nEntry point 0x%" PRIx64
                   "\nThere %s %zu program header%s, starting at offset %" PRIu64 "\n",
                   object->header.e_entry, is_one ? "is" : "are", subject->segment_count,
                   is_one ? "" : "s", object->header.e_phoff);
    }
    put_string(out, "\nProgram Headers:\n");
    put_string(out, column_titles(subject));
    for (size_t i = 0; i < subject->segment_count; i++)
        print_segment(subject, &subject->segments[i]);
    if (object->section_count && object->section_names_index)
        print_mapping(subject);
}
