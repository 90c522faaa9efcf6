# The page itself, by mouse and by keyboard, in headless Chromium.

# Debian's selenium is for Debian's Python, which need not be the first on PATH.
if ! type chromium chromedriver &>/dev/null || ! /usr/bin/python3 -c 'import selenium' 2>/dev/null; then
    skip 'explain/browser needs Chromium and Selenium: run lib/packaging/install-packages browser'
fi
# shellcheck source=tests/explain/data/common.sh
source "$HERE/data/common.sh"

mini-explain "${SHAPES[@]}" --keep shapes -o shapes.html
mini-explain tour.c -o tour.html
mini-explain --pid $$ -o process.html
exits 1 mini-explain main.c libshapes.a -o unlinked.html 2>stderr
printf 'int main(void) {\n    return missing;\n}\n' >wrong.c
exits 1 mini-explain scale.c wrong.c -o wrong.html 2>stderr
mini-explain -fstack-protector-strong -fcommon frames.c -o frames.html
mini-cc -g frames.c -o ready
mini-explain ready -o ready.html
mini-explain -O2 -isystem . library.c namesake.c -o library.html
mini-explain -Wall warned.c -o warned.html 2>stderr
exits 1 mini-explain -Wall scale.c warned.c -DCALLS_NOTHING -o nowhere.html 2>stderr
name=$(printf 'a_very_long%.0s' 1 2 3 4 5)
echo "int $name; int wordy(void) { int ${name}er = 1; return ${name}er; }" >wordy.c
mini-explain "${SHAPES[@]}" wordy.c -o wordy.html
echo 'int calls = 2;' >again.c
exits 1 mini-explain "${SHAPES[@]}" again.c -o twice.html 2>stderr
{
    echo 'int total;'
    for ((i = 0; i < 1000; i++)); do
        printf 'int f%d(int x) {\n    total += x * %d;\n    x = x ? f%d(x - 1) : 0;\n    return x;\n}\n' \
            $i $i $((i / 2))
    done
    echo 'int main(void) { return f999(0); }'
} >long.c
mini-explain long.c -o long.html

/usr/bin/python3 -B "$HERE/browser.py"
