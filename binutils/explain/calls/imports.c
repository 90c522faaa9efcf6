// The program's relocations for the loader, each with the stub that depends on it.
#include "binutils/common/object/dynamic.h"
#include "binutils/explain/build/build.h"
#include "binutils/explain/calls/calls.h"

static LoaderRequest request_of(const Object *program, uint32_t type) {
    const RelocationTable *table = relocation_table(program->header.e_machine);
    for (LoaderRequest request = 0; request < LOADER_REQUEST_COUNT; request++)
        if (table->for_loader[request] == type)
            return request;
    return LOADER_NOTHING;
}

// A function that picks its code at start-up is known only by the address of the picker.
static Map index_pickers(const Module *program) {
    Map pickers = {0};
    for (Symbol *symbol = program->symbols.items; symbol < VECTOR_END(program->symbols); symbol++) {
        if (symbol->letter != 'i')
            continue;
        const Symbol **known = (const Symbol **)map_slot(&pickers, address_key(&symbol->value));
        if (!*known || strlen(symbol->name) < strlen((*known)->name))
            *known = symbol;
    }
    return pickers;
}

static void read_table(Imports *imports, const Section *section, const Map *pickers) {
    const Object *program = &imports->program->object;
    const Section *linked = object_section(program, section->header.sh_link);
    SymbolTable symbols;
    symbols_load(&symbols, program, linked && linked->header.sh_type == SHT_DYNSYM ? linked : NULL);
    Elf_Data *data = section_data(section);
    GElf_Rela entry;
    for (size_t n = 0; relocation_at(data, n, &entry); n++) {
        uint32_t type = GELF_R_TYPE(entry.r_info);
        size_t index = GELF_R_SYM(entry.r_info);
        Import import = {.request = request_of(program, type),
                         .type = relocation_type(program->header.e_machine, type),
                         .table = section,
                         .number = n,
                         .addend = loader_addend(program, section, &entry),
                         .word = entry.r_offset};
        if (import.request == LOADER_INDIRECT) {
            uint64_t picker = import.addend;
            import.definition = map_get(pickers, address_key(&picker));
            import.name = import.definition ? import.definition->name : NULL;
        } else if (index && index < symbols.count) {
            const Version *version = symbol_shown_version(&symbols, index);
            import.name = symbol_name(&symbols, index);
            import.version = version ? version->name : NULL;
            import.is_weak = GELF_ST_BIND(symbols.symbols[index].st_info) == STB_WEAK;
        }
        if (import.name && import.type)
            VECTOR_PUSH(imports->all, import);
    }
}

static void find_stubs(const Object *program, const Section *section, const Map *by_word) {
    const Machine *machine = object_machine(program);
    Text code = section_bytes(program, section);
    uint64_t start = section->header.sh_addr, got = got_address(program);
    if (!code.length || !machine->plt_shape)
        return;
    PltShape shape = machine->plt_shape((PltEntry){code, start, got});
    for (size_t at = shape.first; shape.size && at + shape.size <= code.length; at += shape.size) {
        uint64_t word =
            machine->plt_slot((PltEntry){{code.bytes + at, shape.size}, start + at, got});
        Import *import = map_get(by_word, address_key(&word));
        if (import) {
            import->stub = start + at;
            import->stub_size = shape.size;
        }
    }
}

static bool binds_at_start(const Object *program) {
    const Section *section = object_section_of_type(program, SHT_DYNAMIC);
    DynamicEntries entries =
        section ? dynamic_entries(program, section_bytes(program, section)) : (DynamicEntries){0};
    for (const GElf_Dyn *entry = entries.items; entry < VECTOR_END(entries); entry++)
        if (entry->d_tag == DT_BIND_NOW ||
            (entry->d_tag == DT_FLAGS && entry->d_un.d_val & DF_BIND_NOW) ||
            (entry->d_tag == DT_FLAGS_1 && entry->d_un.d_val & DF_1_NOW))
            return true;
    return false;
}

Imports read_imports(const Module *program) {
    const Object *object = &program->object;
    const Section *end = object->sections + object->section_count;
    Imports imports = {program, .binds_at_start = binds_at_start(object)};
    Map pickers = index_pickers(program), by_word = {0};
    for (const Section *section = object->sections; section < end; section++)
        if (instructs_loader(section))
            read_table(&imports, section, &pickers);
    for (Import *import = imports.all.items; import < VECTOR_END(imports.all); import++)
        map_put(&by_word, address_key(&import->word), import);
    for (const Section *section = object->sections; section < end; section++)
        if (holds_stubs(section))
            find_stubs(object, section, &by_word);
    map_free(&pickers);
    map_free(&by_word);
    return imports;
}

void find_users(Imports *imports) {
    const Object *program = &imports->program->object;
    const CodeReader *reader = code_reader_of(program);
    Map by_address = {0};
    for (Import *import = imports->all.items; import < VECTOR_END(imports->all); import++) {
        map_put(&by_address, address_key(&import->word), import);
        if (import->stub)
            map_put(&by_address, address_key(&import->stub), import);
    }
    for (size_t i = 1; reader && by_address.count && i < program->section_count; i++) {
        const Section *section = &program->sections[i];
        if (!(section->header.sh_flags & SHF_EXECINSTR) || holds_stubs(section))
            continue;
        Text code = section_bytes(program, section);
        for (size_t at = 0; at < code.length;) {
            uint64_t address = section->header.sh_addr + at;
            Effect effect = reader->read((Text){code.bytes + at, code.length - at}, address);
            Import *import =
                effect.has_target ? map_get(&by_address, address_key(&effect.target)) : NULL;
            if (import)
                VECTOR_PUSH(import->users, address);
            at += effect.length;
        }
    }
    map_free(&by_address);
}

void name_addresses(Build *build) {
    const Module *program = build->program;
    for (const Symbol *symbol = program->symbols.items; symbol < VECTOR_END(program->symbols);
         symbol++)
        if (symbol->section && symbol->size && !symbol->is_thread_local)
            map_put(&build->names_by_address, address_key(&symbol->value), (char *)symbol->name);
    Imports imports = read_imports(program);
    for (const Import *import = imports.all.items; import < VECTOR_END(imports.all); import++)
        if (import->stub)
            map_put(&build->names_by_address, address_key(&import->stub),
                    format_string("%s@plt", import->name));
}
