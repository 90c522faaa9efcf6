// The first pass: listing an object's sections and segments in an Image.
#include "binutils/common/edit/passes.h"
#include "lib/elf/section_types.h"

#include <inttypes.h>

enum { MOST_NEW_TABLES = 4 }; // for symbols, their large indexes, their names and those of sections

// A loadable segment is preferred to one that only points into it.
static const GElf_Phdr *find_home(const Image *image, const GElf_Shdr *section) {
    const GElf_Phdr *home = NULL;
    for (size_t i = 0; i < image->old_segment_count; i++) {
        const GElf_Phdr *segment = &image->old_segments[i];
        if ((!home || (home->p_type != PT_LOAD && segment->p_type == PT_LOAD)) &&
            segment_holds(segment, section))
            home = segment;
    }
    return home;
}

static void load_segments(Image *image) {
    if (!object_read_segments(image->object, &image->old_segments, &image->old_segment_count))
        return;
    for (size_t i = 0; i < image->old_segment_count; i++) {
        const GElf_Phdr *segment = &image->old_segments[i];
        if (segment->p_filesz &&
            !range_fits(segment->p_offset, segment->p_filesz, image->object->size))
            image_error(image, "segment %zu runs past the end of the file", i);
    }
}

// Only the headers are converted, which serves for the usual case: a 64-bit kernel that its boot
// loader wants in a 32-bit wrapper.
static void choose_format(Image *image, const Format *format) {
    GElf_Ehdr *header = &image->header;
    bool may_change = machine_of(header->e_machine)->may_change_machine;
    if (format->byte_order != header->e_ident[EI_DATA] ||
        (format->machine && !may_change && format->machine != header->e_machine))
        image_error(image, "cannot convert %s to %s", format_of(image->object)->name, format->name);
    header->e_ident[EI_CLASS] = format->elf_class;
    if (format->machine)
        header->e_machine = format->machine;
}

// Other processors' own types, such as Arm's attributes and unwind index, are plain data.
static void check_type(Image *image, const Section *section) {
    uint32_t type = section->header.sh_type;
    if (image->plan->raw_output || (type >= SHT_LOPROC && type <= SHT_HIPROC &&
                                    !object_machine(image->object)->has_own_types_checked))
        return;
    const char *fault = section_type_fault(type, section->header.sh_flags);
    if (fault)
        image_error(image, "the section %s %s", section->name, fault);
}

// A signature or an archive may have been appended to the file. No header says what it is.
static void warn_of_appendix(const Image *image) {
    const Object *object = image->object;
    const GElf_Ehdr *header = &object->header;
    uint64_t end = MAX(header->e_shoff + object->section_count * header->e_shentsize,
                       header->e_phoff + image->old_segment_count * header->e_phentsize);
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].header.sh_type != SHT_NOBITS)
            end =
                MAX(end, object->sections[i].header.sh_offset + object->sections[i].header.sh_size);
    for (size_t i = 0; i < image->old_segment_count; i++)
        if (image->old_segments[i].p_filesz)
            end = MAX(end, image->old_segments[i].p_offset + image->old_segments[i].p_filesz);
    uint64_t at = end;
    while (at < object->size && !object->bytes[at])
        at++;
    if (at < object->size)
        report_warning("%s: the last %" PRIu64 " bytes belong to no section, and are not copied",
                       object->name, object->size - end);
}

void load_image(Image *image) {
    const Object *object = image->object;
    image->header = object->header;
    if (object->header.e_type == ET_CORE && !image->plan->raw_output)
        image_error(image, "it is a core file, which has no symbols and cannot be edited");
    if (object->header.e_machine == EM_MIPS && object->is_64_bit && !object->is_big_endian)
        image_error(image, "the relocations of little-endian MIPS64 are not supported");
    if (image->plan->format)
        choose_format(image, image->plan->format);
    image->is_64_bit = image->header.e_ident[EI_CLASS] == ELFCLASS64;
    unsigned earlier_errors = diag_failure_count();
    load_segments(image);
    if (diag_failure_count() != earlier_errors)
        return;
    VECTOR_PUSH(image->symbols, (ImageSymbol){.name = ""});
    VECTOR_RESERVE(image->sections, object->section_count + MOST_NEW_TABLES);
    VECTOR_PUSH(image->sections, (ImageSection){.name = "", .is_removed = true});
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *original = &object->sections[i];
        check_type(image, original);
        ImageSection section = {.name = original->name,
                                .header = original->header,
                                .contents = section_bytes(object, original),
                                .original = original,
                                .home = find_home(image, &original->header)};
        section.load_address = old_load_address(image, &section);
        VECTOR_PUSH(image->sections, section);
    }
    if (!image->plan->raw_input && !image->plan->raw_output)
        warn_of_appendix(image);
}
