# A variable is defined in a header.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

echo 'int verbose;' >config.h
printf '#include "config.h"\nint main(void) { return verbose; }\n' >main.c
echo '#include "config.h"' >log.c
shown 1 mini-cc main.c log.c
sed -i "s/^/$(advice "declare the variable '([a-z]*)'") /" config.h
echo 'int verbose;' >>log.c
builds main.c log.c

# A function there has its own fix, and does not hide the variable's.
printf 'int verbose;\nint level(void) { return 1; }\n' >config.h
refuses "'extern'" mini-cc main.c log.c
has stderr '^config.h:2: error' "'static inline'"
