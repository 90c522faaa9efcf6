// The address space that a program's file asks for: one region for each segment that is loaded.
#include "binutils/explain/space/space.h"

#include "binutils/explain/build/build.h"
#include "binutils/explain/calls/calls.h"
#include "lib/base/buffer.h"
#include "lib/diag/diag.h"

#include <inttypes.h>

const char *const region_kind_names[REGION_KIND_COUNT] = {
    "code", "constants", "data", "heap", "library", "mapped", "kernel", "stack",
};

RegionKind kind_for_access(const char *access) {
    return access[2] == 'x' ? REGION_CODE : access[1] == 'w' ? REGION_DATA : REGION_CONSTANTS;
}

uint64_t space_in_use(const Space *space) {
    uint64_t total = 0;
    for (size_t i = 0; i < space->regions.count; i++)
        total += space->regions.items[i].end - space->regions.items[i].start;
    return total;
}

static void add_landmark(Space *space, Ranges *ranges, Landmark landmark, uint64_t start,
                         uint64_t end) {
    ranges_add(ranges, start + landmark.shift, end + landmark.shift, space->landmarks.count);
    VECTOR_PUSH(space->landmarks, landmark);
}

// A file's local symbols follow one that gives its name.
static void add_names(Space *space, const Module *module, uint64_t shift) {
    const char *source = module->name;
    for (const Symbol *symbol = module->symbols.items; symbol < VECTOR_END(module->symbols);
         symbol++) {
        const Section *section = symbol->section;
        if (symbol->is_bookkeeping && !section)
            source = *symbol->name ? symbol->name : module->name;
        if (symbol->is_bookkeeping || !section || !(section->header.sh_flags & SHF_ALLOC))
            continue;
        NamedAddress name = {symbol->name, symbol->value + shift,
                             .file = symbol->is_global ? module->name : source};
        if (symbol->is_thread_local) {
            name.address = 0;
            name.note = format_string("each thread has its own, at offset %" PRIu64
                                      " of this file's thread-local block",
                                      symbol->value);
        } else if (symbol->value == section->header.sh_addr + section->header.sh_size) {
            name.note = format_string("just past the end of %s", section->name);
        }
        VECTOR_PUSH(space->names, name);
    }
}

// What a library defines has no address in the program, but its stub and its word have.
static void add_imports(Space *space, const Module *program) {
    Imports imports = read_imports(program);
    for (const Import *import = imports.all.items; import < VECTOR_END(imports.all); import++) {
        if (import->stub) {
            const char *name = format_string("%s@plt", import->name);
            VECTOR_PUSH(space->names, (NamedAddress){name, import->stub, program->name,
                                                     "a stub that jumps to it"});
            add_landmark(space, &space->symbols, (Landmark){name, .module = program}, import->stub,
                         import->stub + import->stub_size);
        }
        const Section *section = section_at(&program->object, import->word);
        if (section && starts_with(section->name, ".got"))
            VECTOR_PUSH(space->names,
                        (NamedAddress){format_string("%s@got", import->name), import->word,
                                       program->name, "a word that the loader fills in for it"});
    }
}

// A label in code has no size, and reaches to the end of its section unless another comes first.
void add_landmarks(Space *space, const Module *module, uint64_t shift) {
    const Object *object = &module->object;
    add_names(space, module, shift);
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        if (takes_addresses(section))
            add_landmark(space, &space->sections, (Landmark){section->name, module, section, shift},
                         section->header.sh_addr,
                         section->header.sh_addr + section->header.sh_size);
    }
    for (size_t i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = &module->symbols.items[i];
        const Section *section = symbol->section;
        if (!section || !takes_addresses(section) || symbol->is_bookkeeping ||
            symbol->is_thread_local ||
            (!symbol->size && !(section->header.sh_flags & SHF_EXECINSTR)))
            continue;
        add_landmark(space, &space->symbols, (Landmark){symbol->name, module, section, shift},
                     symbol->value,
                     symbol->size ? symbol->value + symbol->size
                                  : section->header.sh_addr + section->header.sh_size);
    }
}

void sort_landmarks(Space *space) {
    ranges_sort(&space->sections);
    ranges_sort(&space->symbols);
}

static char *list_contents(const Object *object, const GElf_Phdr *segment) {
    Buffer names = {0};
    put_string(&names, segment->p_offset || !segment->p_filesz ? "" : "ELF headers");
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        if (takes_addresses(section) &&
            section->header.sh_addr - segment->p_vaddr < segment->p_memsz)
            put_format(&names, "%s%s", names.length ? " " : "", section->name);
    }
    return buffer_string(&names);
}

static int compare_regions(const void *one, const void *other) {
    const Region *a = one, *b = other;
    return (a->start > b->start) - (a->start < b->start);
}

Space space_of_program(const Module *program) {
    const Object *object = &program->object;
    Space space = {.title = program->name,
                   .is_32_bit = !object->is_64_bit,
                   .is_movable = object->header.e_type == ET_DYN};
    GElf_Phdr *segments;
    size_t count;
    if (!object_read_segments(object, &segments, &count))
        exit(EXIT_FAILURE);
    for (const GElf_Phdr *segment = segments; segment < segments + count; segment++) {
        if (segment->p_type != PT_LOAD || !segment->p_memsz)
            continue;
        if (!range_fits(segment->p_vaddr, segment->p_memsz, UINT64_MAX))
            fatal("%s: a segment runs past the end of the address space", program->name);
        Region region = {segment->p_vaddr,
                         segment->p_vaddr + segment->p_memsz,
                         {segment->p_flags & PF_R ? 'r' : '-', segment->p_flags & PF_W ? 'w' : '-',
                          segment->p_flags & PF_X ? 'x' : '-'},
                         .description = list_contents(object, segment)};
        region.kind = kind_for_access(region.access);
        VECTOR_PUSH(space.regions, region);
    }
    VECTOR_SORT(space.regions, compare_regions);
    add_landmarks(&space, program, 0);
    add_imports(&space, program);
    sort_landmarks(&space);
    return space;
}
