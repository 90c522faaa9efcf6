# Every arithmetic type, and the conversions between them.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes integers
passes wide
passes bit_int -std=c2x
passes floating -lm
passes complex -lm
passes wide_complex
