# One mistake gives one error, and the mistakes after it are still found.
# shellcheck source=/dev/null
source "$HERE/expect.bash"
expect_diagnostics recovery
