# Long chains cost no depth. Nesting past the limit is one located error, whatever is nested.
# generate NAME BEFORE OPENING CORE CLOSING AFTER
generate() {
    python3 -c 'import sys; _, a, b, c, d, e = sys.argv; print(a, b * 20000, c, d * 20000, e)' "${@:2}" >"$1.i"
}

generate sum 'int f(int x) { return' 'x + ' x '' '; }'
generate commas 'int f(int x) { return' 'x++, ' x '' '; }'
generate logic 'int f(int x) { return' 'x && ' x '' '; }'
generate else_if 'void f(int x) {' 'if (x) x++; else ' 'x--;' '' '}'
for name in sum commas logic else_if; do
    mini-cc1 -Wall -fsyntax-only $name.i
done

generate parentheses 'int v =' '(' 1 ')' ';'
generate negations 'int v =' '- ' 1 '' ';'
generate members 'struct s { struct s *n; } *p; void f(void) { p' '->n' '' '' '; }'
generate pointers 'int' '*' v '' ';'
generate arrays 'int v' '[1]' '' '' ';'
generate blocks 'void f(void)' '{' '' '}' ''
generate loops 'void f(void) {' 'while (1) ' ';' '' '}'
generate braces 'int v =' '{' 1 '}' ';'
generate structs '' 'struct { ' 'int m;' ' } m;' ''
generate types '' 'typeof(' int ')' 'v;'
generate enums '' 'enum e : ' int '' 'v;'
for name in parentheses negations members pointers arrays blocks loops braces structs types enums; do
    refuses "$name.i:1:.*nested more than 10000 levels" mini-cc1 -w -fsyntax-only $name.i
    equal "$(grep -c "^$name.i.*error" stderr)" 1
done
