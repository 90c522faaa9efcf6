/* <iso646.h>: words for the operators that some national keyboards lack. */
#ifndef _ISO646_H
#define _ISO646_H

/* clang-format off */
#define and &&
#define and_eq &=
#define bitand &
#define bitor |
#define compl ~
#define not !
#define not_eq !=
#define or ||
#define or_eq |=
#define xor ^
#define xor_eq ^=
/* clang-format on */

#endif
