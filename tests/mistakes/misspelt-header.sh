# The name of a header is misspelt.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

printf '#include <dstio.h>\nint main(void) { puts("hello"); }\n' >hello.c
shown 1 mini-cc hello.c
sed -i "s|<dstio.h>|$(advice 'did you mean (<.*>)')|" hello.c
builds hello.c
