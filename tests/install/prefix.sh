# An installation is whole, shadows nothing, and works after a move to a path with spaces.
DESTDIR=$PWD/stage cmake --install "$BUILD" --prefix /opt/mini --strip >log
equal "$(ls stage) $(ls stage/opt)" "opt mini"
home="$PWD/my tools/mini 1"
mkdir "my tools"
mv stage/opt/mini "$home"

equal "$(ls "$home/bin")" "$(ls "$BUILD/bin")"
readelf -S "$home/bin/mini-cc1" >sections
lacks sections symtab
equal "$(ls "$home/libexec/mini")" "$(ls "$PLAIN")"
equal "$(find "$home" -xtype l -o -lname '/*' -o -empty)" ""
equal "$(find "$home/bin" "$home/share/man" "$home/share/bash-completion" -type f ! -name 'mini*')" ""
for page in "$ROOT"/man/mini*.1; do
    cmp "$page" "$home/share/man/man1/${page##*/}"
done
diff -r "$ROOT/man" "$home/share/doc/mini/man"

cp "$HERE"/data/project/* .
for kind in -pie -static; do
    PATH=/nowhere "$home/bin/mini-cc" -v -H "$kind" main.c shapes.c -lm 2>commands
    equal "$(./a.out)" "12 4"
    has commands 'mini 1/lib/mini/include/stddef\.h' 'mini 1/lib/mini/x86_64-linux-gnu/libmini\.a'
    exits 1 grep -F "$BUILD/" commands
done
PATH="$home/libexec/mini:$PATH" make -s
equal "$(./program)" "12 4"
readelf --debug-dump=info program >listing
has listing 'producer.*mini'

# completions TOOL WORD
completions() {
    # shellcheck source=/dev/null
    source "$home/share/bash-completion/completions/$1"
    complete -p "$1" >/dev/null
    _mini_complete "$1" "$2"
    echo "${COMPREPLY[*]}"
}
equal "$(completions mini-cc -sa)" -save-temps
equal "$(completions mini-nm --undef)" --undefined-only
equal "$(completions mini-nm ma)" ""
