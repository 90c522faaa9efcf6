#include "binutils/size/parts.h"

#include <stdarg.h>
#include <stdio.h>

enum { NT_GDB_DESCRIPTION = -0x1000000, COMMAND_LINE_SIZE = 80, NAME_ROOM = 64 };

// The notes that hold one thread's state.
static const struct {
    uint32_t type;
    const char *name;
} thread_notes[] = {
    {NT_FPREGSET, ".reg2"},
    {NT_PRXFPREG, ".reg-xfp"},
    {NT_X86_XSTATE, ".reg-xstate"},
    {NT_SIGINFO, ".note.linuxcore.siginfo"},
    {NT_FILE, ".note.linuxcore.file"},
    {NT_GDB_DESCRIPTION, ".gdb-tdesc"},
};

// Where the thread's number and registers are in a status note, for x86-64 and for i386.
static const struct {
    size_t note_size, thread_offset, registers_size;
} status_layouts[] = {{336, 32, 216}, {144, 24, 68}};

typedef struct Core {
    Parts *parts;
    const Object *object;
    unsigned thread; // the one that the latest status note was about
    bool has_registers, has_note[COUNT_OF(thread_notes)];
} Core;

static PRINTF_LIKE(2) const char *make_name(Core *core, const char *format, ...) {
    char *name = arena_allocate(&core->parts->names, NAME_ROOM);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, NAME_ROOM, format, arguments);
    va_end(arguments);
    return name;
}

// The first thread's part also appears without its number.
static void add_thread_part(Core *core, const char *name, uint64_t size, bool *was_seen) {
    VECTOR_PUSH(core->parts->list,
                (Part){make_name(core, "%s/%u", name, core->thread), .size = size});
    if (!*was_seen)
        VECTOR_PUSH(core->parts->list, (Part){name, .size = size});
    *was_seen = true;
}

static void add_note(Core *core, uint32_t type, Text contents) {
    for (size_t i = 0; type == NT_PRSTATUS && i < COUNT_OF(status_layouts); i++) {
        if (contents.length == status_layouts[i].note_size) {
            core->thread =
                object_load(core->object, contents.bytes + status_layouts[i].thread_offset, 4);
            add_thread_part(core, ".reg", status_layouts[i].registers_size, &core->has_registers);
        }
    }
    for (size_t i = 0; i < COUNT_OF(thread_notes); i++)
        if (type == thread_notes[i].type)
            add_thread_part(core, thread_notes[i].name, contents.length, &core->has_note[i]);
    if (type == NT_AUXV)
        VECTOR_PUSH(core->parts->list, (Part){".auxv", .size = contents.length});
    if (type == NT_PRPSINFO && contents.length >= COMMAND_LINE_SIZE) {
        const char *line = contents.bytes + contents.length - COMMAND_LINE_SIZE;
        size_t length = strnlen(line, COMMAND_LINE_SIZE);
        length -= length && line[length - 1] == ' ';
        core->parts->command_line = arena_copy(&core->parts->names, line, length);
    }
}

static void add_notes(Core *core, const GElf_Phdr *segment) {
    Elf_Data *data =
        elf_getdata_rawchunk(core->object->elf, segment->p_offset, segment->p_filesz, ELF_T_NHDR);
    GElf_Nhdr note;
    size_t at = 0, name_at, contents_at;
    while (data && (at = gelf_getnote(data, at, &note, &name_at, &contents_at)))
        add_note(core, note.n_type, (Text){(const char *)data->d_buf + contents_at, note.n_descsz});
}

// A segment that was dumped only in part becomes two: "a" is in the file, and "b" is not.
static void add_segment(Core *core, const GElf_Phdr *segment, size_t number) {
    bool is_loaded = segment->p_type == PT_LOAD;
    const char *kind = is_loaded ? "load" : segment->p_type == PT_NOTE ? "note" : "segment";
    bool is_split = segment->p_filesz && segment->p_memsz > segment->p_filesz;
    Part part = {.name = make_name(core, "%s%zu%s", kind, number, is_split ? "a" : ""),
                 .size = segment->p_filesz,
                 .address = segment->p_vaddr,
                 .is_loaded = is_loaded,
                 .is_code = segment->p_flags & PF_X,
                 .is_writable = segment->p_flags & PF_W,
                 .has_contents = true};
    if (segment->p_filesz)
        VECTOR_PUSH(core->parts->list, part);
    if (segment->p_memsz > segment->p_filesz) {
        part.name = make_name(core, "%s%zu%s", kind, number, is_split ? "b" : "");
        part.size = segment->p_memsz - segment->p_filesz;
        part.address += segment->p_filesz;
        part.has_contents = false;
        VECTOR_PUSH(core->parts->list, part);
    }
    if (segment->p_type == PT_NOTE)
        add_notes(core, segment);
}

static bool load_core(Parts *parts, const Object *object) {
    Core core = {.parts = parts, .object = object};
    GElf_Phdr *segments;
    size_t count;
    bool is_sound = object_read_segments(object, &segments, &count);
    for (size_t i = 0; is_sound && i < count; i++) {
        if (range_fits(segments[i].p_offset, segments[i].p_filesz, object->size))
            add_segment(&core, &segments[i], i);
        else
            is_sound = object_error(object, "segment %zu runs past the end of the file", i);
    }
    free(segments);
    return is_sound;
}

bool parts_load(Parts *parts, const Object *object) {
    *parts = (Parts){0};
    if (object->header.e_type == ET_CORE)
        return load_core(parts, object);
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        const GElf_Shdr *header = &section->header;
        if (!section_is_bookkeeping(object, section))
            VECTOR_PUSH(parts->list, (Part){.name = section->name,
                                            .size = header->sh_size,
                                            .address = header->sh_addr,
                                            .is_loaded = header->sh_flags & SHF_ALLOC,
                                            .is_code = header->sh_flags & SHF_EXECINSTR,
                                            .is_writable = header->sh_flags & SHF_WRITE,
                                            .has_contents = header->sh_type != SHT_NOBITS});
    }
    return true;
}

void parts_free(Parts *parts) {
    VECTOR_FREE(parts->list);
    arena_release(&parts->names);
}
