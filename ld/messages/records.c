// Looking up one name for a message. A link shows few messages, so there is no index.
#include "ld/messages/records.h"

bool find_record(const InputFile *file, Text name, unsigned roles, RecordDetails *details) {
    RecordReader reader = {.rest = file->types};
    for (TypeRecord record; next_type_record(&reader, &record);) {
        if (roles & ROLE_BIT(record.role) && text_equal(record.name, name)) {
            *details = type_record_details(&record);
            return true;
        }
    }
    return false;
}
