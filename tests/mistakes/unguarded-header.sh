# A header without a guard is included twice. However much it defines, that is one error.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

printf 'struct point { int x, y; };\nenum axis { X, Y };\n' >point.h
echo '#include "point.h"' >line.h
printf '#include "point.h"\n#include "line.h"\nint main(void) { return X; }\n' >draw.c
shown 1 mini-cc draw.c
prepend "$(advice 'at the top of ([a-z.]*),')" "$(advice "put '([^']*)'")"
builds draw.c

# A mistake of another kind is still reported.
sed -i 1d point.h
echo 'int other = missing;' >>draw.c
refuses "draw.c:4:.*'missing'" mini-cc draw.c
equal "$(grep -c 'error:' stderr)" 2
