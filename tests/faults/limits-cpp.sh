# Past each limit of the preprocessor in man/limits.md there is a clear refusal, within 1 GiB.
# shellcheck source=tests/faults/data/limits.sh
source "$HERE/data/limits.sh"

rejects() {
    cat >bad.c
    past "bad\.c:[0-9]+:.*$1" mini-cpp -std=gnu2x bad.c -o out.i
}
echo '#include "bad.c"' | rejects 'limit of 200'
printf '#if __INCLUDE_LEVEL__ < 99\n#include "bad.c"\n#include "bad.c"\n#endif\n' | rejects 'limit of [0-9]+ uses'
echo "#if $(repeat 2001 '(')1" | rejects 'nested deeper'
printf '#define F(x) x\n%s\n' "$(repeat 2100 'F(')$(repeat 2100 ')')" | rejects 'nested deeper'
echo "#define F($(repeat 65536 'p{},')last)" | rejects 'parameters'
printf '#define F(x) x x x x x x x x\n%s\n' "$(repeat 20 'F(')1$(repeat 20 ')')" | rejects 'limit of [0-9]+ tokens'
{ repeat 40 '#define M{} M{next} M{next} M{next} M{next}\n' && printf '#define M40\nM0\n'; } | rejects 'limit of [0-9]+ tokens'
truncate -s 257M large
echo '#embed "large"' | rejects 'limit'
absent out.i
