// Opening the ELF files of a build: objects, members of archives, shared libraries and the program.
#include "binutils/common/files/input.h"
#include "binutils/explain/build/internal.h"
#include "lib/diag/program.h"
#include "lib/elf/identify.h"

Symbol read_symbol(const Module *module, const SymbolTable *table, size_t index) {
    const GElf_Sym *entry = &table->symbols[index];
    int type = GELF_ST_TYPE(entry->st_info), binding = GELF_ST_BIND(entry->st_info);
    return (Symbol){
        .name = symbol_name(table, index),
        .module = module,
        .section = symbol_section(table, index),
        .value = entry->st_value,
        .size = entry->st_size,
        .letter = symbol_letter(table, index),
        .is_defined = entry->st_shndx != SHN_UNDEF,
        .is_global = binding != STB_LOCAL,
        .is_weak = binding == STB_WEAK,
        .is_common = symbol_is_common(table, index),
        .is_thread_local = type == STT_TLS,
        .is_bookkeeping = !index || type == STT_FILE || type == STT_SECTION,
    };
}

Module *module_open(const char *name, Text contents) {
    Module *module = allocate_zeroed(1, sizeof *module);
    Object *object = &module->object;
    SymbolTable table;
    if (!object_open(object, name, contents.bytes, contents.length) ||
        !symbols_load(&table, object, best_symbol_section(object)))
        return NULL;
    module->name = module->path = name;
    module->kind = object->header.e_type == ET_REL ? MODULE_OBJECT : MODULE_LIBRARY;
    for (size_t i = 0; i < table.count; i++)
        VECTOR_PUSH(module->symbols, read_symbol(module, &table, i));
    for (size_t i = object->section_count; i-- > 1;)
        map_put(&module->sections, text_of(object->sections[i].name), &object->sections[i]);
    module->placements = allocate_zeroed(object->section_count + 1, sizeof(Placement));
    return module;
}

static bool is_system_path(const char *path) {
    return starts_with(path, "/usr/lib") || starts_with(path, "/lib") ||
           (starts_with(path, program_prefix()) &&
            starts_with(path + strlen(program_prefix()), "/lib/mini/"));
}

// The linker has already said what is wrong with any file that is not ELF.
static Module *add_module(Build *build, const char *path, Text contents) {
    if (identify_file(path, contents.bytes, contents.length) != FILE_ELF)
        return NULL;
    bool is_system = is_system_path(path);
    Module *module =
        module_open(is_system ? path_base_name(path) : shown_path(build, path), contents);
    if (!module)
        return NULL;
    module->path = path;
    module->is_system = is_system;
    VECTOR_PUSH(build->modules, module);
    map_put(&build->modules_by_name, text_of(path), module);
    return module;
}

static Text contents_of(const char *path) {
    File file;
    if (!file_read_regular(&file, path))
        return text_of("");
    return (Text){file.bytes, file.size};
}

Module *load_input(Build *build, const char *path) {
    Module *module = map_get(&build->modules_by_name, text_of(path));
    return module ? module : add_module(build, path, contents_of(path));
}

// `reasons` has a key such as "libutil.a(scale.o)" for each member that the linker took. The map
// names a member of a thin archive by its own path.
void load_members(Build *build, const char *archive_path, const Map *reasons) {
    Text contents = contents_of(archive_path);
    Archive archive;
    ArchiveMember member;
    if (!is_archive(contents.bytes, contents.length) ||
        archive_open_members(&archive, contents.bytes, contents.length))
        return;
    for (uint64_t at = archive.first_member; at < archive.size; at = member.next_offset) {
        if (archive_member_at(&archive, at, &member))
            return;
        char *name = format_string("%s(%.*s)", archive_path, TEXT_ARGUMENTS(member.name));
        if (archive.is_thin && !map_get(reasons, text_of(name)))
            name = archive_member_path(archive_path, &member);
        const char *reason = map_get(reasons, text_of(name));
        LoadedMember loaded;
        if (!reason || map_get(&build->modules_by_name, text_of(name)) ||
            !member_load(&loaded, archive_path, &member))
            continue;
        Module *module = add_module(build, name, loaded.contents);
        if (module) {
            module->kind = MODULE_MEMBER;
            module->archive = module->is_system ? path_base_name(archive_path) : archive_path;
            module->reason = reason;
        }
    }
}

Module *load_program(const Build *build, const char *path) {
    Module *program = module_open(shown_path(build, path), contents_of(path));
    if (program)
        program->kind = MODULE_PROGRAM;
    return program;
}
