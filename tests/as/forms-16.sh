# And in 16-bit code. Only the general instructions can differ between its two kinds.
python3 "$HERE/forms.py" att 16 "$ROOT"/as/x86/table_*.c "$ROOT"/lib/x86/table_*.c
python3 "$HERE/forms.py" intel 16 "$ROOT"/as/x86/table_*.c
for syntax in att intel; do
    python3 "$HERE/forms.py" "$syntax" 16gcc "$ROOT"/as/x86/table_{integer,system}.c
done
