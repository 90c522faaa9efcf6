"""Prints the tokens of preprocessed C, one a line. With --lines, each has its file and line."""
import re
import sys

TOKEN = re.compile(r'''/\*.*?\*/|(?:u8|[uUL])?"(?:\\.|[^"\\])*"|(?:u8|[uUL])?'(?:\\.|[^'\\])*'
    |\.?\d(?:[eEpP][+-]|[\w.])*|[\w$]+|\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||\#\#|[-+*/%&|^<>=!]=|\S''', re.X)
MARKER = re.compile(r'# (\d+) "(.*)"')

file, number = "", 1
for line in open(sys.stdin.fileno(), encoding="latin-1"):
    if marker := MARKER.match(line):
        number, file = int(marker[1]), marker[2]
        continue
    for token in TOKEN.findall(line):
        if not token.startswith("/*"):
            print(f"{file}:{number} {token}" if "--lines" in sys.argv else token)
    number += 1
