#include "binutils/common/object/dynamic.h"

#define TAG(name, kind)                                                                            \
    { DT_##name, DYNAMIC_##kind, #name }

static const DynamicTag tags[] = {
    TAG(NULL, HEX),           TAG(NEEDED, STRING),     TAG(PLTRELSZ, SIZE),
    TAG(PLTGOT, HEX),         TAG(HASH, HEX),          TAG(STRTAB, HEX),
    TAG(SYMTAB, HEX),         TAG(RELA, HEX),          TAG(RELASZ, SIZE),
    TAG(RELAENT, SIZE),       TAG(STRSZ, SIZE),        TAG(SYMENT, SIZE),
    TAG(INIT, HEX),           TAG(FINI, HEX),          TAG(SONAME, STRING),
    TAG(RPATH, STRING),       TAG(SYMBOLIC, HEX),      TAG(REL, HEX),
    TAG(RELSZ, SIZE),         TAG(RELENT, SIZE),       TAG(PLTREL, HEX),
    TAG(DEBUG, HEX),          TAG(TEXTREL, HEX),       TAG(JMPREL, HEX),
    TAG(BIND_NOW, NOTHING),   TAG(INIT_ARRAY, HEX),    TAG(FINI_ARRAY, HEX),
    TAG(INIT_ARRAYSZ, SIZE),  TAG(FINI_ARRAYSZ, SIZE), TAG(RUNPATH, STRING),
    TAG(FLAGS, HEX),          TAG(PREINIT_ARRAY, HEX), TAG(PREINIT_ARRAYSZ, SIZE),
    TAG(SYMTAB_SHNDX, HEX),   TAG(RELRSZ, SIZE),       TAG(RELR, HEX),
    TAG(RELRENT, SIZE),       TAG(GNU_PRELINKED, HEX), TAG(GNU_CONFLICTSZ, SIZE),
    TAG(GNU_LIBLISTSZ, SIZE), TAG(CHECKSUM, HEX),      TAG(PLTPADSZ, SIZE),
    TAG(MOVEENT, SIZE),       TAG(MOVESZ, SIZE),       TAG(POSFLAG_1, HEX),
    TAG(SYMINSZ, HEX),        TAG(SYMINENT, HEX),      TAG(GNU_HASH, HEX),
    TAG(TLSDESC_PLT, HEX),    TAG(TLSDESC_GOT, HEX),   TAG(GNU_CONFLICT, HEX),
    TAG(GNU_LIBLIST, HEX),    TAG(CONFIG, STRING),     TAG(DEPAUDIT, STRING),
    TAG(AUDIT, STRING),       TAG(PLTPAD, HEX),        TAG(MOVETAB, HEX),
    TAG(SYMINFO, HEX),        TAG(VERSYM, HEX),        TAG(RELACOUNT, COUNT),
    TAG(RELCOUNT, COUNT),     TAG(FLAGS_1, HEX),       TAG(VERDEF, HEX),
    TAG(VERDEFNUM, COUNT),    TAG(VERNEED, HEX),       TAG(VERNEEDNUM, COUNT),
    TAG(AUXILIARY, STRING),   TAG(FILTER, STRING),
};

const DynamicTag *dynamic_tag(uint64_t tag) {
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (tags[i].tag == tag)
            return &tags[i];
    return NULL;
}

DynamicEntries dynamic_entries(const Object *object, Text bytes) {
    DynamicEntries entries = {0};
    size_t word = object_word_size(object);
    for (size_t at = 0; at + 2 * word <= bytes.length; at += 2 * word) {
        GElf_Dyn entry = {object_load(object, bytes.bytes + at, word),
                          {object_load(object, bytes.bytes + at + word, word)}};
        VECTOR_PUSH(entries, entry);
        if (entry.d_tag == DT_NULL)
            break;
    }
    return entries;
}
