# Each file in data/passes names some passes on its first line. The lines that begin with #> are
# what they must make of the rest.
for file in "$HERE"/data/passes/*.ir; do
    mini-cc1 -O2 -fpasses="$(sed -n '1s/^# passes: //p' "$file")" "$file" >actual
    sed -n 's/^#> \{0,1\}//p' "$file" | diff -u - actual || fail "$(basename "$file") differs"
done
