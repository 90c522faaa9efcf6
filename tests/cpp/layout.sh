# Text keeps its lines and columns, and notes say where expansions came from.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

echo 'int in_header;' >a.h
cat >a.c <<'END'
#include "a.h"
#define TWICE(x) (2 * x)
#define NONE
  int /* gap */ a   = NONE 1; // gone
int b = TWICE(a + 1) + TWICE(
    b) /* two
  lines */ ;
#line 50 "other.c"
__LINE__ __FILE__
END
cat >expected <<'END'
# 1 "a.c"
# 1 "a.h" 1
int in_header;
# 2 "a.c" 2


  int           a   =      1;
int b = (2 * a + 1) + (2 * b)

           ;
# 50 "other.c"
50 "other.c"
END
mini-cpp a.c | diff expected -
mini-cpp expected | diff <(echo '# 1 "expected"' && cat expected) -

mini-cpp -fmacro-notes a.c >noted.i
grep -qF 'int b = /*=1,2,0,TWICE,"a.c"*//*{1,9*/(2 * /*:6*/a + 1/*;*/)/*}21*/ + /*{1,24*/' noted.i
lines_in() { tokens --lines <"$1"; }
same_output lines_in noted.i --versus lines_in expected

mini-cpp -C a.c >comments.i
has comments.i '^  int /\* gap \*/ a .*1; // gone$' '^  lines \*/ ;$'
mini-cpp -P a.c >plain.i
lacks plain.i '^#' '^$'

printf '#define HASH #\nHASH pragma x\n' | mini-cpp >hash.i
has hash.i '^ # pragma x'
