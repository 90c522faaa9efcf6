// Loading an archive as a draft. draft_write.c writes one.
#include "binutils/common/files/draft.h"

#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

#include <unistd.h>

// A thin archive's file may have been deleted, and it must still be possible to drop the member.
static bool load_member(Draft *draft, const ArchiveMember *member, uint64_t offset) {
    DraftMember entry = {.stored_name = text_to_string(member->name),
                         .stamp = archive_member_stamp(member),
                         .header_offset = offset,
                         .nested_offset = member->nested_offset};
    entry.name = draft->is_thin ? archive_member_path(draft->path, member) : entry.stored_name;
    entry.contents = (Text){member->bytes, member->size};
    entry.is_missing = draft->is_thin && access(entry.name, R_OK) != 0;
    if (draft->is_thin && !entry.is_missing) {
        LoadedMember loaded;
        if (!member_load(&loaded, draft->path, member))
            return false;
        entry.name = loaded.name;
        entry.contents = loaded.contents;
    }
    VECTOR_PUSH(draft->members, entry);
    return true;
}

bool draft_load(Draft *draft, const char *path, const File *file) {
    if (!is_archive(file->bytes, file->size)) {
        report_error("%s is not an archive", path);
        FileKind kind = identify_file(path, file->bytes, file->size);
        if (kind == FILE_ELF || kind == FILE_C_SOURCE)
            report_note("the archive is named before its members: ar rcs libname.a a.o b.o");
        else if (kind != FILE_UNKNOWN)
            report_note("it is %s", describe_file_kind(kind));
        return false;
    }
    Archive archive;
    const char *problem = archive_open_members(&archive, file->bytes, file->size);
    draft->path = path;
    draft->is_thin = archive.is_thin;
    draft->has_index = archive.has_index;
    for (uint64_t offset = archive.first_member; !problem && offset < archive.size;) {
        ArchiveMember member;
        problem = archive_member_at(&archive, offset, &member);
        if (problem)
            break;
        if (!load_member(draft, &member, offset))
            return false;
        offset = member.next_offset;
    }
    if (problem)
        report_error("%s: %s", path, problem);
    return !problem;
}

bool draft_member_is_present(const Draft *draft, const DraftMember *member) {
    if (member->is_missing)
        report_error("cannot read %s, a member of the thin archive %s", member->name, draft->path);
    return !member->is_missing;
}
