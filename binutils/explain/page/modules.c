// The data behind the views of the link: each input's symbols and sections, and the files whose
// bytes can be browsed.
#include "binutils/explain/page/page.h"
#include "lib/elf/names.h"

// The bytes after this many are left out of the page.
enum { MOST_FILE_BYTES = 4 << 20 };

// The C library has thousands of symbols that nobody asked about.
static bool shows_symbols(const Module *module) {
    return module->kind == MODULE_OBJECT || (module->kind == MODULE_MEMBER && !module->is_system);
}

static void describe_symbol(Json *json, const char *key, const Symbol *symbol) {
    const Module *module = symbol->module;
    json_open(json, key, '{');
    json_string(json, "name", symbol->name);
    json_text(json, "letter", (Text){&symbol->letter, 1});
    json_string(json, "module", module->kind == MODULE_PROGRAM ? "the linker" : module->name);
    json_flag(json, "isShared", module->kind == MODULE_LIBRARY);
    json_flag(json, "isGlobal", symbol->is_global);
    json_flag(json, "isDefined", symbol->is_defined);
    if (symbol->section && module->object.header.e_type == ET_REL) {
        json_string(json, "section", symbol->section->name);
        json_number(json, "offset", symbol->value);
    }
    if (symbol->has_address && !symbol->is_thread_local)
        json_address(json, "address", symbol->address);
    if (!key && symbol->definition && symbol->definition != symbol)
        describe_symbol(json, "definition", symbol->definition);
    json_close(json, '}');
}

static void describe_placements(Json *json, const Module *module) {
    json_open(json, "placements", '[');
    for (size_t i = 1; i < module->object.section_count; i++) {
        const Placement *placement = &module->placements[i];
        if (!placement->output || !placement->size)
            continue;
        json_open(json, NULL, '{');
        json_string(json, "name", module->object.sections[i].name);
        json_string(json, "output", placement->output->name);
        json_address(json, "address", placement->address);
        json_number(json, "size", placement->size);
        json_close(json, '}');
    }
    json_close(json, ']');
}

void describe_modules(Json *json, const Build *build) {
    json_open(json, "modules", '[');
    for (size_t i = 0; i < build->modules.count; i++) {
        const Module *module = build->modules.items[i];
        json_open(json, NULL, '{');
        json_string(json, "name", module->name);
        json_string(json, "archive", module->archive);
        json_string(json, "reason", module->reason);
        json_flag(json, "isSystem", module->is_system);
        json_open(json, "symbols", '[');
        for (size_t n = 0; shows_symbols(module) && n < module->symbols.count; n++) {
            const Symbol *symbol = &module->symbols.items[n];
            if (!symbol->is_bookkeeping && !starts_with(symbol->name, ".L"))
                describe_symbol(json, NULL, symbol);
        }
        json_close(json, ']');
        describe_placements(json, module);
        json_close(json, '}');
    }
    json_close(json, ']');
}

// ---- Files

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
    json_open(json, "relocationTypes", '[');
    for (uint32_t type = 0; type < R_X86_64_NUM; type++) {
        const char *name = relocation_type_name(EM_X86_64, type);
        json_string(json, NULL, name ? name : "");
    }
    json_close(json, ']');
    json_open(json, "files", '[');
    if (build->program)
        describe_file(json, build->program);
    for (size_t i = 0; i < build->units.count; i++)
        if (build->units.items[i].module)
            describe_file(json, build->units.items[i].module);
    json_close(json, ']');
}
