#include "lib/elf/identify.h"

#include <elf.h>

// How much of a file is searched for telling words.
enum { SAMPLE_SIZE = 4096 };

typedef struct Clue {
    char text[16];
    FileKind kind;
} Clue;

static const Clue magic_numbers[] = {
    {ELFMAG, FILE_ELF},
    {"#!", FILE_SCRIPT},
    {"\xcf\xfa\xed\xfe", FILE_MACH_O},
    {"\xce\xfa\xed\xfe", FILE_OLD_MACH_O},
    {"\xfe\xed\xfa", FILE_OLD_MACH_O},
    {"\xca\xfe\xba\xbe", FILE_UNIVERSAL_MACH_O},
    {"\xca\xfe\xba\xbf", FILE_UNIVERSAL_MACH_O},
    {"MZ", FILE_PE},
    {"\x64\x86", FILE_COFF},
    {"\x64\xaa", FILE_COFF},
    {"\x4c\x01", FILE_COFF},
    {"BC\xc0\xde", FILE_LLVM_BITCODE},
    {"\xde\xc0\x17\x0b", FILE_LLVM_BITCODE},
    {"gpch", FILE_PRECOMPILED_HEADER},
    {"CPCH", FILE_PRECOMPILED_HEADER},
    {"\x1f\x8b", FILE_COMPRESSED},
    {"\3757zXZ", FILE_COMPRESSED},
    {"\x28\xb5\x2f\xfd", FILE_COMPRESSED},
    {"BZh", FILE_COMPRESSED},
    {"PK\3\4", FILE_COMPRESSED},
};

static const Clue suffixes[] = {
    {".c", FILE_C_SOURCE},    {".i", FILE_C_SOURCE},       {".h", FILE_C_HEADER},
    {".cc", FILE_CXX_SOURCE}, {".cpp", FILE_CXX_SOURCE},   {".cxx", FILE_CXX_SOURCE},
    {".s", FILE_ASSEMBLY},    {".S", FILE_ASSEMBLY},       {".asm", FILE_ASSEMBLY},
    {".sh", FILE_SCRIPT},     {".py", FILE_SCRIPT},        {".la", FILE_LIBTOOL},
    {".lo", FILE_LIBTOOL},    {".ld", FILE_LINKER_SCRIPT}, {".lds", FILE_LINKER_SCRIPT},
};

// The first of these that is found decides.
static const Clue telling_words[] = {
    {"GNU ld script", FILE_LINKER_SCRIPT},
    {"OUTPUT_FORMAT", FILE_LINKER_SCRIPT},
    {".globl", FILE_ASSEMBLY},
    {"\t.text", FILE_ASSEMBLY},
    {"\t.file", FILE_ASSEMBLY},
    {"#include", FILE_C_SOURCE},
    {"# 1 \"", FILE_C_SOURCE},
    {"int main", FILE_C_SOURCE},
    {"GROUP (", FILE_LINKER_SCRIPT},
    {"GROUP(", FILE_LINKER_SCRIPT},
    {"INPUT (", FILE_LINKER_SCRIPT},
    {"INPUT(", FILE_LINKER_SCRIPT},
    {"SECTIONS", FILE_LINKER_SCRIPT},
};

static bool is_text(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] < '\a' || (bytes[i] > '\r' && bytes[i] < ' ' && bytes[i] != '\033'))
            return false;
    return true;
}

static FileKind identify_text(const char *path, const void *bytes, size_t size) {
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (ends_with(path, suffixes[i].text))
            return suffixes[i].kind;
    for (size_t i = 0; i < COUNT_OF(telling_words); i++)
        if (memmem(bytes, size, telling_words[i].text, strlen(telling_words[i].text)))
            return telling_words[i].kind;
    return FILE_TEXT;
}

FileKind identify_file(const char *path, const void *bytes, size_t size) {
    if (!size)
        return FILE_EMPTY;
    if (is_archive(bytes, size))
        return FILE_ARCHIVE;
    if (size >= 4 && memcmp(bytes, "\0asm", 4) == 0)
        return FILE_WEBASSEMBLY;
    size = MIN(size, SAMPLE_SIZE);
    for (size_t i = 0; i < COUNT_OF(magic_numbers); i++) {
        const Clue *magic = &magic_numbers[i];
        size_t length = strlen(magic->text);
        if (length <= size && memcmp(bytes, magic->text, length) == 0 &&
            (magic->kind == FILE_SCRIPT || !is_text(bytes, size)))
            return magic->kind;
    }
    return is_text(bytes, size) ? identify_text(path, bytes, size) : FILE_UNKNOWN;
}

bool is_mac_archive(const Archive *archive) {
    ArchiveMember first;
    if (archive_member_at(archive, archive->first_member, &first) ||
        (is_bsd_index(&first) && archive_member_at(archive, first.next_offset, &first)))
        return false;
    return first.bytes && identify_file("", first.bytes, first.size) == FILE_MACH_O;
}

const char *describe_file_kind(FileKind kind) {
    switch (kind) {
    case FILE_ELF: return "an ELF file";
    case FILE_ARCHIVE: return "an archive; take out the member you want with 'ar x'";
    case FILE_EMPTY: return "empty; the command that should have written it may have failed";
    case FILE_C_SOURCE: return "C source; compile it with -c first";
    case FILE_C_HEADER: return "a C header; compile a source file that includes it with -c first";
    case FILE_CXX_SOURCE: return "C++ source; compile it with 'c++ -c' first";
    case FILE_ASSEMBLY: return "assembly source; assemble it with 'as' or 'cc -c' first";
    case FILE_SCRIPT: return "a script, not a compiled program; read it as text";
    case FILE_LINKER_SCRIPT: return "a linker script; read it as text to see the files it names";
    case FILE_LIBTOOL: return "libtool's description of a file; the real one is under .libs";
    case FILE_TEXT: return "text, not an object file";
    case FILE_MACH_O:
        return "a Mach-O file, for macOS, which only nm, size and objdump read; rebuild it for "
               "Linux, which uses ELF";
    case FILE_OLD_MACH_O:
        return "a Mach-O file for a 32-bit or big-endian Mac, which is not supported";
    case FILE_UNIVERSAL_MACH_O:
        return "a universal Mach-O file, for macOS, with code for several processors; take out one "
               "with 'lipo -thin' for nm, size or objdump to read";
    case FILE_PE: return "a PE file, for Windows; rebuild it for Linux, which uses ELF";
    case FILE_COFF: return "a PE/COFF object, for Windows; rebuild it for Linux, which uses ELF";
    case FILE_LLVM_BITCODE: return "LLVM bitcode; compile it again without -flto or -emit-llvm";
    case FILE_WEBASSEMBLY: return "WebAssembly; rebuild it for Linux, which uses ELF";
    case FILE_PRECOMPILED_HEADER:
        return "a precompiled header; compile the .c file with -c, not the .h file";
    case FILE_COMPRESSED: return "compressed; unpack it first";
    case FILE_UNKNOWN: break;
    }
    return "not an ELF file or an archive: file format not recognized";
}
