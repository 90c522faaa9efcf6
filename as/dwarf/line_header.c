// Most of the header is the list of source files, whose form changed in DWARF 5.
#include "as/dwarf/line_header.h"

#include "as/assembler.h"
#include "as/dwarf/format.h"
#include "lib/base/file.h"

// How many operands each standard opcode has.
static const char OPERAND_COUNTS[OPCODE_BASE - 1] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

typedef struct FileEntry {
    const char *name;
    size_t folder;
} FileEntry;

// The header lists folders apart from files. Folder 0 is that of the compilation.
typedef struct Paths {
    Strings folders;
    Map folder_numbers;
    VECTOR(FileEntry) files;
} Paths;

static size_t folder_number(Assembler *as, Paths *paths, const char *folder) {
    size_t **number = (size_t **)map_slot(&paths->folder_numbers, text_of(folder));
    if (!*number) {
        *number = ARENA_NEW(&as->arena, size_t);
        **number = paths->folders.count;
        VECTOR_PUSH(paths->folders, folder);
    }
    return **number;
}

static FileEntry split_path(Assembler *as, Paths *paths, const LineFile *file) {
    if (!file->name) // an empty name would end the list
        return (FileEntry){"<unused>", 0};
    const char *path = debug_path(as, file->name), *base = path_base_name(path);
    if (file->folder && *file->folder && *path != '/')
        return (FileEntry){path, folder_number(as, paths, debug_path(as, file->folder))};
    if (base <= path + 1 || !*base)
        return (FileEntry){*path ? path : "<unnamed>", 0};
    return (FileEntry){base,
                       folder_number(as, paths, arena_copy(&as->arena, path, base - path - 1))};
}

static Paths collect_paths(Assembler *as) {
    LineFile *files = as->lines.files.items;
    if (!files[0].name && as->lines.files.count > 1)
        files[0] = files[1];
    Paths paths = {0};
    bool names_folder = as->lines.version >= 5 && files[0].folder && *files[0].folder;
    folder_number(as, &paths,
                  names_folder ? debug_path(as, files[0].folder) : debug_current_folder(as));
    // Before version 5, folder 0 is whatever .debug_info says, so no path is known to be in it.
    if (as->lines.version < 5)
        map_free(&paths.folder_numbers);
    for (size_t i = 0; i < as->lines.files.count; i++) {
        FileEntry entry = split_path(as, &paths, &files[i]);
        VECTOR_PUSH(paths.files, entry);
    }
    return paths;
}

static void put_path(Assembler *as, Section *section, const char *path) {
    Section *strings = section_named(as, ".debug_line_str");
    strings->flags |= SHF_MERGE | SHF_STRINGS;
    strings->entry_size = 1;
    put_reference(as, section, strings, section_end(strings), OFFSET_SIZE);
    put_c_string(&strings->bytes, path);
}

// From version 5, each list begins by describing its own columns.
static void put_described_paths(Assembler *as, Section *section, const Paths *paths) {
    Buffer *bytes = &section->bytes;
    static const char COLUMNS[] = {DW_LNCT_path,  DW_FORM_line_strp, DW_LNCT_directory_index,
                                   DW_FORM_udata, DW_LNCT_MD5,       DW_FORM_data16};
    put_char(bytes, 1);
    put_bytes(bytes, COLUMNS, 2);
    put_uleb128(bytes, paths->folders.count);
    for (size_t i = 0; i < paths->folders.count; i++)
        put_path(as, section, paths->folders.items[i]);

    bool has_checksums = false;
    for (size_t i = 0; i < paths->files.count; i++)
        has_checksums |= as->lines.files.items[i].has_checksum;
    put_char(bytes, 2 + has_checksums);
    put_bytes(bytes, COLUMNS, 2 * (2 + has_checksums));
    put_uleb128(bytes, paths->files.count);
    for (size_t i = 0; i < paths->files.count; i++) {
        put_path(as, section, paths->files.items[i].name);
        put_uleb128(bytes, paths->files.items[i].folder);
        for (int half = 1; has_checksums && half >= 0; half--)
            put_little_endian(bytes, __builtin_bswap64(as->lines.files.items[i].checksum[half]), 8);
    }
}

// Before version 5, entry 0 of each list is implied.
static void put_plain_paths(Buffer *bytes, const Paths *paths) {
    for (size_t i = 1; i < paths->folders.count; i++)
        put_c_string(bytes, paths->folders.items[i]);
    put_char(bytes, 0);
    for (size_t i = 1; i < paths->files.count; i++) {
        put_c_string(bytes, paths->files.items[i].name);
        put_uleb128(bytes, paths->files.items[i].folder);
        put_repeated(bytes, 0, 2); // the time and size are not known
    }
    put_char(bytes, 0);
}

void put_line_header(Assembler *as, Section *section) {
    Buffer *bytes = &section->bytes;
    int version = as->lines.version;
    put_little_endian(bytes, version, 2);
    if (version >= 5)
        put_bytes(bytes, (char[]){ADDRESS_SIZE, 0}, 2); // and no segment selector
    size_t mark = begin_length(bytes);
    put_char(bytes, 1); // the shortest instruction
    if (version >= 4)
        put_char(bytes, 1); // operations in an instruction
    put_bytes(bytes, (char[]){ROW_IS_STATEMENT, LINE_BASE, LINE_RANGE, OPCODE_BASE}, 4);
    put_bytes(bytes, OPERAND_COUNTS, sizeof OPERAND_COUNTS);
    Paths paths = collect_paths(as);
    if (version >= 5)
        put_described_paths(as, section, &paths);
    else
        put_plain_paths(bytes, &paths);
    end_length(bytes, mark);
}
