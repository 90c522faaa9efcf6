# Every tool has a well-formed man page, which lists exactly the options that the tool takes.
equal "$(cd "$ROOT/man" && printf '%s\n' mini-*.1 | sed 's/\.1$//' | sort)" "$(ls "$BUILD/bin")"
(cd "$ROOT/man" && mandoc -Tlint mini-*.1) # from there, it finds the pages that they refer to
python3 -B "$HERE/options.py" "$ROOT"

# The driver's page also has each row of its table, whether that is taken or refused.
sed 's/\\-/-/g; s/\\f[BIR]/ /g' "$ROOT/man/mini-cc.1" >page
sed -En 's/^ +(\{|[A-Z_]+\()"(-[^"]*)".*/\2/p' "$ROOT/driver/option_table.c" >options
mini-cpp -P -D'SETTING(id)=' -D'SPELLING(id, name, ...)=name' -D'UNDOING(id, name, ...)=name' \
    -D'ALIAS(name, usual)=name' "$ROOT/lib/c/options.def" | sed -E 's/(-f|-fno-)" *"/\1/g' |
    grep -oE -- '-[^"]+' >>options
has options '^-shared$' '^-m32$' '^-fno-wrapv$' '^--target=$'
while read -r option; do
    has page "(^| )$option([ ,*]|\$)"
done <options
