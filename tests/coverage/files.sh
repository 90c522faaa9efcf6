# What the notes and counts are called, where they go, and what mini-gcov says of bad ones.
# shellcheck source=tests/coverage/data/helpers.bash
source "$HERE/data/helpers.bash"
mkdir src out
echo 'int main(void) { return 0; }' >src/t.c
echo 'int other;' >src/u.c
makes() {
    mini-cc "${@:2}"
    equal "$(find . -name '*.gcno' -print -delete | sort | xargs)" "$1"
}
makes ./t.gcno --coverage -c src/t.c
makes ./out/x.c.gcno --coverage -c src/t.c -o out/x.c.o
makes ./a-t.gcno --coverage src/t.c
makes ./out/t.gcno -fprofile-arcs -ftest-coverage src/t.c -lgcov -o out/t
makes './t-t.gcno ./t-u.gcno' --coverage src/t.c src/u.c -o t
makes '' --coverage -fno-test-coverage -c src/t.c
makes '' --coverage -fsyntax-only src/t.c
makes ./n.gcno --coverage -fprofile-note=n.gcno -c src/t.c

mini-cc --coverage -fprofile-abs-path src/t.c -o out/t
GCOV_PREFIX=moved out/t
test -f "moved$PWD/out/t.gcda"
GCOV_PREFIX=short GCOV_PREFIX_STRIP=99 out/t
test -f short/t.gcda
mini-gcov -o out t.c >summary 2>said
has said 'out/t.gcda:cannot open data file'
has summary "^File '$PWD/src/t.c'" ':0.00% of 1'
mini-cc --coverage '-fprofile-dir=d/%q{PLACE}' src/t.c -o t
PLACE=here ./t
test -f "d/here/${PWD//\//#}#t.gcda"

# An old program's counts are never added to a new one's.
mini-cc --coverage src/t.c -o t
mv t old
printf 'int main(int n) {\n    return n > 5 && n < 9;\n}\n' >src/t.c
mini-cc --coverage src/t.c -o t
./old
refuses 'stamp mismatch' mini-gcov t.c >summary
./t 2>said
has said 'replacing counts from another version'
equal "$(count_of 'int main' t.c)" 1
refuses 'cannot open notes file' mini-gcov nowhere.c >summary

python3 - <<'END'
import subprocess
for name in "t.gcno", "t.gcda":
    sound = open(name, "rb").read()
    for at in range(0, len(sound), 3):
        for damaged in sound[:at], sound[:at] + b"\xff" + sound[at + 1:]:
            open(name, "wb").write(damaged)
            status = subprocess.run(["mini-gcov", "-abuft", "t.c"], capture_output=True).returncode
            assert status in (0, 1), (name, at)
    open(name, "wb").write(sound)
END

# lcov and gcovr learn from these two what they may ask for.
mini-gcov --version >version
has version '^gcov \(mini [^)]*\) 12\.2\.0$'
mini-gcov --help >help
has help ' --json-format ' ' --hash-filenames ' ' --branch-probabilities '
