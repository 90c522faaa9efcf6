// The section in which an object made with -flto holds its IR, and the words of the survey, by
// which the linker hands that IR back to the compiler. man/internals/lto.md describes both.
//
// The IR is true only of the object that the assembler first wrote. objcopy may rename a symbol,
// and `ld -r` may join two objects, and neither knows that the IR says otherwise. So the assembler
// seals the file with a hash of all its bytes, and the IR is used only while that still matches.
#pragma once

#include "lib/base/text.h"

#define IR_SECTION ".mini.ir"
#define IR_MAGIC "mini.ir"

// Offsets in the section, whose numbers are little-endian. Only the magic and the version are sure
// to stay where they are. The compiler leaves the two hashes zero.
enum {
    IR_VERSION_AT = 8,   // 8 bytes, as are the others
    IR_SIZE_AT = 16,     // of the contents
    IR_CHECKSUM_AT = 24, // the hash of the contents
    IR_SEAL_AT = 32,     // the hash of the whole file, but for these bytes
    IR_CONTENTS_AT = 40, // which only mini-cc1 can read
};

enum { IR_VERSION = 1 };

typedef enum IrState {
    IR_SEALED,   // it is as the assembler wrote it, and so is its file
    IR_UNUSABLE, // it is of another version, was never sealed, or is in a file that has been edited
    IR_DAMAGED,
} IrState;

// In both, `section` lies within `file`.
void seal_ir_section(char *file, size_t file_size, Text section);
IrState examine_ir_section(Text file, Text section);

// Of a section that is not damaged.
static inline Text ir_contents(Text section) {
    return (Text){section.bytes + IR_CONTENTS_AT, load64(section.bytes + IR_SIZE_AT)};
}

// In the second name that a static symbol gets if another object comes to need it. A program does
// not list those, so that a profiler or a debugger shows the first.
#define SHARED_NAME_MARK ".lto_shared."

#define SURVEY_HEADING "mini-ld survey 1"
#define SURVEY_END "ir" // the last line, which the contents of the sections follow
