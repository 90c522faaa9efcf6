// The report -h: the ELF header.
#include "binutils/readelf/columns.h"
#include "binutils/readelf/machines.h"
#include "binutils/readelf/reports.h"

enum { TITLE_WIDTH = 35 };

static const Named systems[] = {
    {ELFOSABI_SYSV, "UNIX - System V"},   {ELFOSABI_HPUX, "UNIX - HP-UX"},
    {ELFOSABI_NETBSD, "UNIX - NetBSD"},   {ELFOSABI_GNU, "UNIX - GNU"},
    {ELFOSABI_SOLARIS, "UNIX - Solaris"}, {ELFOSABI_AIX, "UNIX - AIX"},
    {ELFOSABI_IRIX, "UNIX - IRIX"},       {ELFOSABI_FREEBSD, "UNIX - FreeBSD"},
    {ELFOSABI_TRU64, "UNIX - TRU64"},     {ELFOSABI_MODESTO, "Novell - Modesto"},
    {ELFOSABI_OPENBSD, "UNIX - OpenBSD"},
};

static const Named file_types[] = {
    {ET_NONE, "NONE (None)"},
    {ET_REL, "REL (Relocatable file)"},
    {ET_EXEC, "EXEC (Executable file)"},
    {ET_DYN, "DYN (Shared object file)"},
    {ET_CORE, "CORE (Core file)"},
};

void put_file_type(const Subject *subject) {
    unsigned type = subject->object->header.e_type;
    if (type == ET_DYN && dynamic_value(subject, DT_FLAGS_1) & DF_1_PIE)
        put_string(subject->out, "DYN (Position-Independent Executable file)");
    else if (NAME_IN(file_types, type))
        put_string(subject->out, NAME_IN(file_types, type));
    else if (type >= ET_LOOS)
        put_format(subject->out, "%s Specific: (%x)", type >= ET_LOPROC ? "Processor" : "OS", type);
    else
        put_format(subject->out, "<unknown>: %x", type);
}

static PRINTF_LIKE(3) void start_field(Buffer *out, const char *title, const char *format, ...) {
    put_string(out, "\n  ");
    put_left(out, title, TITLE_WIDTH);
    va_list arguments;
    va_start(arguments, format);
    put_format_list(out, format, arguments);
    va_end(arguments);
}

static void print_identification(Buffer *out, const Object *object) {
    const unsigned char *bytes = object->header.e_ident;
    put_string(out, "ELF Header:\n  Magic:   ");
    for (int i = 0; i < EI_NIDENT; i++)
        put_format(out, "%02x ", bytes[i]);
    start_field(out, "Class:", "ELF%d", object->is_64_bit ? 64 : 32);
    start_field(out, "Data:", "2's complement, %s endian",
                object->is_big_endian ? "big" : "little");
    start_field(out, "Version:", "%d (current)", bytes[EI_VERSION]);
    if (NAME_IN(systems, bytes[EI_OSABI]))
        start_field(out, "OS/ABI:", "%s", NAME_IN(systems, bytes[EI_OSABI]));
    else
        start_field(out, "OS/ABI:", "<unknown: %x>", bytes[EI_OSABI]);
    start_field(out, "ABI Version:", "%d", bytes[EI_ABIVERSION]);
}

// A number too great for its 16 bits is kept in the first section header, and shown in brackets.
void print_file_header(const Subject *subject) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    const GElf_Ehdr *header = &object->header;
    print_identification(out, object);
    start_field(out, "Type:", "%s", "");
    put_file_type(subject);
    start_field(out, "Machine:", "%s", "");
    put_machine_name(out, header->e_machine);
    start_field(out, "Version:", "0x%x", header->e_version);
    start_field(out, "Entry point address:", "0x%" PRIx64, header->e_entry);
    start_field(out, "Start of program headers:", "%" PRId64 " (bytes into file)", header->e_phoff);
    start_field(out, "Start of section headers:", "%" PRId64 " (bytes into file)", header->e_shoff);
    start_field(out, "Flags:", "0x%x", header->e_flags);
    put_machine_flags(out, header->e_machine, header->e_flags);
    start_field(out, "Size of this header:", "%u (bytes)", header->e_ehsize);
    start_field(out, "Size of program headers:", "%u (bytes)", header->e_phentsize);
    start_field(out, "Number of program headers:", "%u", header->e_phnum);
    if (header->e_phnum == PN_XNUM && object->section_count)
        put_format(out, " (%zu)", subject->segment_count);
    start_field(out, "Size of section headers:", "%u (bytes)", header->e_shentsize);
    start_field(out, "Number of section headers:", "%u", header->e_shnum);
    if (!header->e_shnum && object->section_count)
        put_format(out, " (%zu)", object->section_count);
    start_field(out, "Section header string table index:", "%u", header->e_shstrndx);
    if (header->e_shstrndx == SHN_XINDEX && object->section_count)
        put_format(out, " (%zu)", object->section_names_index);
    put_char(out, '\n');
}
