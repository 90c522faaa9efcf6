# Where headers are looked for, and when they are not read again.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

mkdir quote angle system after env sub
for folder in quote angle system after env; do
    printf '%s\n#if __has_include_next(<x.h>)\n#include_next <x.h>\n#endif\n' "$folder" >"$folder/x.h"
done
folders=(-idirafter after -isystem system -Iangle -iquote quote)
gives 'quote angle system after' "${folders[@]}" <<<'#include "x.h"'
CPATH='env' gives 'angle env system after' "${folders[@]}" <<<'#include <x.h>'
C_INCLUDE_PATH='env' gives 'angle system env after' -Isystem -I./angle "${folders[@]}" <<<'#include <x.h>'
gives 'angle' -Iangle '-DNAME=<x.h>' <<<'#include NAME'

mini-cpp -v "${folders[@]}" -nostdinc </dev/null 2>&1 >out | tr '\n' '|' >listed
has listed '^#include "..." search starts here:\| quote\|#include <...> search starts here:\| angle\| system\| after\|End'

mkdir -p root/usr/include
echo rooted >root/usr/include/stdio.h
gives rooted --sysroot=root <<<'#include <stdio.h>'

echo '#include "inner.h"' >sub/outer.h
echo '__FILE__ __INCLUDE_LEVEL__ __BASE_FILE__' >sub/inner.h
gives '"new/inner.h" 2 "<stdin>"' -ffile-prefix-map=sub=new -H <<<'#include "sub/outer.h"' 2>tree
equal "$(cat tree)" $'. sub/outer.h\n.. sub/inner.h'

printf '#pragma once\nonce\n' >once.h
ln -s once.h link.h
printf '#include "%s"\n' once.h link.h sub/../once.h | gives once

# Only a conditional that covers the whole file, with no #else, is a guard.
printf '/* c */\n#if !defined(G)\n#define G\nguarded\n#endif // c\n' >guarded.h
printf '#ifndef T\n#define T\n#endif\ntail\n' >tail.h
printf '#ifndef E\n#define E\n#else\nelse\n#endif\n' >else.h
printf '#if !defined O || 1\n#define O\nor\n#endif\n' >or.h
printf '#include "%s.h"\n' guarded guarded tail tail else else or or | gives 'guarded tail tail else or or' -H 2>tree
equal "$(grep -c guarded tree)" 1
printf '#include "guarded.h"\n#undef G\n#include "guarded.h"\n' | gives 'guarded guarded'

printf '#define M 7\ntext\n' >first.h
gives 'text 7' -include first.h <<<M
gives '7' -imacros first.h <<<M

printf '#pragma GCC system_header\n#define R 1\n#define R 2\n' >quiet.h
gives 2 -Werror -include quiet.h <<<R

# In a computed name, a space counts unless it stands before a macro.
mkdir spaced
echo joined >spaced/ab.h
echo apart >'spaced/a b.h'
printf '#define D spaced/\n#define F ab.h\n#define N < D F >\n#include N\n' | gives joined -I.
printf '#define N <spaced/a b.h>\n#include N\n' | gives apart -I.
