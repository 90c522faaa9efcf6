# Each warning is given where it is due, and not for the harmless code beside it.
# shellcheck source=/dev/null
source "$HERE/expect.bash"
expect_diagnostics warnings

# The manual names each of them.
sed -n 's/^WARNING([A-Z_]*, "\([^"]*\)".*/\1/p' "$ROOT/lib/diag/warnings.def" | while read -r name; do
    has "$ROOT/man/mini-cc1.1" "(^| )${name}[,. ]"
done
