// What the compiler and the runtime library agree on for -fsanitize=memory.
//
// Fresh memory is filled with four bytes, over and over. A value that was never set therefore shows
// that by itself, wherever it is copied to and whoever copies it, and whatever writes over it,
// checked or not, has set it. So there is no shadow to keep. Before a value is used, the program
// compares it with the filling:
//
//     int *p = malloc(8);     f6 f4 f7 f5  f6 f4 f7 f5
//     p[0] = 7;               07 00 00 00  f6 f4 f7 f5
//     int n = p[1];           a copy, which is not tested
//     if (n > 0)              n is 0xf5f7f4f6: reported
//
// A correct program may come by those bits too. So it also compares what it has computed, and if
// that is ever the filling, the runtime stops believing in values of that size. One or two bytes
// prove little, so they count only if the bytes beside them are filling too, and only in a program
// that gives unchecked code no chance to write single bytes.
#pragma once

#include <stdint.h>

// As a pointer it is invalid, and as text it is neither ASCII nor UTF-8, and has no end.
#define UNSET_FILLING UINT64_C(0xf5f7f4f6f5f7f4f6)

// The bytes of the filling differ only in the bits that this leaves out.
enum { UNSET_PERIOD = 4, UNSET_COMMON_BITS = 0xfcfc };

// The `kind` of a site of CHECK_MEMORY. Its `name`, if any, is that of the variable that is read,
// and then `detail` is the distance to the site of the declaration. Its `type` names the library
// function that is given the value. The check's values are the address or 0, and the size.
typedef enum UnsetSiteKind {
    UNSET_VALUE,    // is used, and has 4 or 8 bytes
    UNSET_RECEIVED, // the same, where it can only be a copy of something else
    UNSET_BYTES,    // is used, and has 1 or 2
    UNSET_MEMBER,   // the same, as a member or an element that is declared so
    UNSET_SURELY,   // is used, and no correct program could have made it
    UNSET_TOLD,     // is used, and a flag says that it was copied from unset bytes
    UNSET_COPIED,   // is copied, so a later report may name where it came from
    UNSET_MADE,     // was computed, and just happens to equal the filling
} UnsetSiteKind;
