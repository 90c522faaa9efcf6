# GNU C's builtins, vectors and asm statements.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes builtins
passes vectors
passes asm
passes asm_operands
passes machine
