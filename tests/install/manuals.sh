# Each man page lists exactly the options that its tool takes.
python3 "$HERE/data/options.py" "$ROOT"
