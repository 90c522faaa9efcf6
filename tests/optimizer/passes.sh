# Each file in data/passes names some passes on its first line, and then any options. The lines that
# begin with #> are what they must make of the rest.
for file in "$HERE"/data/passes/*.ir; do
    read -ra words < <(sed -n '1s/^# passes: /-fpasses=/p' "$file")
    mini-cc1 -O2 "${words[@]}" "$file" >actual
    sed -n 's/^#> \{0,1\}//p' "$file" | diff -u - actual || fail "$(basename "$file") differs"
done
