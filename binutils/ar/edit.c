// The operations that change an archive: d, m, q and r. Each marks the members that leave their
// place and collects those that arrive. The list is then rebuilt in one pass.
#include "binutils/ar/ar.h"

#include "lib/diag/diag.h"

typedef struct Edit {
    const Request *request;
    Draft *draft;
    Finder finder;
    DraftMembers arrivals;
} Edit;

static void add_members_of(const Draft *draft, const char *path, const File *file,
                           DraftMembers *list) {
    Draft source = {0};
    if (!draft_load(&source, path, file))
        return;
    for (size_t i = 0; i < source.members.count; i++) {
        DraftMember member = source.members.items[i];
        if (!draft->is_thin) {
            member.stored_name = path_base_name(member.name);
            member.nested_offset = 0;
        } else if (source.is_thin) {
            char *outside =
                archive_member_path(path, &(ArchiveMember){.name = text_of(member.stored_name)});
            member.stored_name = stored_name_for(&(Request){0}, draft, outside);
        } else {
            member.stored_name = stored_name_for(&(Request){0}, draft, path);
            member.nested_offset = member.header_offset;
        }
        VECTOR_PUSH(*list, member);
    }
    VECTOR_FREE(source.members);
}

void take_members_from(const Draft *draft, const char *path, DraftMembers *list) {
    File file;
    if (input_read(&file, path))
        add_members_of(draft, path, &file, list);
}

static DraftMember member_from_file(const Edit *edit, const char *path, const File *file) {
    const struct stat *status = &file->status;
    ArchiveStamp stamp = {MAX(status->st_mtime, 0), status->st_uid, status->st_gid,
                          status->st_mode};
    return (DraftMember){.name = path,
                         .stored_name = stored_name_for(edit->request, edit->draft, path),
                         .contents = {file->bytes, file->size},
                         .stamp = edit->draft->keeps_stamps ? stamp : PLAIN_STAMP};
}

// A thin archive takes in the members of another archive, not the archive itself.
static void add_archive_to_thin(Edit *edit, const char *path, const File *file, DraftMember *old) {
    announce(edit->request, old ? 'r' : 'a', path);
    for (; old; old = finder_take(&edit->finder, path))
        old->is_removed = true;
    add_members_of(edit->draft, path, file, &edit->arrivals);
}

static void add_file(Edit *edit, const char *path) {
    const Request *request = edit->request;
    File file;
    if (!input_read(&file, path))
        return;
    bool replaces = request->operation == OPERATION_REPLACE;
    DraftMember *old = replaces ? finder_take(&edit->finder, path) : NULL;
    if (old && request->only_newer && edit->draft->keeps_stamps &&
        file.status.st_mtime <= (time_t)old->stamp.date)
        return;
    if (edit->draft->is_thin && is_archive(file.bytes, file.size)) {
        add_archive_to_thin(edit, path, &file, old);
        return;
    }
    announce(request, old ? 'r' : 'a', path);
    DraftMember member = member_from_file(edit, path, &file);
    if (old && request->position == POSITION_DEFAULT) {
        *old = member;
        return;
    }
    if (old)
        old->is_removed = true;
    VECTOR_PUSH(edit->arrivals, member);
}

static void take_out(Edit *edit, const char *name) {
    const Request *request = edit->request;
    DraftMember *member = finder_take(&edit->finder, name);
    if (member) {
        announce(request, request->operation, name);
        if (request->operation == OPERATION_MOVE)
            VECTOR_PUSH(edit->arrivals, *member);
        member->is_removed = true;
    } else if (request->operation == OPERATION_MOVE) {
        report_error("%s has no member named %s", edit->draft->path, name);
    } else if (request->is_verbose) {
        put_format(standard_output(), "No member named `%s'\n", name);
    }
}

// How many of the old members come before the arrivals.
static size_t find_position(const Request *request, Draft *draft) {
    if (request->position == POSITION_DEFAULT)
        return draft->members.count;
    Finder finder = finder_start(request, draft);
    const DraftMember *anchor = finder_take(&finder, request->anchor);
    finder_end(&finder);
    if (anchor)
        return anchor - draft->members.items + (request->position == POSITION_AFTER);
    report_warning("%s has no member named %s, so the end is used", draft->path, request->anchor);
    return draft->members.count;
}

static void rebuild_list(Edit *edit, size_t position) {
    DraftMembers old = edit->draft->members, arrivals = edit->arrivals, list = {0};
    // As with GNU's ar, each in turn goes directly after the anchor, so the last ends up first.
    bool is_reversed = edit->request->position == POSITION_AFTER;
    for (size_t i = 0; i <= old.count; i++) {
        for (size_t n = 0; i == position && n < arrivals.count; n++)
            VECTOR_PUSH(list, arrivals.items[is_reversed ? arrivals.count - 1 - n : n]);
        if (i < old.count && !old.items[i].is_removed)
            VECTOR_PUSH(list, old.items[i]);
    }
    VECTOR_FREE(old);
    edit->draft->members = list;
}

void edit_members(const Request *request, Draft *draft) {
    Edit edit = {request, draft, finder_start(request, draft), {0}};
    size_t position = find_position(request, draft);
    for (size_t i = 0; i < request->names.count; i++) {
        if (request->operation == OPERATION_DELETE || request->operation == OPERATION_MOVE)
            take_out(&edit, request->names.items[i]);
        else
            add_file(&edit, request->names.items[i]);
    }
    finder_end(&edit.finder);
    rebuild_list(&edit, position);
    VECTOR_FREE(edit.arrivals);
}
