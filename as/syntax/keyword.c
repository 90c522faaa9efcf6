// Keywords mean the same in either case, so each spelling is tied to its lower-case twin.
#include "as/syntax/keyword.h"

#include "as/x86/instruction.h"

#include <ctype.h>

Keyword *keyword_fold(Assembler *as, Keyword *keyword) {
    size_t length = keyword->spelling.length;
    char *lower = arena_copy(&as->arena, keyword->spelling.text, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)lower[i]);
    Keyword *folded = intern(&as->keywords, (Text){lower, length});
    if (!folded->folded)
        folded->prefix = prefix_named(lower);
    return keyword->folded = folded->folded = folded;
}
