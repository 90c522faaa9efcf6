# Growth by # and ## is limited, and long inputs work. tests/faults has the other limits.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

repeat() {
    python3 -c 'import sys; print(sys.argv[1] * int(sys.argv[2]), end="")' "$@"
}

echo '#include "loop.h"' >loop.h
rejects 'loop\.h:1:.*limit of 200' '#include "loop.h"'
has stderr 'include guard'
rejects 'bad\.c:3:.*limit' "#define P(x) x ## x\n#define F(x) P(x)\n$(repeat 'F(' 40)a$(repeat ')' 40)"
rejects 'bad\.c:3:.*limit' "#define P(x) #x\n#define F(x) P(x)\n$(repeat 'F(' 40)a$(repeat ')' 40)"

{ repeat $'#if 1\n' 20000 && echo deep && repeat $'#endif\n' 20000; } | gives deep
python3 -c 'for i in range(20000): print(f"#define M{i} M{i + 1}")' | cat - <(echo M0) | gives M20000
{ echo '#define A 1' && repeat 'A,' 100000; } | mini-cpp -fmacro-notes | tail -c 30 >end
has end '\{1,199999\*/1'
