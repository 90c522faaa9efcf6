# The preprocessor's mistakes are located and explained.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

mkdir include
touch mine.h include/deep.h
rejects 'bad\.c:1:10: error: dstio\.h: No such file' '#include <dstio.h>'
has stderr 'did you mean <stdio\.h>'
rejects 'did you mean <stdio\.h>' '#include <Stdio.h>'
rejects 'did you mean <stdlib\.h>' '#include <cstdlib>'
rejects 'did you mean <sys/types\.h>' '#include <sys\\\\types.h>'
rejects 'write "mine\.h"' '#include <mine.h>'
rejects 'add -Iinclude' '#include "deep.h"'
rejects 'No such file' '#include <conio.h>'
lacks stderr note
rejects "left curly double quote .*type '\"'" '#include \0342\0200\0234mine.h\0342\0200\0235'
rejects 'did you mean #include' '#inlcude <stdio.h>'

echo '#include "inner.h"' >outer.h
printf "\n#error can't go on\n" >inner.h
rejects "^inner\.h:2:2: error: #error can't go on$" '\n\n#include "outer.h"'
has stderr '^In file included from outer\.h:1,$' '^ +from bad\.c:3:$'

rejects "bad\.c:2:1: error: macro 'F' takes 2 arguments, but is given 1" '#define F(a, b)\nF(1)'
has stderr "bad\.c:1:9: note: 'F' was defined here"
rejects "unterminated call of macro 'F'" '#define F(a)\nF("1);'
has stderr 'quote is not closed'
rejects "pasting '\+' and '-'" '#define P(a) a ## -\nP(+)'
rejects 'bad\.c:2:5: error: division by zero' '#define D 1 / 0\n#if D\n#endif'
has stderr "bad\.c:1:13: note: expanded from macro 'D'"
rejects 'bad\.c:1:2: error: unterminated #ifdef' '#ifdef A\nx'
rejects '#else after #else' '#if 1\n#else\n#else\n#endif'
rejects '#endif without #if' '#endif'
rejects "use '=='" '#if A = 1\n#endif'
rejects 'cannot evaluate .sizeof' '#if sizeof(int) == 4\n#endif'
rejects 'no expression, once' '#define E\n#if E\n#endif'
rejects 'only 64-bit integers' '#if 1.5\n#endif'
rejects 'bad\.c:1:3: error: unterminated comment' 'a /* b'
rejects 'duplicate macro parameter' '#define F(a, a)'
rejects "'#' is not followed" '#define F(a) #b'
rejects "'##' needs a token" '#define F ## b'
rejects 'unterminated __VA_OPT__' '#define F(...) __VA_OPT__(a'
rejects 'macro name' '#define 3 4'
rejects "poisoned 'gets'" '#pragma GCC poison gets\ngets();'
rejects "poisoned 'gets'" '#pragma GCC poison gets\n#define DROP(x)\nDROP(1 + gets)'
rejects 'error: stop here' '_Pragma("GCC error \\"stop here\\"")'
rejects 'terminated due to -fmax-errors=1' '#error a\n#error b' -fmax-errors=1

warns "'A' redefined" '#define A 1\n#define A 2'
gives '' -Werror <<<$'#define A(x) x + 1\n#define A( x )  x /**/ +  1'
warns 'missing terminating " character' '#define S "open'
warns "'U' is not defined" '#if U\n#endif' -Wundef
warns 'overflow' '#if 9223372036854775807 + 1\n#endif'
warns 'extra tokens' '#if 1\n#endif A'
warns 'within a comment' '/* a /* b */' -Wall
rejects '#warning careful \[-Werror=cpp\]' '#warning careful' -Werror
gives '#pragma GCC diagnostic ignored "-Wcpp"' -Werror <<<$'#pragma GCC diagnostic ignored "-Wcpp"\n#warning no'

rejects '^\[\{' '#define F(a)\nF(1, "\0351")\n#error "\0351"' -fdiagnostics-format=json
equal "$(python3 -c 'import json; a, b = json.load(open("stderr")); print(a["children"][0]["kind"], b["locations"][0]["caret"]["line"])')" 'note 3'
