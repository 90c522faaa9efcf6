# The examples in the guide to the views print what it shows.
cp "$ROOT"/man/labs/4-linking/*.[ch] .
python3 -B "$HERE/follow.py" "$ROOT/man/views.md"

# The comparison itself can fail.
handout() { printf '%s\n' "\`\`\`console$1" "\$ $2" "${@:3}" '```' >handout.md; }
follow() { python3 -B "$HERE/follow.py" handout.md; }
handout '' 'seq 4' 1 ... 4 && follow
handout ' varies' 'echo at 0x1f' 'at 0x20' && follow
handout '' 'echo at 0x1f' 'at 0x20' && refuses 'is shown as' follow
handout ' varies' 'echo at 0x1f' 'in 0x1f' && refuses 'is shown as' follow
handout '' 'seq 2' 1 && refuses 'is shown as' follow
handout '' false && refuses 'status 1' follow
