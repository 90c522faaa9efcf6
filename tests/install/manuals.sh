# Every tool has a man page, which lists exactly the options that the tool takes.
equal "$(cd "$ROOT/man" && printf '%s\n' mini-*.1 | sed 's/\.1$//' | sort)" "$(ls "$BUILD/bin")"
python3 "$HERE/data/options.py" "$ROOT"
