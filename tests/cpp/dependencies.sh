# Rules for make.
# shellcheck disable=SC2016 # the dollar signs are not for the shell
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

echo '#include <stddef.h>' >a.h
printf '#include "a.h"\n#include "./a.h"\nint x;\n' >main.c
equal "$(mini-cpp -MM main.c)" 'main.o: main.c a.h'
equal "$(mini-cpp -MM -MP -MT 'a$b' -MQ 'c$d' main.c)" $'a$b c$$d: main.c a.h\na.h:'
mini-cpp -M main.c -o all.d
has all.d 'lib/mini/include/stddef\.h'
lacks all.d 'int x'
mini-cpp -MMD main.c -o out.i
has out.i 'int x'
has out.d '^main\.o: main\.c a\.h$'
equal "$(echo '#include "made.h"' | mini-cpp -MM -MG)" '-: made.h'

odd='it is #1: $5.h'
touch "$odd"
echo "#include \"$odd\"" >odd.c
mini-cpp -MMD -MP -MF odd.d odd.c odd.i
printf 'odd.o:\n\ttouch odd.o\n-include odd.d\n' >Makefile
make -s
make -q
touch -d tomorrow "$odd"
exits 1 make -q 2>stderr

refuses 'also an input' mini-cpp -MM main.c -MF a.h
has a.h stddef
refuses 'need one of' mini-cpp -MF x.d main.c
