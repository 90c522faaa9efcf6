#include "binutils/common/object/format.h"

#include "lib/diag/diag.h"

// The general formats come last, and match any machine.
static const Format formats[] = {
    {"elf64-x86-64", "i386:x86-64", EM_X86_64, ELFCLASS64, ELFDATA2LSB},
    {"elf32-x86-64", "i386:x64-32", EM_X86_64, ELFCLASS32, ELFDATA2LSB},
    {"elf32-i386", "i386", EM_386, ELFCLASS32, ELFDATA2LSB},
    {"elf32-iamcu", "iamcu", EM_IAMCU, ELFCLASS32, ELFDATA2LSB},
    {"elf64-little", "UNKNOWN!", EM_NONE, ELFCLASS64, ELFDATA2LSB},
    {"elf64-big", "UNKNOWN!", EM_NONE, ELFCLASS64, ELFDATA2MSB},
    {"elf32-little", "UNKNOWN!", EM_NONE, ELFCLASS32, ELFDATA2LSB},
    {"elf32-big", "UNKNOWN!", EM_NONE, ELFCLASS32, ELFDATA2MSB},
};

const Format *format_of(const Object *object) {
    const GElf_Ehdr *header = &object->header;
    const Format *format = formats;
    while (format->elf_class != header->e_ident[EI_CLASS] ||
           format->byte_order != header->e_ident[EI_DATA] ||
           (format->machine != EM_NONE && format->machine != header->e_machine))
        format++;
    return format;
}

const Format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (string_equal(formats[i].name, name))
            return &formats[i];
    return NULL;
}

const Format *format_named_or_exit(const char *name) {
    const Format *format = format_named(name);
    if (!format)
        fatal("the format '%s' is not supported; try elf64-x86-64 or elf32-i386", name);
    return format;
}
