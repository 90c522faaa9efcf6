// .ctors and .dtors are the older lists of functions to run at start and at exit, which clang's
// -fno-use-init-array and hand-written code still make. Nothing reads them any more, so they join
// .init_array and .fini_array. They were walked in the other direction, so each is turned round.
#include "ld/place/place.h"

#include "ld/report.h"
#include "ld/sections/family.h"

#include <ctype.h>

enum { LAST_PRIORITY = 65535 };

uint64_t run_priority(const InputSection *section) {
    const char *dot = strrchr(section->name, '.');
    if (!dot || !isdigit((unsigned char)dot[1]))
        return NO_PRIORITY;
    uint64_t number = strtoull(dot + 1, NULL, 10);
    return is_old_function_list(section->name) ? LAST_PRIORITY - number : number;
}

static bool is_list_of_words(const InputSection *section) {
    for (uint32_t i = 0; i < section->relocation_count; i++) {
        uint64_t offset = section->relocations[i].offset;
        if (offset % machine.word_size || offset >= section->size)
            return false;
    }
    return section->size % machine.word_size == 0 && !(section->flags & SHF_COMPRESSED);
}

static void reverse_words(InputSection *section) {
    uint64_t last = section->size - machine.word_size;
    char *data = NEW_ARRAY(char, section->size);
    for (uint64_t at = 0; at <= last; at += machine.word_size)
        store_word(data + at, load_word(section->data + last - at));
    Relocation *relocations = NEW_ARRAY(Relocation, section->relocation_count);
    for (uint32_t i = 0; i < section->relocation_count; i++) {
        relocations[i] = section->relocations[section->relocation_count - 1 - i];
        relocations[i].offset = last - relocations[i].offset;
    }
    section->data = data;
    section->relocations = relocations;
}

// A list that names no function is the marker with which old start-up code begins or ends its own.
// A script that keeps the lists apart has code of its own to walk them.
static void convert_list(const Link *link, InputSection *section) {
    bool is_for_start = starts_with(section->name, ".ctors");
    Family family = is_for_start ? FAMILY_INIT_ARRAY : FAMILY_FINI_ARRAY;
    if (!section->is_live || !section->relocation_count)
        return;
    if (section->rule ? section_family(section->rule->output->name) != family
                      : link->script.has_sections)
        return;
    if (!is_list_of_words(section)) {
        refuse(section->file, "has a %s that is not a list of %d-byte addresses", section->name,
               (int)machine.word_size);
        return;
    }
    reverse_words(section);
    section->family = family;
    section->type = is_for_start ? SHT_INIT_ARRAY : SHT_FINI_ARRAY;
}

void convert_old_function_lists(Link *link) {
    for (size_t i = 0; i < link->objects.count && !is_relocatable(link); i++) {
        const InputSections *lists = &link->objects.items[i]->old_function_lists;
        for (size_t j = 0; j < lists->count; j++)
            convert_list(link, lists->items[j]);
    }
}
