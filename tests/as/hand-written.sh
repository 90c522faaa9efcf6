# Directives, macros, relocations and unusual spellings give the same object as with GNU as.
for source in "$HERE"/data/*.s; do
    python3 "$HERE/compare.py" "$source"
done
printf '.cfi_startproc; nop; .cfi_label rule; .cfi_def_cfa_offset 16; .cfi_endproc; .long rule\n' >label.s
python3 "$HERE/compare.py" label.s
python3 "$HERE/compare.py" -mrelax-relocations=no "$HERE/data/relocations.s"
