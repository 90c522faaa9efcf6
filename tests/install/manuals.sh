# Every tool has a man page, which lists exactly the options that the tool takes.
python3 "$HERE/data/options.py" "$ROOT" "$BUILD/bin"
