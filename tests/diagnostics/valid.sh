# Types and constants are what the standard and gcc say, and draw no message.
# shellcheck source=/dev/null
source "$HERE/expect.bash"
expect_diagnostics valid
