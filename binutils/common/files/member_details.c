#include "binutils/common/files/member_details.h"

#include <sys/stat.h>
#include <time.h>

static void put_permissions(Buffer *out, uint32_t mode) {
    // The last letter is one of four: by the special bit, and then by the bit to execute.
    static const struct {
        uint32_t read, write, execute, special;
        char last_letters[2][3];
    } classes[] = {
        {S_IRUSR, S_IWUSR, S_IXUSR, S_ISUID, {"-x", "Ss"}},
        {S_IRGRP, S_IWGRP, S_IXGRP, S_ISGID, {"-x", "Ss"}},
        {S_IROTH, S_IWOTH, S_IXOTH, S_ISVTX, {"-x", "Tt"}},
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        bool is_special = mode & classes[i].special, may_execute = mode & classes[i].execute;
        put_char(out, mode & classes[i].read ? 'r' : '-');
        put_char(out, mode & classes[i].write ? 'w' : '-');
        put_char(out, classes[i].last_letters[is_special][may_execute]);
    }
}

void put_member_details(Buffer *buffer, ArchiveStamp stamp, size_t size) {
    char date[64];
    strftime(date, sizeof date, "%b %e %H:%M %Y", localtime(&(time_t){stamp.date}));
    put_permissions(buffer, stamp.mode);
    put_format(buffer, " %u/%u %6zu %s ", stamp.user, stamp.group, size, date);
}
