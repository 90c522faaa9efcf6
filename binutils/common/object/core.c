// Makes the parts of a core file. Each segment is one, and so is each note that a debugger reads:
// `.reg/1234` holds the registers of thread 1234, and plain `.reg` those of the first thread.
#include "binutils/common/object/notes.h"
#include "binutils/common/object/parts.h"
#include "lib/elf/extensions.h"

enum { COMMAND_LINE_SIZE = 80 }; // the last field of the note about the process

static const struct {
    uint32_t type;
    const char *name;
} thread_notes[] = {
    {NT_PRSTATUS, ".reg"},
    {NT_FPREGSET, ".reg2"},
    {NT_PRXFPREG, ".reg-xfp"},
    {NT_X86_XSTATE, ".reg-xstate"},
    {NT_SIGINFO, ".note.linuxcore.siginfo"},
    {NT_FILE, ".note.linuxcore.file"},
    {NOTE_GDB_TDESC, ".gdb-tdesc"},
};

typedef struct Core {
    Parts *parts;
    const Object *object;
    Arena *arena;
    const char *command_line;
    uint64_t thread;
    bool has_plain_name[COUNT_OF(thread_notes)];
} Core;

static const char *keep_name(Core *core, char *name) {
    const char *kept = arena_copy(core->arena, name, strlen(name));
    free(name);
    return kept;
}

static void add_note_part(Core *core, const char *name, Text contents, uint64_t alignment) {
    VECTOR_PUSH(*core->parts, (Part){.name = name,
                                     .size = contents.length,
                                     .file_offset = contents.bytes - core->object->bytes,
                                     .alignment = alignment,
                                     .flags = PART_CONTENTS});
}

// Narrows the note to the registers. False if its layout is unknown.
static bool enter_thread(Core *core, Text *status) {
    const StatusLayout *layout = object_machine(core->object)->status_layouts;
    for (; layout && layout->size; layout++) {
        if (layout->size != status->length)
            continue;
        core->thread = object_load(core->object, status->bytes + layout->thread_at, 4);
        *status = (Text){status->bytes + layout->registers_at, layout->registers_size};
        return true;
    }
    return false;
}

static void keep_command_line(Core *core, Text process) {
    const char *line = process.bytes + process.length - COMMAND_LINE_SIZE;
    size_t length = strnlen(line, COMMAND_LINE_SIZE);
    length -= length && line[length - 1] == ' ';
    core->command_line = arena_copy(core->arena, line, length);
}

static void add_note(Core *core, Note note) {
    if (note.type == NT_PRPSINFO && note.description.length >= COMMAND_LINE_SIZE)
        keep_command_line(core, note.description);
    if (note.type == NT_AUXV)
        add_note_part(core, ".auxv", note.description, object_word_size(core->object));
    if (note.type == NT_PRSTATUS && !enter_thread(core, &note.description))
        return;
    for (size_t i = 0; i < COUNT_OF(thread_notes); i++) {
        if (thread_notes[i].type != note.type)
            continue;
        char *name = format_string("%s/%d", thread_notes[i].name, (int)core->thread);
        add_note_part(core, keep_name(core, name), note.description, 4);
        if (!core->has_plain_name[i])
            add_note_part(core, thread_notes[i].name, note.description, 4);
        core->has_plain_name[i] = true;
    }
}

// A segment that is longer in memory than in the file makes two parts, "a" and "b".
static void add_segment(Core *core, const GElf_Phdr *segment, size_t index) {
    bool is_load = segment->p_type == PT_LOAD;
    bool is_split = segment->p_filesz && segment->p_memsz > segment->p_filesz;
    const char *kind = is_load ? "load" : segment->p_type == PT_NOTE ? "note" : "segment";
    unsigned flags = (segment->p_flags & PF_W ? 0 : PART_READONLY) | (is_load ? PART_ALLOC : 0) |
                     (is_load && segment->p_flags & PF_X ? PART_CODE : 0);
    Part part = {.address = segment->p_vaddr,
                 .load_address = segment->p_paddr,
                 .size = segment->p_filesz,
                 .file_offset = segment->p_offset,
                 .alignment = segment->p_align,
                 .flags = flags | PART_CONTENTS | (is_load ? PART_LOAD : 0)};
    if (part.size) {
        part.name = keep_name(core, format_string("%s%zu%s", kind, index, is_split ? "a" : ""));
        VECTOR_PUSH(*core->parts, part);
    }
    if (segment->p_memsz > segment->p_filesz) {
        part.name = keep_name(core, format_string("%s%zu%s", kind, index, is_split ? "b" : ""));
        part.address += part.size;
        part.load_address += part.size;
        part.file_offset += part.size;
        part.size = segment->p_memsz - part.size;
        part.flags = flags;
        VECTOR_PUSH(*core->parts, part);
    }
}

static void add_segments(Core *core, const GElf_Phdr *segments, size_t count) {
    const Object *object = core->object;
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        const GElf_Phdr *segment = &segments[i];
        add_segment(core, segment, i);
        if (segment->p_filesz && !range_fits(segment->p_offset, segment->p_filesz, object->size)) {
            is_whole = false;
        } else if (segment->p_type == PT_NOTE && segment->p_filesz) {
            Text rest = {object->bytes + segment->p_offset, segment->p_filesz};
            for (Note note; note_next(object, &rest, segment->p_align, &note);)
                add_note(core, note);
        }
    }
    if (!is_whole)
        object_error(object, "the core file is truncated");
}

const char *add_core_parts(Parts *parts, const Object *object, Arena *arena) {
    Core core = {.parts = parts, .object = object, .arena = arena};
    GElf_Phdr *segments;
    size_t count;
    if (object_read_segments(object, &segments, &count))
        add_segments(&core, segments, count);
    free(segments);
    return core.command_line;
}
