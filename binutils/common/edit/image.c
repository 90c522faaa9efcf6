// Reading an object into an Image, and the small services that every pass uses.
#include "binutils/common/edit/image.h"

#include "binutils/common/object/parts.h"

bool segment_holds(const GElf_Phdr *segment, const GElf_Shdr *section) {
    bool is_loaded = section->sh_flags & SHF_ALLOC, is_in_file = section->sh_type != SHT_NOBITS;
    // .tbss has an address, but takes up memory only in each thread's copy of the PT_TLS segment.
    bool takes_memory = is_in_file || !(section->sh_flags & SHF_TLS) || segment->p_type == PT_TLS;
    if (is_loaded && !range_fits(section->sh_addr - segment->p_vaddr,
                                 takes_memory ? section->sh_size : 0, segment->p_memsz))
        return false;
    if (!is_loaded && (segment->p_type == PT_LOAD || !is_in_file || !section->sh_size))
        return false;
    if (segment->p_type == PT_TLS && !(section->sh_flags & SHF_TLS))
        return false;
    return !is_in_file ||
           range_fits(section->sh_offset - segment->p_offset, section->sh_size, segment->p_filesz);
}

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

uint64_t old_load_address(const Image *image, const ImageSection *section) {
    return section_load_address(&section->original->header, image->old_segments,
                                image->old_segment_count);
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
    bool is_x86 = header->e_machine == EM_X86_64 || header->e_machine == EM_386;
    if (format->byte_order != header->e_ident[EI_DATA] ||
        (format->machine && !is_x86 && format->machine != header->e_machine))
        image_error(image, "cannot convert %s to %s", format_of(image->object)->name, format->name);
    header->e_ident[EI_CLASS] = format->elf_class;
    if (format->machine)
        header->e_machine = format->machine;
}

void load_image(Image *image) {
    const Object *object = image->object;
    image->header = object->header;
    if (object->header.e_type == ET_CORE && !image->plan->writes_binary)
        image_error(image, "it is a core file, which has no symbols and cannot be edited");
    if (object->header.e_machine == EM_MIPS && object->is_64_bit && !object->is_big_endian)
        image_error(image, "the relocations of little-endian MIPS64 are not supported");
    if (image->plan->format)
        choose_format(image, image->plan->format);
    image->is_64_bit = image->header.e_ident[EI_CLASS] == ELFCLASS64;
    unsigned earlier_errors = diag_error_count;
    load_segments(image);
    if (diag_error_count != earlier_errors)
        return;
    VECTOR_PUSH(image->symbols, (ImageSymbol){.name = ""});
    VECTOR_PUSH(image->sections, (ImageSection){.name = "", .is_removed = true});
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *original = &object->sections[i];
        ImageSection section = {.name = original->name,
                                .header = original->header,
                                .contents = section_bytes(object, original),
                                .original = original,
                                .home = find_home(image, &original->header)};
        section.load_address = old_load_address(image, &section);
        VECTOR_PUSH(image->sections, section);
    }
}

void image_free(Image *image) {
    VECTOR_FREE(image->sections);
    VECTOR_FREE(image->symbols);
    VECTOR_FREE(image->segments);
    VECTOR_FREE(image->blocks);
    VECTOR_FREE(image->spans);
    free(image->old_segments);
    arena_release(&image->arena);
}

ImageSection *add_section(Image *image, const char *name, uint32_t type, Text contents) {
    VECTOR_PUSH(image->sections,
                (ImageSection){.name = name, .header = {.sh_type = type, .sh_addralign = 1}});
    set_contents(&VECTOR_LAST(image->sections), contents);
    return &VECTOR_LAST(image->sections);
}

void set_contents(ImageSection *section, Text contents) {
    section->contents = contents;
    section->header.sh_size = contents.length;
}

ImageSection *live_section(const Image *image, size_t index) {
    bool is_live = index < image->sections.count && !image->sections.items[index].is_removed;
    return is_live ? &image->sections.items[index] : NULL;
}

ImageSection *live_section_named(const Image *image, const char *name) {
    for (size_t i = 1; i < image->sections.count; i++)
        if (live_section(image, i) && string_equal(image->sections.items[i].name, name))
            return live_section(image, i);
    return NULL;
}

bool is_relocations(const Image *image, const ImageSection *section) {
    return section->original && relocation_target(image->object, section->original);
}

const char *image_join(Image *image, const char *first, const char *second) {
    char *joined = arena_allocate(&image->arena, strlen(first) + strlen(second) + 1);
    stpcpy(stpcpy(joined, first), second);
    return joined;
}

Text image_keep(Image *image, Buffer *buffer) {
    Text kept = {arena_copy(&image->arena, buffer_string(buffer), buffer->length), buffer->length};
    buffer_free(buffer);
    return kept;
}

void put_number(const Image *image, Buffer *buffer, uint64_t value, size_t size) {
    if (image->object->is_big_endian)
        value = __builtin_bswap64(value) >> (64 - 8 * size);
    store64(buffer_reserve(buffer, sizeof value), value);
    buffer->length += size;
}

void put_word(const Image *image, Buffer *buffer, uint64_t value) {
    put_number(image, buffer, value, word_size(image));
}
