"""usage: shapes.py SHAPE N. Writes a C function whose size grows with N in one particular way."""

import sys


def each(n, text):
    return "".join(text.replace("#", str(i)) + "\n" for i in range(n))


def function(body):
    return f"int g(int); extern int v[];\nint f(int x, int *p) {{\nint s = 0;\n{body}return s;\n}}\n"


SHAPES = {
    "branches": lambda n: function(each(n, "if (p[#] > x) s += g(s);")),
    "choices": lambda n: function(each(n, "if (x > #) s ^= #; else s += x;")),
    "else-if": lambda n: function(each(n, "if (g(#) == x) s = g(s + #); else") + "s = 1;\n"),
    "conjunction": lambda n: function("s = " + each(n, "p[#] != x &&") + "1;\n"),
    "cases": lambda n: function(
        "switch (x) {\n" + each(n, "case 3 * #: { int t = p[#]; if (t) t = g(t); s = t; break; }") + "}\n"),
    "fall-through": lambda n: function("switch (x) {\n" + each(n, "case #: s = g(s);") + "}\n"),
    "variables": lambda n: function(each(n, "int a# = g(#);") + each(n, "s = g(s + a#);")),
    "live-across-branches": lambda n: function(
        each(n, "int a# = p[#];") + each(n, "if (g(#)) s += a#;")),
    "goto-fail": lambda n: function(
        each(n, "int a# = 0;") + each(n, "a# = g(#); if (a# < 0) goto fail;") + "s = 1; fail:\n"
        + each(n, "if (a#) s += g(a#);")),
    "translated-blocks": lambda n: function(  # as WebAssembly becomes: many locals, and gotos all over
        each(n // 10, "int a# = x + #;") + "".join(
            f"b{i}: a{i * 7 % (n // 10)} = a{i * 11 % (n // 10)} + p[a{i * 13 % (n // 10)}];"
            f" if (g({i})) goto b{i * 37 % n};\n" for i in range(n)) + "s = a0;\n"),
    "arrays": lambda n: function(each(n, "{ int a#[4] = {x}; s += a#[g(#)]; }")),
    "stores": lambda n: function(each(n, "p[#] = v[#] + s; s += p[x];")),
    "loops": lambda n: function(each(n, "for (int i = 0; i < x; i++) s += p[i + #] * x;")),
    "nested-loops": lambda n: function(each(n, "while (g(s + #))") + "s++;\n"),
    "nested-do-loops": lambda n: function(
        each(n, "do { int t = p[#]; if (t) t = g(t); s += t;") + each(n, "} while (g(s));")),
    "one-loop": lambda n: function("while (g(s)) {\n" + each(n, "if (v[#]) p[#] += x * #;") + "}\n"),
    "labels": lambda n: function(
        each(n, "if (g(#)) goto l#;") + each(n, "l#: s = g(s);")),
    "computed-gotos": lambda n: function(
        "static void *to[] = {" + each(n, "&&l#,") + "};\n" + each(n, "l#: s += #; goto *to[*p++];")),
    "calls": lambda n: "static int h(int *p) { return *p > 1 ? *p : 0; }\n" + function(each(n, "s += h(p + #);")),
    "call-chain": lambda n: "int g(int);\nstatic int h0(int x) { return x; }\n" + "".join(
        f"static int h{i + 1}(int x) {{ return g(h{i}(x)) + 1; }}\n" for i in range(n)) + function(f"s = h{n}(x);\n"),
}

if __name__ == "__main__":
    print(SHAPES[sys.argv[1]](int(sys.argv[2])) if sys.argv[1:] else " ".join(SHAPES))
