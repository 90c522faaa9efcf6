// Loading an archive as a draft, and writing a draft as an archive.
#include "binutils/common/files/draft.h"

#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

#include "binutils/common/files/block.h"
#include "binutils/common/object/lto.h"
#include "binutils/common/object/symbols.h"
#include <fcntl.h>
#include <time.h>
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

// ---- Writing
//
// The index comes first and holds the offsets of the members, so the whole file is planned before
// its first byte is written.

enum {
    HEADER_SIZE = sizeof(struct ar_hdr),
    LONGEST_SHORT_NAME = 15,
    ID_LIMIT = 1000000, // a header has six digits for a user or a group
};

// A header has ten digits for a size, and twelve for a date.
#define LARGEST_MEMBER 9999999999U
#define LATEST_DATE 999999999999U

typedef struct PlannedMember {
    const DraftMember *member;
    char *header_name;
    size_t symbol_count;
    uint64_t offset; // from the first member
} PlannedMember;

typedef struct Plan {
    VECTOR(PlannedMember) members;
    Buffer long_names, symbol_names;
    size_t symbol_count;
    bool has_objects;
    uint64_t members_size;
} Plan;

static void add_symbol(Plan *plan, const char *name) {
    put_bytes(&plan->symbol_names, name, strlen(name) + 1);
    plan->symbol_count++;
    VECTOR_LAST(plan->members).symbol_count++;
}

static void index_object(Plan *plan, const Object *object) {
    LtoSymbols lto;
    if (lto_symbols_load(&lto, object)) {
        for (size_t i = 0; i < lto.count; i++)
            if (lto.items[i].kind != LTO_UNDEFINED && lto.items[i].kind != LTO_WEAK_UNDEFINED)
                add_symbol(plan, lto.items[i].name);
        VECTOR_FREE(lto);
        return;
    }
    SymbolTable table;
    symbols_load(&table, object, object->symbols);
    for (size_t i = 1; i < table.count; i++) {
        const GElf_Sym *symbol = &table.symbols[i];
        if (GELF_ST_BIND(symbol->st_info) != STB_LOCAL && symbol->st_shndx != SHN_UNDEF)
            add_symbol(plan, symbol_name(&table, i));
    }
    symbols_free(&table);
}

static void index_member(Plan *plan, const Draft *draft, const DraftMember *member) {
    char *name = format_string("%s(%s)", draft->path, member->name);
    Text contents = member->contents;
    FileKind kind = identify_file(member->name, contents.bytes, contents.length);
    Object object;
    if (kind == FILE_ELF && object_open(&object, name, contents.bytes, contents.length)) {
        plan->has_objects = true;
        index_object(plan, &object);
        object_close(&object);
    } else if (kind == FILE_LLVM_BITCODE || kind == FILE_MACH_O || kind == FILE_OLD_MACH_O ||
               kind == FILE_UNIVERSAL_MACH_O || kind == FILE_COFF) {
        report_warning("%s is left out of the index: it is %s", name, describe_file_kind(kind));
    }
    free(name);
}

// What goes in a header's field for the name: the name itself, or its place in the long names.
static char *plan_name(Plan *plan, const Draft *draft, const DraftMember *member) {
    const char *name = member->stored_name;
    if (!draft->is_thin && name[0] && strlen(name) <= LONGEST_SHORT_NAME && !strchr(name, '/'))
        return format_string("%s/", name);
    if (strchr(name, '\n'))
        report_error("the name '%s' has a newline, which an archive cannot store", name);
    // The members of a nested archive come in a row, and share its name.
    const DraftMember *previous = plan->members.count ? VECTOR_LAST(plan->members).member : NULL;
    if (!member->nested_offset || !previous || !string_equal(previous->stored_name, name))
        put_format(&plan->long_names, "%s/\n", name);
    size_t offset = plan->long_names.length - strlen(name) - strlen("/\n");
    char *reference = member->nested_offset
                          ? format_string("/%zu:%zu", offset, (size_t)member->nested_offset)
                          : format_string("/%zu", offset);
    if (strlen(reference) > LONGEST_SHORT_NAME + 1)
        report_error("%s lies too far into %s for a thin archive to name it", member->name, name);
    return reference;
}

// A failure is reported.
static bool plan_archive(Plan *plan, const Draft *draft) {
    unsigned earlier_errors = diag_error_count;
    *plan = (Plan){0};
    for (size_t i = 0; i < draft->members.count; i++) {
        const DraftMember *member = &draft->members.items[i];
        if (!draft_member_is_present(draft, member))
            continue;
        if (member->contents.length > LARGEST_MEMBER)
            report_error("%s is too large for an archive", member->name);
        VECTOR_PUSH(plan->members, (PlannedMember){.member = member,
                                                   .header_name = plan_name(plan, draft, member),
                                                   .offset = plan->members_size});
        plan->members_size += HEADER_SIZE;
        plan->members_size += draft->is_thin ? 0 : align_up(member->contents.length, 2);
        if (draft->has_index)
            index_member(plan, draft, member);
    }
    put_repeated(&plan->long_names, '\n', plan->long_names.length % 2);
    put_repeated(&plan->symbol_names, '\0', plan->symbol_names.length % 2);
    return diag_error_count == earlier_errors;
}

static void free_plan(Plan *plan) {
    for (size_t i = 0; i < plan->members.count; i++)
        free(plan->members.items[i].header_name);
    VECTOR_FREE(plan->members);
    buffer_free(&plan->long_names);
    buffer_free(&plan->symbol_names);
}

static void put_header(Buffer *out, const char *name, const ArchiveStamp *stamp, size_t size) {
    put_format(out, "%-16s", name);
    if (stamp)
        put_format(out, "%-12zu%-6u%-6u%-8o", (size_t)MIN(stamp->date, LATEST_DATE),
                   stamp->user % ID_LIMIT, stamp->group % ID_LIMIT, stamp->mode);
    else
        put_format(out, "%32s", "");
    put_format(out, "%-10zu" ARFMAG, size);
}

static void put_big_endian(Buffer *out, uint64_t value, size_t size) {
    uint64_t swapped = __builtin_bswap64(value);
    put_bytes(out, (const char *)(&swapped + 1) - size, size);
}

static size_t index_size(const Plan *plan, size_t offset_size) {
    return (plan->symbol_count + 1) * offset_size + plan->symbol_names.length;
}

static uint64_t first_member_offset(const Plan *plan, size_t offset_size) {
    size_t names_size = plan->long_names.length ? HEADER_SIZE + plan->long_names.length : 0;
    return SARMAG + HEADER_SIZE + index_size(plan, offset_size) + names_size;
}

static void put_index(Buffer *out, const Plan *plan, const Draft *draft) {
    size_t offset_size = first_member_offset(plan, 4) + plan->members_size > UINT32_MAX ? 8 : 4;
    ArchiveStamp stamp = {.date = draft->keeps_stamps ? time(NULL) : 0};
    put_header(out, offset_size == 4 ? "/" : "/SYM64/", &stamp, index_size(plan, offset_size));
    put_big_endian(out, plan->symbol_count, offset_size);
    uint64_t start = first_member_offset(plan, offset_size);
    for (size_t i = 0; i < plan->members.count; i++)
        for (size_t n = 0; n < plan->members.items[i].symbol_count; n++)
            put_big_endian(out, start + plan->members.items[i].offset, offset_size);
    put_bytes(out, plan->symbol_names.bytes, plan->symbol_names.length);
}

static void put_front(Buffer *out, const Plan *plan, const Draft *draft) {
    put_string(out, draft->is_thin ? THIN_ARCHIVE_MAGIC : ARMAG);
    if (plan->has_objects)
        put_index(out, plan, draft);
    if (plan->long_names.length) {
        put_header(out, "//", NULL, plan->long_names.length);
        put_bytes(out, plan->long_names.bytes, plan->long_names.length);
    }
}

static void put_archive(Output *output, const Plan *plan, const Draft *draft) {
    Buffer *out = &output->buffer;
    put_front(out, plan, draft);
    for (size_t i = 0; i < plan->members.count; i++) {
        const DraftMember *member = plan->members.items[i].member;
        put_header(out, plan->members.items[i].header_name, &member->stamp,
                   member->contents.length);
        if (!draft->is_thin) {
            put_block(output, member->contents);
            put_repeated(out, '\n', member->contents.length % 2);
        }
    }
}

// Takes the text from the start of `rest`, if that is what it starts with.
static bool take_same(Text *rest, Text text) {
    if (text.length > rest->length ||
        (text.bytes != rest->bytes && memcmp(text.bytes, rest->bytes, text.length) != 0))
        return false;
    *rest = (Text){rest->bytes + text.length, rest->length - text.length};
    return true;
}

// Whether put_archive would write exactly these bytes. Members that lie in them are not read.
static bool is_as_planned(Text rest, const Plan *plan, const Draft *draft) {
    Buffer text = {0};
    put_front(&text, plan, draft);
    bool is_same = take_same(&rest, (Text){text.bytes, text.length});
    for (size_t i = 0; i < plan->members.count && is_same; i++) {
        const DraftMember *member = plan->members.items[i].member;
        Text contents = draft->is_thin ? text_of("") : member->contents;
        text.length = 0;
        put_header(&text, plan->members.items[i].header_name, &member->stamp,
                   member->contents.length);
        is_same = take_same(&rest, (Text){text.bytes, text.length}) && take_same(&rest, contents) &&
                  take_same(&rest, (Text){"\n", contents.length % 2});
    }
    buffer_free(&text);
    return is_same && !rest.length;
}

bool draft_write(const Draft *draft, Output *output) {
    Plan plan;
    bool is_sound = plan_archive(&plan, draft);
    if (is_sound)
        put_archive(output, &plan, draft);
    free_plan(&plan);
    return is_sound;
}

// make must see a new date even if nothing changed.
void draft_save(const Draft *draft, const File *old) {
    Plan plan;
    if (plan_archive(&plan, draft) &&
        !(old && is_as_planned((Text){old->bytes, old->size}, &plan, draft) &&
          utimensat(AT_FDCWD, draft->path, NULL, 0) == 0)) {
        Output *output = output_open(draft->path, OUTPUT_EDITS_INPUT);
        put_archive(output, &plan, draft);
        output_close(output);
    }
    free_plan(&plan);
}
