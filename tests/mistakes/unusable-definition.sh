# The definition is there, but is static, a plain inline, misspelt, or C++.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

write_shapes
mkdir kept
mv area.c kept

sed 's/^/static /' kept/area.c >static.c
shown 1 mini-cc main.c static.c
sed 's/^/inline /' kept/area.c >inline.c
shown 1 mini-cc main.c inline.c
for word in static inline; do
    refuses "^$word.c:1: note: .*'$word'" mini-cc -O2 main.c "$word.c"
    sed -i "s/$(advice "remove '(.*)'") //" "$word.c"
    builds main.c "$word.c"
    rm "$word.c"
done

sed 's/^/inline /' kept/area.c >area.h
sed '1s/.*/#include "area.h"/' main.c >header.c
refuses "^area.h:1: note: .*make it 'static inline'" mini-cc header.c
sed -i "s/inline/$(advice "make it '(.*)'")/" area.h
builds header.c

sed 's/area/aera/' kept/area.c >typo.c
shown 1 mini-cc main.c typo.c
sed -i "s/area/$(advice "did you mean '([a-z]*)'")/" main.c
builds main.c typo.c

write_shapes
mv area.c area.cc
g++ -c area.cc
shown 1 mini-cc main.c area.o
prepend area.cc "$(advice '(extern "C")')"
g++ -c area.cc
builds main.c area.o
