#include "binutils/common/object/version_records.h"

typedef struct Chains {
    VersionRecords *records;
    const Elf_Data *data;
    Text names;
} Chains;

static bool read_record(const Chains *chains, uint64_t offset, void *record, size_t size) {
    if (!range_fits(offset, size, chains->data->d_size))
        return false;
    memcpy(record, (const char *)chains->data->d_buf + offset, size);
    return true;
}

// Chains that share records could make far more of them than the section has room for.
static bool add(const Chains *chains, VersionRecord record, uint32_t name) {
    record.name = string_at(chains->names, name);
    if (!record.name || chains->records->count > chains->data->d_size / sizeof(GElf_Verdaux))
        return false;
    VECTOR_PUSH(*chains->records, record);
    return true;
}

static bool add_definition(const Chains *chains, uint64_t at, uint32_t *step) {
    GElf_Verdef version;
    if (!read_record(chains, at, &version, sizeof version))
        return false;
    *step = version.vd_next;
    VersionRecord record = {.offset = at,
                            .hash = version.vd_hash,
                            .flags = version.vd_flags,
                            .number = version.vd_ndx,
                            .revision = version.vd_version,
                            .count = version.vd_cnt};
    at += version.vd_aux;
    for (size_t i = 0; i == 0 || i < version.vd_cnt; i++) { // the first name is its own
        GElf_Verdaux name;
        if (!read_record(chains, at, &name, sizeof name) || !add(chains, record, name.vda_name))
            return false;
        at += name.vda_next;
        record = (VersionRecord){.is_child = true, .offset = at};
    }
    return true;
}

static bool add_needs(const Chains *chains, uint64_t at, uint32_t *step) {
    GElf_Verneed file;
    if (!read_record(chains, at, &file, sizeof file) ||
        !add(chains,
             (VersionRecord){.offset = at, .revision = file.vn_version, .count = file.vn_cnt},
             file.vn_file))
        return false;
    *step = file.vn_next;
    at += file.vn_aux;
    for (size_t i = 0; i < file.vn_cnt; i++) {
        GElf_Vernaux need;
        if (!read_record(chains, at, &need, sizeof need))
            return false;
        VersionRecord record = {.is_child = true,
                                .offset = at,
                                .hash = need.vna_hash,
                                .flags = need.vna_flags,
                                .number = need.vna_other};
        if (!add(chains, record, need.vna_name))
            return false;
        at += need.vna_next;
    }
    return true;
}

bool version_records_read(VersionRecords *records, const Elf_Data *data, Text names) {
    *records = (VersionRecords){0};
    Chains chains = {records, data, names};
    uint32_t step = 1;
    bool is_sound = data != NULL;
    for (uint64_t at = 0; is_sound && step; at += step)
        is_sound = data->d_type == ELF_T_VDEF ? add_definition(&chains, at, &step)
                                              : add_needs(&chains, at, &step);
    return is_sound;
}

bool version_records_load(VersionRecords *records, const Object *object, const Section *section) {
    *records = (VersionRecords){0};
    return !section || !section->header.sh_info ||
           version_records_read(records, section_data(section),
                                object_string_table(object, section->header.sh_link)) ||
           object_error(object, "the symbol versions in %s are damaged", section->name);
}
