# Statements, scopes and what happens on leaving them.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes control
passes scopes
