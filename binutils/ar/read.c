// The operations that leave an archive as it is: t, p and x.
#include "binutils/ar/ar.h"

#include "binutils/common/command/print.h"
#include "binutils/common/files/member_details.h"
#include "lib/diag/diag.h"

static void list_member(const Request *request, const Draft *draft, const DraftMember *member) {
    Buffer *out = standard_output();
    if (request->is_verbose)
        put_member_details(out, member->stamp, member->contents.length);
    put_name(out, member->name);
    uint64_t header_offset = draft->is_thin ? member->nested_offset : member->header_offset;
    if (request->shows_offsets && header_offset)
        put_format(out, " 0x%zx", (size_t)header_offset + sizeof(struct ar_hdr));
    put_char(out, '\n');
}

static void print_member(const Request *request, const DraftMember *member) {
    Buffer *out = standard_output();
    if (request->is_verbose) {
        put_string(out, "\n<");
        put_name(out, member->name);
        put_string(out, ">\n\n");
    }
    put_text(out, member->contents);
}

// An archive may come from anyone, so a member is written directly into the folder or not at all:
// neither the folders in its name nor a symbolic link that is already there is followed.
static char *extraction_path(const Request *request, const DraftMember *member) {
    const char *name = path_base_name(member->name);
    if (!name[0] || string_equal(name, ".") || string_equal(name, "..")) {
        report_error("cannot extract a member named '%s'", member->name);
        return NULL;
    }
    if (name != member->name)
        report_warning("the member %s is extracted as %s", member->name, name);
    char *path = format_string("%s/%s", request->output_folder, name);
    struct stat existing;
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        report_error("cannot extract %s: %s exists and is not a regular file", name, path);
        free(path);
        return NULL;
    }
    return path;
}

static void extract_member(const Request *request, const DraftMember *member) {
    char *path = extraction_path(request, member);
    if (!path)
        return;
    announce(request, 'x', starts_with(path, "./") ? path + 2 : path);
    Output *output = output_open(path, OUTPUT_PLAIN);
    output_write(output, member->contents.bytes, member->contents.length);
    fchmod(output->descriptor, member->stamp.mode & ACCESSPERMS);
    struct timespec date = {.tv_sec = member->stamp.date};
    if (request->keeps_dates)
        futimens(output->descriptor, (struct timespec[]){date, date});
    output_close(output);
    free(path);
}

static void read_member(const Request *request, const Draft *draft, const DraftMember *member) {
    if (request->operation == OPERATION_LIST)
        list_member(request, draft, member);
    else if (request->operation == OPERATION_EXTRACT)
        extract_member(request, member);
    else if (draft_member_is_present(draft, member))
        print_member(request, member);
}

void read_members(const Request *request, Draft *draft) {
    if (request->operation == OPERATION_EXTRACT && draft->is_thin)
        fatal("%s is a thin archive: its members are files already", draft->path);
    if (!request->names.count) {
        for (size_t i = 0; i < draft->members.count; i++)
            read_member(request, draft, &draft->members.items[i]);
        return;
    }
    Finder finder = finder_start(request, draft);
    for (size_t i = 0; i < request->names.count; i++) {
        const DraftMember *member = finder_take(&finder, request->names.items[i]);
        if (member)
            read_member(request, draft, member);
        else
            report_warning("%s has no member named %s", draft->path, request->names.items[i]);
    }
    finder_end(&finder);
}
