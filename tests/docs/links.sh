# Every relative link in the docs, and every source path that they name, exists.
python3 -B "$HERE/links.py" "$ROOT"

# The check itself can fail.
mkdir -p man/internals ld/passes
touch ld/passes/scan.c
echo '# A guide' >man/guide.md
echo '[guide](man/guide.md#a-guide) ld/passes/scan.c [1](man/lost.md) [2](man/guide.md#lost) ld/lost.c' >README.md
echo "\`passes/scan.c\` and \`passes/lost.c\`" >man/internals/ld.md
refuses 'there is no' python3 -B "$HERE/links.py" .
equal "$(sed 's/.* //' stderr | xargs)" 'ld/lost.c man/guide.md#lost man/lost.md passes/lost.c'
