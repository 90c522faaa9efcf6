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

uint64_t old_load_address(const Image *image, const ImageSection *section) {
    return section_load_address(&section->original->header, image->old_segments,
                                image->old_segment_count);
}

uint64_t entry_point(const Image *image) {
    const Plan *plan = image->plan;
    return (plan->sets_entry ? plan->entry : image->header.e_entry) + plan->entry_shift;
}

void image_free(Image *image) {
    VECTOR_FREE(image->sections);
    VECTOR_FREE(image->symbols);
    VECTOR_FREE(image->segments);
    VECTOR_FREE(image->blocks);
    VECTOR_FREE(image->spans);
    for (size_t i = 0; i < image->kept.count; i++)
        free(image->kept.items[i]);
    VECTOR_FREE(image->kept);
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

size_t group_member_count(const ImageSection *group) {
    return MAX(group->contents.length / sizeof(Elf32_Word), 1) - 1;
}

ImageSection *live_group_member(const Image *image, const ImageSection *group, size_t number) {
    const char *word = group->contents.bytes + (number + 1) * sizeof(Elf32_Word);
    return live_section(image, object_load(image->object, word, sizeof(Elf32_Word)));
}

bool is_relocations(const Image *image, const ImageSection *section) {
    return section->original && relocation_target(image->object, section->original);
}

const Block *block_holding(const Image *image, uint64_t old_offset) {
    for (size_t i = 0; i < image->blocks.count; i++)
        if (old_offset - image->blocks.items[i].old_offset <= image->blocks.items[i].size)
            return &image->blocks.items[i];
    return NULL;
}

const char *image_join(Image *image, const char *first, const char *second) {
    char *joined = arena_allocate(&image->arena, strlen(first) + strlen(second) + 1);
    stpcpy(stpcpy(joined, first), second);
    return joined;
}

Text image_keep(Image *image, Buffer *buffer) {
    Text kept = {buffer_string(buffer), buffer->length};
    VECTOR_PUSH(image->kept, buffer->bytes);
    *buffer = (Buffer){0};
    return kept;
}
