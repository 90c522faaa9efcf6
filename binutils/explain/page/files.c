// The data behind the view of a file's bytes: the bytes, and the tables that divide them.
#include "binutils/explain/page/page.h"
#include "lib/elf/relocations/relocations.h"

// The bytes after this many are left out of the page.
enum { MOST_FILE_BYTES = 4 << 20 };

static void describe_section(Json *json, const Section *section) {
    const GElf_Shdr *header = &section->header;
    json_open(json, NULL, '{');
    json_string(json, "name", section->name);
    json_number(json, "type", header->sh_type);
    json_number(json, "flags", header->sh_flags);
    json_address(json, "address", header->sh_addr);
    json_number(json, "offset", header->sh_offset);
    json_number(json, "size", header->sh_size);
    json_number(json, "link", header->sh_link);
    json_close(json, '}');
}

static void describe_segments(Json *json, const Object *object) {
    GElf_Phdr *segments;
    size_t count;
    if (!object_read_segments(object, &segments, &count))
        count = 0;
    json_open(json, "segments", '[');
    for (size_t i = 0; i < count; i++) {
        json_open(json, NULL, '{');
        json_number(json, "type", segments[i].p_type);
        json_number(json, "flags", segments[i].p_flags);
        json_address(json, "address", segments[i].p_vaddr);
        json_number(json, "fileSize", segments[i].p_filesz);
        json_number(json, "size", segments[i].p_memsz);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void describe_file(Json *json, const Module *module) {
    const Object *object = &module->object;
    json_open(json, NULL, '{');
    json_string(json, "name", module->name);
    json_flag(json, "isProgram", module->kind == MODULE_PROGRAM);
    json_number(json, "size", object->size);
    json_number(json, "segmentsOffset", object->header.e_phoff);
    json_number(json, "sectionsOffset", object->header.e_shoff);
    json_number(json, "namesSection", object->section_names_index);
    describe_segments(json, object);
    json_open(json, "sections", '[');
    for (size_t i = 0; i < object->section_count; i++)
        describe_section(json, &object->sections[i]);
    json_close(json, ']');
    json_hex(json, "bytes", (Text){object->bytes, MIN(object->size, MOST_FILE_BYTES)});
    json_close(json, '}');
}

void describe_files(Json *json, const Build *build) {
    const Target *target = target_of(build);
    const RelocationTable *table = relocation_table(target->elf_machine);
    json_number(json, "machine", target->elf_machine);
    json_string(json, "machineName", target->name);
    json_number(json, "wordSize", target_pointer_size(target));
    json_open(json, "relocationTypes", '[');
    for (uint32_t type = 0; type < table->count; type++)
        json_string(json, NULL, table->types[type].name);
    json_close(json, ']');
    json_open(json, "files", '[');
    if (build->program)
        describe_file(json, build->program);
    for (size_t i = 0; i < build->units.count; i++)
        if (build->units.items[i].module)
            describe_file(json, build->units.items[i].module);
    json_close(json, ']');
}
