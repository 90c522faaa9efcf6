# A control for right-to-left text that is left open is reported, as it can disguise the code.
printf '/* \342\200\256 open */ int a; /* \342\200\254 */\n' >open.c
printf '/* \342\201\246 \342\200\256 closed \342\201\251 \342\200\224 */ int a;\n' >closed.c
mini-cc -fsyntax-only open.c 2>stderr
has stderr 'open.c:1:4: warning: .* nothing changes it back'
mini-cc -fsyntax-only -Werror closed.c
mini-cc -fsyntax-only -Werror -Wbidi-chars=none open.c
mini-cc -fsyntax-only -Wbidi-chars=any closed.c 2>stderr
has stderr 'closed.c:1:4: warning: an invisible character'
