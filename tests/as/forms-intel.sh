# Every form in the instruction table gives the same bytes as with GNU as.
python3 "$HERE/forms.py" intel 64 "$ROOT"/as/x86/table_*.c "$ROOT"/lib/x86/table_*.c
