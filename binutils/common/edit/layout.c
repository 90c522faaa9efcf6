// Deciding where everything goes in the output.
//
// The loader sees only segments, and the code in them depends on the distances between their
// sections. So nothing moves within a segment: one that has lost sections is trimmed at its ends,
// and overlapping segments are copied as one Block. A block slides towards the start of the file
// by whole pages when there is room. The sections that belong to no segment follow the blocks.
#include "binutils/common/edit/passes.h"

// A section's offset in the file need not honour a larger alignment: only its address must.
enum { LARGEST_FILE_ALIGNMENT = 64 << 10 };

static uint64_t usable_alignment(uint64_t alignment) {
    return is_power_of_two(alignment) ? alignment : 1;
}

static uint64_t segment_table_size(const Image *image, size_t count) {
    return count * RECORD_SIZE(image, Phdr);
}

static bool holds_segment_table(const Image *image, uint64_t offset, uint64_t size) {
    return image->header.e_phoff - offset < size;
}

// What is left of a segment's sections, as distances from its start.
typedef struct Remains {
    uint64_t start, file_end, memory_end;
    uint64_t old_start, old_memory_end;
    bool has_lost_bytes, has_sections;
} Remains;

static Remains find_remains(const Image *image, const GElf_Phdr *segment) {
    Remains remains = {.start = UINT64_MAX, .old_start = UINT64_MAX};
    for (size_t i = 1; i < image->object->section_count; i++) {
        const ImageSection *section = &image->sections.items[i];
        const GElf_Shdr *old = &section->original->header;
        bool is_thread_bss = old->sh_type == SHT_NOBITS && old->sh_flags & SHF_TLS;
        if (!section->home || !old->sh_size || !segment_holds(segment, old) ||
            (is_thread_bss && segment->p_type != PT_TLS))
            continue;
        uint64_t start = old->sh_type == SHT_NOBITS ? old->sh_addr - segment->p_vaddr
                                                    : old->sh_offset - segment->p_offset;
        remains.old_start = MIN(remains.old_start, start);
        remains.old_memory_end = MAX(remains.old_memory_end, start + old->sh_size);
        size_t old_length = section_bytes(image->object, section->original).length;
        remains.has_lost_bytes |= section->is_removed || section->contents.length < old_length;
        if (section->is_removed)
            continue;
        remains.has_sections = true;
        remains.start = MIN(remains.start, start);
        remains.memory_end = MAX(remains.memory_end, start + section->header.sh_size);
        if (section->contents.length)
            remains.file_end = MAX(remains.file_end, start + section->contents.length);
    }
    return remains;
}

// Returns false if nothing is left of the segment.
static bool trim_segment(const Image *image, GElf_Phdr *segment) {
    Remains remains = find_remains(image, segment);
    if (!remains.has_lost_bytes)
        return true;
    if (segment->p_type == PT_LOAD &&
        holds_segment_table(image, segment->p_offset, segment->p_filesz)) {
        uint64_t end = image->header.e_phoff - segment->p_offset +
                       segment_table_size(image, image->old_segment_count);
        remains.start = 0;
        remains.file_end = MAX(remains.file_end, end);
        remains.memory_end = MAX(remains.memory_end, end);
    } else if (!remains.has_sections) {
        return false;
    }
    if (remains.memory_end < remains.old_memory_end)
        segment->p_memsz = MIN(segment->p_memsz, remains.memory_end);
    segment->p_filesz = MIN(segment->p_filesz, remains.file_end);
    uint64_t cut = remains.start > remains.old_start ? remains.start : 0;
    segment->p_offset += cut;
    segment->p_vaddr += cut;
    segment->p_paddr += cut;
    segment->p_filesz -= MIN(cut, segment->p_filesz);
    segment->p_memsz -= MIN(cut, segment->p_memsz);
    return true;
}

// How far a segment's sections were moved. They must all agree.
typedef struct Shift {
    uint64_t address, load_address;
    bool is_known;
} Shift;

static void check_pinned_section(const Image *image, const ImageSection *section, Shift *shifts) {
    const GElf_Phdr *home = section->home;
    Shift own = {section->header.sh_addr - section->original->header.sh_addr,
                 section->load_address - old_load_address(image, section), true};
    Shift *shift = &shifts[home - image->old_segments];
    if (!shift->is_known)
        *shift = own;
    if (own.address != shift->address || own.load_address != shift->load_address)
        image_error(image, "cannot move %s apart from the rest of its segment; link it again",
                    section->name);
    else if (home->p_type == PT_LOAD && own.address % usable_alignment(home->p_align))
        image_error(image, "%s can move only by a multiple of its segment's alignment",
                    section->name);
    if (section->contents.length > section_bytes(image->object, section->original).length)
        image_error(image, "%s cannot grow, since it is in a segment; link it again",
                    section->name);
}

// A segment such as PT_DYNAMIC moves with the loadable one that it points into.
static Shift shift_of(const Image *image, const GElf_Phdr *segment, const Shift *shifts) {
    for (size_t i = 0;
         segment->p_type != PT_LOAD && segment->p_memsz && i < image->old_segment_count; i++) {
        const GElf_Phdr *outer = &image->old_segments[i];
        if (outer->p_type == PT_LOAD && segment->p_vaddr - outer->p_vaddr < outer->p_memsz)
            return shifts[i];
    }
    return shifts[segment - image->old_segments];
}

static void choose_segments(Image *image) {
    Shift *shifts = ARENA_ARRAY(&image->arena, Shift, image->old_segment_count);
    unsigned earlier_errors = diag_failure_count();
    for (size_t i = 1; i < image->sections.count && diag_failure_count() == earlier_errors; i++)
        if (live_section(image, i) && live_section(image, i)->home)
            check_pinned_section(image, live_section(image, i), shifts);
    for (size_t i = 0; i < image->old_segment_count; i++) {
        GElf_Phdr segment = image->old_segments[i];
        if (!trim_segment(image, &segment))
            continue;
        Shift shift = shift_of(image, &image->old_segments[i], shifts);
        segment.p_vaddr += shift.address;
        segment.p_paddr += shift.load_address;
        VECTOR_PUSH(image->segments, segment);
    }
    for (size_t i = 0; i < image->segments.count; i++) {
        GElf_Phdr *segment = &image->segments.items[i];
        if (segment->p_type == PT_PHDR)
            segment->p_filesz = segment->p_memsz = segment_table_size(image, image->segments.count);
    }
}

static int compare_blocks(const void *left, const void *right) {
    const Block *a = left, *b = right;
    return (a->old_offset > b->old_offset) - (a->old_offset < b->old_offset);
}

static void add_block(Image *image, uint64_t offset, uint64_t size, uint64_t alignment) {
    if (size && !range_fits(offset, size, image->object->size))
        image_error(image, "the program headers are damaged");
    else if (size)
        VECTOR_PUSH(image->blocks, (Block){offset, offset, size, usable_alignment(alignment)});
}

static void find_blocks(Image *image) {
    add_block(image, 0, RECORD_SIZE(image, Ehdr), 1);
    add_block(image, image->header.e_phoff, segment_table_size(image, image->segments.count), 1);
    for (size_t i = 0; i < image->segments.count; i++) {
        const GElf_Phdr *segment = &image->segments.items[i];
        add_block(image, segment->p_offset, segment->p_filesz, segment->p_align);
    }
    VECTOR_SORT(image->blocks, compare_blocks);
    Block *last = image->blocks.items;
    for (size_t i = 1; i < image->blocks.count; i++) {
        Block next = image->blocks.items[i];
        if (next.old_offset > last->old_offset + last->size) {
            *++last = next;
            continue;
        }
        last->size = MAX(last->size, next.old_offset + next.size - last->old_offset);
        last->alignment = MAX(last->alignment, next.alignment);
    }
    image->blocks.count = last + 1 - image->blocks.items;
}

// Returns where the last block ends. The program headers stay where they are, because some loaders
// work out their address from their offset.
static uint64_t place_blocks(Image *image) {
    uint64_t end = 0;
    for (size_t i = 0; i < image->blocks.count; i++) {
        Block *block = &image->blocks.items[i];
        if (!holds_segment_table(image, block->old_offset, block->size))
            block->offset = end + (block->old_offset - end) % block->alignment;
        end = block->offset + block->size;
    }
    return end;
}

// What has no bytes in the file may be in no block. Its offset need only suit its address.
static uint64_t new_offset(const Image *image, uint64_t old_offset, uint64_t alignment) {
    const Block *block = block_holding(image, old_offset);
    uint64_t offset = block ? old_offset - block->old_offset + block->offset : old_offset;
    alignment = usable_alignment(alignment);
    return block && (offset - old_offset) % alignment == 0 ? offset : old_offset % alignment;
}

static uint64_t place_sections(Image *image, uint64_t end) {
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section)
            continue;
        GElf_Shdr *header = &section->header;
        if (section->home) {
            bool is_placeless =
                !section->contents.length && !block_holding(image, header->sh_offset);
            header->sh_offset =
                new_offset(image, is_placeless ? section->home->p_offset : header->sh_offset,
                           section->home->p_align);
            continue;
        }
        header->sh_offset =
            align_up(end, MIN(usable_alignment(header->sh_addralign), LARGEST_FILE_ALIGNMENT));
        end = header->sh_offset + section->contents.length;
    }
    return end;
}

void lay_out(Image *image) {
    if (image->is_64_bit && !image->object->is_64_bit && image->old_segment_count) {
        image_error(image, "a linked 32-bit file has no room for 64-bit headers");
        return;
    }
    if (image->old_segment_count)
        choose_segments(image);
    if (image->segments.count)
        find_blocks(image);
    uint64_t end = image->blocks.count ? place_blocks(image) : RECORD_SIZE(image, Ehdr);
    for (size_t i = 0; i < image->segments.count; i++) {
        GElf_Phdr *segment = &image->segments.items[i];
        segment->p_offset = new_offset(image, segment->p_offset, segment->p_align);
    }
    image->header.e_shoff = align_up(place_sections(image, end), word_size(image));
}
