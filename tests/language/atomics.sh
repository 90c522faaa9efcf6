# Atomic objects, alone and among threads.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes atomics -pthread
