# Every man page has examples, and each of their commands works on files like those that it names.
mkdir files
cp "$HERE"/data/* files
(
    cd files || exit
    mini-cc -g -c hello.c
    mini-cc -S hello.c
    mini-cc -g hello.c -o hello
    mini-cc -g main.c util.c -lm -o program
    mini-cc -fPIC -c util.c -o a.o
    mini-cc -c main.c -o b.o
    mini-ar rcs libname.a a.o
    mini-cc -shared a.o -o libname.so
    mini-cc -nostdlib -static start.s -o boot
    mini-objcopy -O binary -j .text boot boot.bin
    cp program a.out
    echo picture >logo.png
)

for page in "$ROOT"/man/mini-*.1; do
    name=$(basename "$page" .1)
    mandoc -Tascii -Owidth=1000 "$page" | sed 's/.\x08//g' | sed -n '/^EXAMPLES/,/^[A-Z]/p' >"$name.text"
    sed -En 's/^ +(\$ )?(mini-[a-z0-9+]+ .*)/\2/p' "$name.text" >"$name.sh"
    grep -qF "$name " "$name.sh" || fail "$name.1 has no example"
    cp -r files "$name"
    (cd "$name" && bash -e -o pipefail "../$name.sh" >output 2>messages) ||
        fail "an example in $name.1 fails: $(cat "$name/messages")"
    lacks "$name/messages" 'warning:|error:'
done

# The one page that shows an input and an output.
equal "$(sed -n '/\$ cat/,/^SEE/p' mini-cpp.text | grep -Ev '\$|^SEE' | tr -d ' \n')" \
    "$(cat files/square.c mini-cpp/messages | tr -d ' \n')"
