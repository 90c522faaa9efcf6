#include "lib/elf/archive.h"

#include "lib/base/file.h"

#define FIELD(header, field) ((Text){(header)->field, sizeof(header)->field})

// BSD's ar stores a long name before the contents, and writes this and its length in the header.
#define BSD_NAME_PREFIX "#1/"

bool is_archive(const void *bytes, size_t size) {
    return size >= SARMAG &&
           (memcmp(bytes, ARMAG, SARMAG) == 0 || memcmp(bytes, THIN_ARCHIVE_MAGIC, SARMAG) == 0);
}

static Text without_front(Text text, size_t length) {
    return (Text){text.bytes + length, text.length - length};
}

static Text without_padding(Text field) {
    while (field.length && field.bytes[field.length - 1] == ' ')
        field.length--;
    return field;
}

// Takes the digits from the front of a field. No field has enough of them to overflow.
static uint64_t take_number(Text *field, int base) {
    uint64_t value = 0;
    while (field->length && field->bytes[0] >= '0' && field->bytes[0] < '0' + base) {
        value = value * base + (field->bytes[0] - '0');
        *field = without_front(*field, 1);
    }
    return value;
}

static uint64_t number_in(Text field, int base) {
    return take_number(&field, base);
}

static uint64_t load_big_endian(const char *at, size_t size) {
    return size == 4 ? __builtin_bswap32(load32(at)) : __builtin_bswap64(load64(at));
}

static bool is_table_name(Text name) {
    return text_is(name, "/") || text_is(name, "//") || text_is(name, "/SYM64/");
}

// Finds a member's extent, and leaves its name as the header spells it.
static const char *read_header(const Archive *archive, uint64_t offset, ArchiveMember *member) {
    if (!range_fits(offset, sizeof(struct ar_hdr), archive->size))
        return "the archive is truncated in a member's header";
    const struct ar_hdr *header = (const struct ar_hdr *)(archive->bytes + offset);
    Text size = without_padding(FIELD(header, ar_size));
    bool has_size = size.length;
    *member = (ArchiveMember){.header = header,
                              .name = without_padding(FIELD(header, ar_name)),
                              .size = take_number(&size, 10),
                              .next_offset = offset + sizeof *header};
    if (!text_is(FIELD(header, ar_fmag), ARFMAG) || !has_size || size.length)
        return "the archive has a damaged member header";
    if (archive->is_thin && !is_table_name(member->name))
        return NULL;
    if (!range_fits(member->next_offset, member->size, archive->size))
        return "the archive is truncated in the middle of a member";
    member->bytes = archive->bytes + member->next_offset;
    member->next_offset = align_up(member->next_offset + member->size, 2);
    return NULL;
}

// The header says "/OFFSET", or in a thin archive perhaps "/OFFSET:NESTED_OFFSET".
static const char *find_long_name(const Archive *archive, ArchiveMember *member) {
    Text reference = without_front(member->name, 1);
    uint64_t offset = take_number(&reference, 10);
    if (archive->is_thin && reference.length && reference.bytes[0] == ':')
        member->nested_offset = number_in(without_front(reference, 1), 10);
    if (offset >= archive->long_names.length)
        return "the name of a member lies outside the archive's table of names";
    Text name = without_front(archive->long_names, offset);
    const char *end = memchr(name.bytes, '\n', name.length);
    member->name = (Text){name.bytes, end ? (size_t)(end - name.bytes) : name.length};
    return NULL;
}

static const char *find_bsd_name(ArchiveMember *member) {
    uint64_t length = number_in(without_front(member->name, strlen(BSD_NAME_PREFIX)), 10);
    if (!member->bytes || length > member->size)
        return "the name of a member is longer than the member";
    member->name = (Text){member->bytes, length};
    member->bytes += length;
    member->size -= length;
    return NULL;
}

static bool is_numbered(Text name, const char *prefix) {
    size_t length = strlen(prefix);
    return name.length > length && memcmp(name.bytes, prefix, length) == 0 &&
           name.bytes[length] >= '0' && name.bytes[length] <= '9';
}

const char *archive_member_at(const Archive *archive, uint64_t offset, ArchiveMember *member) {
    const char *problem = read_header(archive, offset, member);
    if (problem)
        return problem;
    if (is_numbered(member->name, "/"))
        problem = find_long_name(archive, member);
    else if (is_numbered(member->name, BSD_NAME_PREFIX))
        problem = find_bsd_name(member);
    Text *name = &member->name;
    name->length = strnlen(name->bytes, name->length);
    if (name->length && name->bytes[name->length - 1] == '/')
        name->length--;
    return problem;
}

// The index is a count, that many offsets of members, and that many names.
static const char *read_index(Archive *archive, const ArchiveMember *index, size_t offset_size) {
    static const char damaged[] = "the archive's index of symbols is damaged";
    if (index->size < offset_size)
        return damaged;
    uint64_t count = load_big_endian(index->bytes, offset_size);
    if (count >= index->size / offset_size)
        return damaged;
    const char *names = index->bytes + (count + 1) * offset_size;
    const char *at = names, *end = index->bytes + index->size;
    for (uint64_t i = 0; i < count; i++, at++) {
        at = memchr(at, '\0', end - at);
        if (!at)
            return damaged;
    }
    archive->symbol_count = count;
    archive->offset_size = offset_size;
    archive->symbol_offsets = index->bytes + offset_size;
    archive->symbol_names = names;
    return NULL;
}

static const char *read_tables(Archive *archive, const void *bytes, size_t size, bool wants_index) {
    *archive = (Archive){.bytes = bytes, .size = size, .first_member = SARMAG};
    if (!is_archive(bytes, size))
        return "the file is not an archive";
    archive->is_thin = memcmp(bytes, THIN_ARCHIVE_MAGIC, SARMAG) == 0;
    while (archive->first_member < size) {
        ArchiveMember table;
        const char *problem = read_header(archive, archive->first_member, &table);
        if (problem || !is_table_name(table.name))
            return problem;
        if (text_is(table.name, "//")) {
            archive->long_names = (Text){table.bytes, table.size};
        } else {
            size_t offset_size = text_is(table.name, "/") ? sizeof(uint32_t) : sizeof(uint64_t);
            archive->has_index = true;
            problem = wants_index ? read_index(archive, &table, offset_size) : NULL;
            if (problem)
                return problem;
        }
        archive->first_member = table.next_offset;
    }
    return NULL;
}

const char *archive_open(Archive *archive, const void *bytes, size_t size) {
    return read_tables(archive, bytes, size, true);
}

const char *archive_open_members(Archive *archive, const void *bytes, size_t size) {
    return read_tables(archive, bytes, size, false);
}

ArchiveStamp archive_member_stamp(const ArchiveMember *member) {
    return (ArchiveStamp){.date = number_in(FIELD(member->header, ar_date), 10),
                          .user = number_in(FIELD(member->header, ar_uid), 10),
                          .group = number_in(FIELD(member->header, ar_gid), 10),
                          .mode = number_in(FIELD(member->header, ar_mode), 8)};
}

char *archive_member_path(const char *archive_path, const ArchiveMember *member) {
    bool is_absolute = member->name.length && member->name.bytes[0] == '/';
    int folder_length = is_absolute ? 0 : path_base_name(archive_path) - archive_path;
    return format_string("%.*s%.*s", folder_length, archive_path, TEXT_ARGUMENTS(member->name));
}

bool archive_next_symbol(const Archive *archive, ArchiveSymbol *symbol) {
    size_t number = symbol->next_number++;
    if (number >= archive->symbol_count)
        return false;
    symbol->name =
        text_of(number ? symbol->name.bytes + symbol->name.length + 1 : archive->symbol_names);
    symbol->member_offset = load_big_endian(archive->symbol_offsets + number * archive->offset_size,
                                            archive->offset_size);
    return true;
}

bool is_bsd_index(const ArchiveMember *member) {
    Text prefix = text_of("__.SYMDEF");
    return text_equal((Text){member->name.bytes, MIN(member->name.length, prefix.length)}, prefix);
}
