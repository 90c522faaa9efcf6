# Bit-fields, initialisers and static data.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes bit_fields
passes initializers
passes symbols
