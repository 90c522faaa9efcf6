// Makes an image's parts from the sections of an ELF file.
#include "binutils/objdump/image.h"

#include "binutils/objdump/macho.h"
#include "lib/base/output.h"

// Like GNU's objdump, we show compressed sections as they are stored only when -s is given.
static Part *add_section(Image *image, const Section *section) {
    const Object *object = image->object;
    const Part **known = &image->part_of_section[section - object->sections];
    if (*known)
        return &image->parts.items[*known - image->parts.items];
    Part part = part_of_section(object, section);
    part.load_address =
        section_load_address(&section->header, image->segments, image->segment_count);
    if (part.flags & PART_DEBUGGING && !image->settings->contents) {
        Compression compression = section_compression(object, section);
        part.size = compression.size;
        part.alignment = compression.alignment;
    }
    VECTOR_PUSH(image->parts, part);
    *known = &VECTOR_LAST(image->parts);
    return &VECTOR_LAST(image->parts);
}

static void add_section_parts(Image *image) {
    const Object *object = image->object;
    VECTOR_RESERVE(image->parts, object->section_count); // so that parts never move
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        const Section *target = relocation_target(object, section);
        if (target) {
            Part *part = add_section(image, target);
            part->relocations = section;
            part->flags |= PART_RELOC;
        } else if (!section_is_bookkeeping(object, section)) {
            add_section(image, section);
        }
    }
}

bool image_has_relocations(const Image *image) {
    for (size_t i = 0; i < image->parts.count; i++)
        if (image->parts.items[i].relocations)
            return true;
    return false;
}

static void shift_addresses(Image *image) {
    bool has_relocations = image_has_relocations(image);
    for (size_t i = 0; i < image->parts.count; i++) {
        Part *part = &image->parts.items[i];
        if (part->flags & PART_DEBUGGING)
            continue;
        part->address += image->settings->address_shift;
        part->load_address += has_relocations ? image->settings->address_shift : 0;
    }
}

bool image_open(Image *image, Settings *settings, const Input *input, const Object *object) {
    *image =
        (Image){.settings = settings, .out = standard_output(), .input = input, .object = object};
    if (input->macho) {
        image->macho = input->macho;
        image->format = &input->macho->processor->format;
        image->address_digits = 16;
        add_macho_parts(image);
    } else if (!object) {
        image->address_digits = settings->instruction_set->chosen_mode().address_digits;
        VECTOR_PUSH(image->parts,
                    (Part){.name = ".data",
                           .size = input->contents.length,
                           .flags = PART_CONTENTS | PART_ALLOC | PART_LOAD | PART_DATA});
    } else if (object_read_segments(object, &image->segments, &image->segment_count)) {
        image->format = format_of(object);
        image->address_digits = object->is_64_bit ? 16 : 8;
        image->part_of_section = ARENA_ARRAY(&image->arena, const Part *, object->section_count);
        if (object->header.e_type == ET_CORE)
            add_core_parts(&image->parts, object, &image->arena);
        else
            add_section_parts(image);
    } else {
        return false;
    }
    shift_addresses(image);
    return true;
}

void image_close(Image *image) {
    free(image->segments);
    VECTOR_FREE(image->parts);
    VECTOR_FREE(image->symbols);
    VECTOR_FREE(image->dynamic_symbols);
    VECTOR_FREE(image->separate_symbols);
    separate_file_close(&image->separate);
    arena_release(&image->arena);
}

const Part *image_part_named(const Image *image, const char *name) {
    for (size_t i = 0; i < image->parts.count; i++)
        if (string_equal(image->parts.items[i].name, name))
            return &image->parts.items[i];
    return NULL;
}

bool image_is_linked(const Image *image) {
    return image->object &&
           (image->object->header.e_type == ET_EXEC || image->object->header.e_type == ET_DYN);
}

bool image_wants(const Image *image, const Part *part) {
    bool is_wanted = !image->settings->sections.count;
    for (size_t i = 0; i < image->settings->sections.count; i++) {
        WantedSection *wanted = &image->settings->sections.items[i];
        const char *comma = image->macho ? strchr(part->name, ',') : NULL; // __TEXT,__text
        if (string_equal(wanted->name, part->name) ||
            (comma && string_equal(wanted->name, comma + 1)))
            is_wanted = wanted->is_found = true;
    }
    return is_wanted;
}

bool image_wanted_range(const Image *image, const Part *part, uint64_t *start, uint64_t *stop) {
    const Settings *settings = image->settings;
    *start = MAX(settings->start_address, part->address) - part->address;
    *stop = part->size;
    if (settings->stop_address != UINT64_MAX)
        *stop = MIN(MAX(settings->stop_address, part->address) - part->address, part->size);
    return *start < *stop;
}

bool part_load(Contents *contents, const Image *image, const Part *part) {
    if (part->section && part->flags & PART_DEBUGGING && !image->settings->contents) {
        if (!contents_load(contents, image->object, part->section))
            return false;
        return contents->text.length >= part->size ||
               object_error(image->object, "%s is shorter than its header says", part->name);
    }
    Text file = image->input->contents;
    *contents = (Contents){0};
    if (!range_fits(part->file_offset, part->size, file.length))
        return object_error(image->object, "%s runs past the end of the file", part->name);
    contents->text = (Text){file.bytes + part->file_offset, part->size};
    return true;
}
