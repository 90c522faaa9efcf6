# Macros and conditionals give the same tokens as under gcc.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

like_gcc "$HERE/data/macros.c"
like_gcc -std=c11 "$HERE/data/macros.c"
like_gcc "$HERE/data/conditions.c"
python3 "$HERE/data/random_macros.py" 1 200 >random.c
# Where an empty argument leaves a space inside a string is not specified.
gcc -E -P random.c | tokens | tr -d " " >expected
mini-cpp -fmacro-notes random.c | tokens | tr -d " " | cmp - expected
