// An archive's member as `ar tv` and `objdump -a` list it, in the manner of `ls -l`.
#pragma once

#include "lib/base/buffer.h"
#include "lib/elf/archive.h"

// Its permissions, owner, size and date, which go before its name.
void put_member_details(Buffer *buffer, ArchiveStamp stamp, size_t size);
