# Each tool refuses a strange option by name, and its man page lists the options that it takes.
options_in() { grep -oE ' --?[[:alnum:]-]+' "$1" | sort; }

for tool in nm size strings strip objcopy ar ranlib addr2line objdump readelf c++filt gcov; do
    refuses "'--no-such-option' is not supported" "mini-$tool" --no-such-option
    refuses "'-Z' is not supported" "mini-$tool" -Z
    "mini-$tool" --version >version
    has version "^(mini-${tool//+/.}|gcov) " "GNU ${tool//+/.}"
    "mini-$tool" --help | sed -n 's/^  \(-[^ ]*\( [^ ]\+\)*\).*/ \1/p' >helped
    sed -n '/^\.SH OPTIONS/,/^\.SH/{/^\.TP/{n;s/\\f.//g;s/\\//g;s/^/ /p}}' \
        "$ROOT/man/mini-$tool.1" >documented
    has helped --help
    same_output options_in helped --versus options_in documented
done
refuses "'-t' needs an argument" mini-nm -t
refuses "'q' is not valid for -t" mini-nm -t q
