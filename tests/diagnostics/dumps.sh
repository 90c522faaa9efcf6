# The tokens and the tree are shown as text, with what the front end made explicit.
cat >t.c <<'EOF'
short table[8] = {[1 ... 6] = 7, [3] = 1 + 1};
long f(int i) { return table[i]; }
EOF
mini-cpp t.c -o t.i
mini-cc1 -fdump-tokens t.i >tokens
has tokens $'^t.c:1:1\tkeyword\tshort$' $'^t.c:1:22\tpunctuator\t\\.\\.\\.$' $'^t.c:2:6\tidentifier\tf$'
mini-cc1 -fdump-ast t.i >tree
diff - tree <<'EOF'
object table : short[8]
  at 2, 2 times
    integer 7 : short
  at 6
    integer 2 : short
  at 8, 3 times
    integer 7 : short
function f : long(int)
  parameter i : int
  block
    return
      convert (implicit) : long
        dereference : short
          + : short *
            address (implicit) : short *
              name table : short[8]
            * : long
              convert (implicit) : long
                name i : int
              integer 2 : long
EOF
