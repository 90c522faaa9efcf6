// The report -g: the groups of sections that a linker keeps or drops together.
#include "binutils/readelf/columns.h"
#include "binutils/readelf/reports.h"

// A group is a word of flags and then the index of each member. A symbol's name identifies it.
static void print_group(Subject *subject, const Section *group) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    const SymbolTable *symbols =
        subject_symbols(subject, object_section(object, group->header.sh_link));
    Text words = section_bytes(object, group);
    size_t count = words.length / sizeof(Elf32_Word);
    if (!count || group->header.sh_info >= symbols->count) {
        object_error(object, "the group in section %td is damaged", group - object->sections);
        return;
    }
    bool is_comdat = object_load(object, words.bytes, sizeof(Elf32_Word)) & GRP_COMDAT;
    put_format(out, "\n%sgroup section [%5td] `", is_comdat ? "COMDAT " : "",
               group - object->sections);
    put_section_name(out, group->name);
    put_string(out, "' [");
    put_name(out, symbol_name(symbols, group->header.sh_info));
    put_format(out, "] contains %zu sections:\n   [Index]    Name\n", count - 1);
    for (size_t i = 1; i < count; i++) {
        size_t index =
            object_load(object, words.bytes + i * sizeof(Elf32_Word), sizeof(Elf32_Word));
        if (index >= object->section_count) {
            object_error(object, "the group in section %td has a member that does not exist",
                         group - object->sections);
            return;
        }
        put_format(out, "   [%5zu]   ", index);
        put_section_name(out, object->sections[index].name);
        put_char(out, '\n');
    }
}

void print_groups(Subject *subject) {
    const Object *object = subject->object;
    if (!object_section_of_type(object, SHT_GROUP))
        put_string(subject->out, "\nThere are no section groups in this file.\n");
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].header.sh_type == SHT_GROUP)
            print_group(subject, &object->sections[i]);
}
