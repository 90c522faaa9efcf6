// Finds each import's definition as the loader will: in the program, then in the libraries that it
// needs, then in those that they need. The first with the name and the version wins. The loader
// itself is never run, so the files are looked for in the places that it would try.
#include "binutils/common/object/dynamic.h"
#include "binutils/explain/build/build.h"
#include "binutils/explain/calls/calls.h"
#include "lib/base/file.h"
#include "lib/elf/identify.h"

typedef struct Loader {
    const Build *build;
    VECTOR(const Module *) loaded;
    Map names; // of the libraries that have been looked for
} Loader;

static Strings strings_tagged(const Module *module, int64_t tag) {
    const Object *object = &module->object;
    const Section *section = object_section_of_type(object, SHT_DYNAMIC);
    Strings strings = {0};
    if (!section)
        return strings;
    Text table = object_string_table(object, section->header.sh_link);
    DynamicEntries entries = dynamic_entries(object, section_bytes(object, section));
    for (const GElf_Dyn *entry = entries.items; entry < VECTOR_END(entries); entry++)
        if (entry->d_tag == tag && string_at(table, entry->d_un.d_val))
            VECTOR_PUSH(strings, string_at(table, entry->d_un.d_val));
    return strings;
}

// `list` has colons between its folders.
static void add_folders(Strings *folders, const char *list, const Module *user) {
    static const char *const origins[] = {"$ORIGIN", "${ORIGIN}"};
    for (const char *at = list; at && *at; at += *at == ':') {
        const char *folder = text_to_string((Text){at, strcspn(at, ":")});
        at += strlen(folder);
        for (size_t i = 0; i < COUNT_OF(origins); i++)
            if (starts_with(folder, origins[i]))
                folder =
                    format_string("%s.%s", path_folder(user->path), folder + strlen(origins[i]));
        VECTOR_PUSH(*folders, folder);
    }
}

static Strings folders_for(const Loader *loader, const Module *user) {
    Strings folders = {0};
    Strings old = strings_tagged(user, DT_RPATH), new = strings_tagged(user, DT_RUNPATH);
    add_folders(&folders, old.count && !new.count ? old.items[0] : NULL, user);
    add_folders(&folders, getenv("LD_LIBRARY_PATH"), user);
    add_folders(&folders, new.count ? new.items[0] : NULL, user);
    for (const char *const *folder = target_of(loader->build)->library_folders; *folder; folder++)
        VECTOR_PUSH(folders, *folder);
    return folders;
}

static const Module *open_library(const Loader *loader, const char *path) {
    File file;
    if (!file_read_regular(&file, path) || identify_file(path, file.bytes, file.size) != FILE_ELF)
        return NULL;
    Module *library = module_open(path_base_name(path), (Text){file.bytes, file.size});
    if (!library || target_of_object(&library->object) != target_of(loader->build))
        return NULL;
    library->path = path;
    return library;
}

// A library that the linker was given is taken to be the one.
static const Module *find_library(const Loader *loader, const Module *user, const char *name) {
    for (size_t i = 0; i < loader->build->modules.count; i++) {
        const Module *module = loader->build->modules.items[i];
        Strings own = strings_tagged(module, DT_SONAME);
        if (module->kind == MODULE_LIBRARY &&
            string_equal(own.count ? own.items[0] : path_base_name(module->path), name))
            return module;
    }
    if (strchr(name, '/'))
        return open_library(loader, name);
    Strings folders = folders_for(loader, user);
    const Module *library = NULL;
    for (size_t i = 0; !library && i < folders.count; i++)
        library = open_library(loader, format_string("%s/%s", folders.items[i], name));
    return library;
}

static void load_all(Loader *loader) {
    VECTOR_PUSH(loader->loaded, loader->build->program);
    for (size_t i = 0; i < loader->loaded.count; i++) {
        const Module *user = loader->loaded.items[i];
        Strings needed = strings_tagged(user, DT_NEEDED);
        for (size_t n = 0; n < needed.count; n++) {
            if (map_get(&loader->names, text_of(needed.items[n])))
                continue;
            map_put(&loader->names, text_of(needed.items[n]), loader);
            const Module *library = find_library(loader, user, needed.items[n]);
            if (library)
                VECTOR_PUSH(loader->loaded, library);
        }
    }
}

static Text key_of(const char *name, const char *version) {
    return text_of(version ? format_string("%s@%s", name, version) : name);
}

// What a module offers, by name and version, and by name alone unless that version is an old one.
static Map index_exports(const Module *module) {
    const Object *object = &module->object;
    Map exports = {0};
    SymbolTable table;
    symbols_load(&table, object, object_section_of_type(object, SHT_DYNSYM));
    for (size_t i = 1; i < table.count; i++) {
        if (table.symbols[i].st_shndx == SHN_UNDEF)
            continue;
        Symbol *symbol = allocate(sizeof *symbol);
        *symbol = read_symbol(module, &table, i);
        const Version *version = symbol_shown_version(&table, i);
        symbol->version = version ? version->name : NULL;
        if (version)
            map_put(&exports, key_of(symbol->name, version->name), symbol);
        if (!version || !(table.version_numbers[i] & VERSION_HIDDEN))
            map_put(&exports, text_of(symbol->name), symbol);
    }
    return exports;
}

static const Symbol *find_export(const Map *exports, const Import *import) {
    const Symbol *plain = map_get(exports, text_of(import->name));
    return plain && !plain->version ? plain
                                    : map_get(exports, key_of(import->name, import->version));
}

void find_definitions(const Build *build, Imports *imports) {
    Loader loader = {.build = build};
    load_all(&loader);
    for (size_t i = 0; i < loader.loaded.count; i++) {
        Map exports = index_exports(loader.loaded.items[i]);
        for (Import *import = imports->all.items; import < VECTOR_END(imports->all); import++)
            if (!import->definition && (i || import->request != LOADER_COPY)) // not from itself
                import->definition = find_export(&exports, import);
        map_free(&exports);
    }
}
