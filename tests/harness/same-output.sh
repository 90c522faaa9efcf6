# A comparison passes only when both sides did their work.
# verdict ARGUMENT...: runs same_output as a case of its own.
verdict() {
    cat >case.sh <<'CASE'
ends() { echo text; return "$1"; }
stumbles() { false; echo text; }
leaks() { false | echo text; }
CASE
    echo "same_output $*" >>case.sh
    "$ROOT/tests/run-case" "$BUILD" case.sh
}

verdict echo text --versus ends 0
verdict --status 3 ends 3 --versus ends 3
verdict --status 1 false --versus false
refuses 'echo a differs from echo b' verdict echo a --versus echo b
refuses 'ends 1 exited with 1, not 0' verdict ends 1 --versus ends 1
refuses 'ends 2 exited with 2, not 0' verdict ends 2 --versus ends 0
refuses 'ends 2 exited with 2, not 0' verdict ends 0 --versus ends 2
refuses 'ends 0 exited with 0, not 1' verdict --status 1 ends 0 --versus ends 1
refuses 'stumbles exited with 1' verdict stumbles --versus ends 0
refuses 'leaks exited with 1' verdict leaks --versus ends 0
refuses 'prints nothing' verdict true --versus true
refuses 'needs --versus' verdict echo a
