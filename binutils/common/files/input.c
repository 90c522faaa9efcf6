#include "binutils/common/files/input.h"

#include "binutils/common/command/threads.h"
#include "lib/base/heap.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

#include <errno.h>

bool input_read(File *file, const char *path) {
    if (file_read(file, path))
        return true;
    report_error("cannot read %s: %s", path, strerror(errno));
    return false;
}

// A thin archive may refer to a member of an ordinary archive.
static bool load_nested_member(LoadedMember *loaded, uint64_t offset) {
    Archive archive;
    ArchiveMember member;
    const char *problem =
        archive_open_members(&archive, loaded->contents.bytes, loaded->contents.length);
    if (!problem && archive.is_thin)
        problem = "a thin archive cannot be inside another";
    if (!problem)
        problem = archive_member_at(&archive, offset, &member);
    if (problem) {
        report_error("%s: %s", loaded->name, problem);
        return false;
    }
    loaded->container = loaded->name;
    loaded->name = text_to_string(member.name);
    loaded->contents = (Text){member.bytes, member.size};
    return true;
}

bool member_load(LoadedMember *loaded, const char *archive_path, const ArchiveMember *member) {
    if (member->bytes) {
        *loaded = (LoadedMember){.name = text_to_string(member->name),
                                 .contents = {member->bytes, member->size}};
        return true;
    }
    *loaded = (LoadedMember){.name = archive_member_path(archive_path, member)};
    if (file_read(&loaded->outside, loaded->name)) {
        loaded->contents = (Text){loaded->outside.bytes, loaded->outside.size};
        if (!member->nested_offset || load_nested_member(loaded, member->nested_offset))
            return true;
    } else {
        report_error("cannot read %s, a member of the thin archive %s: %s", loaded->name,
                     archive_path, strerror(errno));
    }
    member_release(loaded);
    return false;
}

void member_release(LoadedMember *loaded) {
    free(loaded->name);
    free(loaded->container);
    file_release(&loaded->outside);
}

static void visit_contents(Input *input, const InputVisitor *visitor) {
    Text contents = input->contents;
    if (visitor->visit_macho && is_macho(contents)) {
        MachO macho;
        input->macho = &macho;
        if (macho_open(&macho, input->name, contents))
            visitor->visit_macho(visitor->context, input);
        macho_close(&macho);
        input->macho = NULL;
    } else if (visitor->visit_bytes) {
        visitor->visit_bytes(visitor->context, input);
    } else if (object_open(&input->object, input->name, contents.bytes, contents.length)) {
        visitor->visit_object(visitor->context, input);
        object_close(&input->object);
    }
}

typedef struct Tour {
    Input archive;
    const InputVisitor *visitor;
    VECTOR(ArchiveMember) members;
} Tour;

static void visit_member(void *context, size_t index, Buffer *out) {
    const Tour *tour = context;
    const InputVisitor *visitor = tour->visitor;
    const ArchiveMember *member = &tour->members.items[index];
    Input input = tour->archive;
    input.out = out;
    LoadedMember loaded;
    if (!member_load(&loaded, input.path, member))
        return;
    char *name = format_string("%s(%s)", input.name, loaded.name);
    input.container = loaded.container ? loaded.container : input.path;
    input.member = member;
    input.member_name = loaded.name;
    input.name = name;
    input.contents = loaded.contents;
    FileKind kind = identify_file(loaded.name, loaded.contents.bytes, loaded.contents.length);
    bool is_readable = kind == FILE_ELF || (visitor->visit_macho && is_macho(loaded.contents));
    if (!is_readable && visitor->allows_other_members)
        report_warning("%s is %s", name, describe_file_kind(kind));
    else
        visit_contents(&input, visitor);
    free(name);
    member_release(&loaded);
}

static void visit_members(Input input, const InputVisitor *visitor) {
    Archive archive;
    const char *problem = archive_open(&archive, input.contents.bytes, input.contents.length);
    input.archive = &archive;
    if (!problem && visitor->visit_archive)
        visitor->visit_archive(visitor->context, &input);
    Tour tour = {.archive = input, .visitor = visitor};
    for (uint64_t offset = archive.first_member; !problem && offset < archive.size;) {
        ArchiveMember member;
        problem = archive_member_at(&archive, offset, &member);
        if (!problem) {
            if (!is_bsd_index(&member))
                VECTOR_PUSH(tour.members, member);
            offset = member.next_offset;
        }
    }
    for_each_part(tour.members.count, visitor->allows_threads ? archive.size : 0, visit_member,
                  &tour, input.out);
    VECTOR_FREE(tour.members);
    if (problem)
        report_error("%s: %s", input.name, problem);
}

static void visit_path(const char *path, const InputVisitor *visitor) {
    File file;
    if (!input_read(&file, path))
        return;
    Input input = {.path = path,
                   .name = string_equal(path, "-") ? "standard input" : path,
                   .out = standard_output(),
                   .contents = {file.bytes, file.size}};
    if (is_archive(file.bytes, file.size)) {
        visit_members(input, visitor);
    } else {
        heap_expect_input(file.size);
        visit_contents(&input, visitor);
    }
    file_release(&file);
}

void visit_inputs(Strings paths, const InputVisitor *visitor) {
    if (!paths.count)
        visit_path("a.out", visitor);
    for (size_t i = 0; i < paths.count; i++)
        visit_path(paths.items[i], visitor);
}
