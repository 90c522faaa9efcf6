# Each constraint of ISO C draws a message, and so does each misuse of an extension.
# shellcheck source=/dev/null
source "$HERE/expect.bash"
expect_diagnostics constraints
