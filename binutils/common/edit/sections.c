// Which sections stay, and what becomes of their names, flags, addresses and contents.
#include "binutils/common/edit/passes.h"

#include "lib/base/file.h"

#include <fnmatch.h>
#include <libdeflate.h>

#define DEBUG_LINK ".gnu_debuglink"

static bool is_named_in(const NameSet *set, const char *name) {
    return name_set_has(set, name, true);
}

static bool is_unwanted(const Plan *plan, const Section *section) {
    if (is_named_in(&plan->kept_sections, section->name))
        return false;
    if (is_named_in(&plan->removed_sections, section->name) ||
        (!name_set_is_empty(&plan->only_sections) &&
         !is_named_in(&plan->only_sections, section->name)))
        return true;
    if (plan->stripping == STRIP_DWO || plan->stripping == STRIP_ALL_BUT_DWO)
        return ends_with(section->name, ".dwo") == (plan->stripping == STRIP_DWO);
    bool strips_debugging = plan->stripping == STRIP_DEBUGGING || plan->stripping == STRIP_ALL ||
                            plan->stripping == STRIP_UNNEEDED || plan->discarding == DISCARD_LOCALS;
    return strips_debugging && section_is_debugging(section);
}

static bool relocations_are_unwanted(const Image *image, const ImageSection *section) {
    const ImageSection *target = live_section(image, section->header.sh_info);
    return !target || image->plan->stripping == STRIP_ALL_BUT_DWO ||
           is_named_in(&image->plan->removed_sections, section->name) ||
           is_named_in(&image->plan->unrelocated_sections, target->name);
}

// The symbol and string tables count as removed, since tables.c makes new ones.
void choose_sections(Image *image) {
    for (size_t i = 1; i < image->object->section_count; i++) {
        ImageSection *section = &image->sections.items[i];
        if (!is_relocations(image, section))
            section->is_removed = section_is_bookkeeping(image->object, section->original) ||
                                  is_unwanted(image->plan, section->original);
    }
    for (size_t i = 1; i < image->object->section_count; i++) {
        ImageSection *section = &image->sections.items[i];
        if (is_relocations(image, section))
            section->is_removed = relocations_are_unwanted(image, section);
    }
}

static void add_named_sections(Image *image) {
    for (size_t i = 0; i < image->plan->added.count; i++) {
        const SectionFile *file = &image->plan->added.items[i];
        bool is_note =
            starts_with(file->section, ".note") && !string_equal(file->section, ".note.GNU-stack");
        if (live_section_named(image, file->section))
            image_error(image, "it already has a section %s; --update-section replaces one",
                        file->section);
        else
            add_section(image, file->section, is_note ? SHT_NOTE : SHT_PROGBITS, file->contents);
    }
}

static void update_sections(Image *image) {
    for (size_t i = 0; i < image->plan->updated.count; i++) {
        const SectionFile *file = &image->plan->updated.items[i];
        ImageSection *section = live_section_named(image, file->section);
        if (!section || section->header.sh_type == SHT_NOBITS || is_relocations(image, section)) {
            image_error(image, "there is no section %s with contents to update", file->section);
            continue;
        }
        section->header.sh_flags &= ~(uint64_t)SHF_COMPRESSED;
        set_contents(section, file->contents);
    }
}

// The section names the file, and has a checksum by which a debugger knows that it is the right
// one.
static void add_debug_link(Image *image, const SectionFile *file) {
    if (live_section_named(image, DEBUG_LINK)) {
        report_warning("%s: it keeps the " DEBUG_LINK " it has; add -R " DEBUG_LINK
                       " to replace it",
                       image->object->name);
        return;
    }
    Buffer link = {0};
    put_string(&link, path_base_name(file->path));
    put_repeated(&link, '\0', 4 - link.length % 4);
    put_number(image, &link, libdeflate_crc32(0, file->contents.bytes, file->contents.length), 4);
    add_section(image, DEBUG_LINK, SHT_PROGBITS, image_keep(image, &link))->header.sh_addralign = 4;
}

static void set_flags(ImageSection *section, SectionFlags flags) {
    const uint64_t structural = SHF_GROUP | SHF_LINK_ORDER | SHF_INFO_LINK | SHF_COMPRESSED;
    GElf_Shdr *header = &section->header;
    header->sh_flags = (header->sh_flags & structural) | flags.flags;
    if (flags.has_contents && header->sh_type == SHT_NOBITS) {
        header->sh_type = SHT_PROGBITS;
        section->contents = (Text){NULL, header->sh_size};
    }
}

// A change to one section's address takes the place of --change-addresses.
static void apply_changes(const Image *image, ImageSection *section) {
    const Plan *plan = image->plan;
    const char *name = section->name;
    GElf_Shdr *header = &section->header;
    uint64_t address = header->sh_addr, load_address = section->load_address;
    header->sh_addr += plan->address_shift;
    section->load_address += plan->address_shift;
    for (size_t i = 0; i < plan->changes.count; i++) {
        const SectionChange *change = &plan->changes.items[i];
        if (change->kind == CHANGE_NAME ? !string_equal(change->pattern, name)
                                        : fnmatch(change->pattern, name, 0) != 0)
            continue;
        switch (change->kind) {
        case CHANGE_NAME: section->name = change->name; break;
        case CHANGE_FLAGS: set_flags(section, change->flags); break;
        case CHANGE_ALIGNMENT: header->sh_addralign = change->value; break;
        case CHANGE_ADDRESS:
            header->sh_addr = (change->is_relative ? address : 0) + change->value;
            break;
        case CHANGE_LOAD_ADDRESS:
            section->load_address = (change->is_relative ? load_address : 0) + change->value;
            break;
        }
    }
}

static void add_prefix(Image *image, ImageSection *section) {
    const char *prefix = image->plan->section_prefix;
    if (!prefix && section->header.sh_flags & SHF_ALLOC)
        prefix = image->plan->loaded_section_prefix;
    if (prefix)
        section->name = image_join(image, prefix, section->name);
}

// A debugger needs to know where the code and data are, but reads their bytes from the program.
static void hollow_out(ImageSection *section) {
    if (section->header.sh_flags & SHF_ALLOC && section->header.sh_type != SHT_NOTE) {
        section->header.sh_type = SHT_NOBITS;
        section->contents = (Text){"", 0};
    }
}

void change_sections(Image *image) {
    add_named_sections(image);
    update_sections(image);
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section || is_relocations(image, section))
            continue;
        apply_changes(image, section);
        add_prefix(image, section);
        if (image->plan->stripping == STRIP_ALL_BUT_DEBUGGING)
            hollow_out(section);
    }
    if (image->plan->debug_link.path)
        add_debug_link(image, &image->plan->debug_link);
}
