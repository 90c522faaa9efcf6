# Each warning is given where it is due, and not for the harmless code beside it.
# shellcheck source=/dev/null
source "$HERE/expect.bash"
expect_diagnostics warnings
