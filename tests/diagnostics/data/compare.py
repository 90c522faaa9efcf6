"""usage: compare.py SOURCE MESSAGES STATUS. See expect.bash."""
import re
import sys

source, messages, status = sys.argv[1:]
with open(source, encoding="utf-8") as file:
    expected = [(number, kind, text) for number, line in enumerate(file, 1)
                for kind, text in re.findall(r"/\* (error|warning|note): (.*?) \*/", line)]
with open(messages, encoding="utf-8") as file:
    found = re.findall(rf"(?m)^{re.escape(source)}:(\d+):\d+: (error|warning|note): (.*)", file.read())

problems = []
if int(status) != any(kind == "error" for _, kind, _ in expected):
    problems.append(f"exit status {status}")
for number, kind, text in expected:
    match = next((m for m in found if m[:2] == (str(number), kind) and text in m[2]), None)
    if match:
        found.remove(match)
    else:
        problems.append(f"line {number}: missing {kind}: {text}")
problems += [f"line {number}: unexpected {kind}: {text}" for number, kind, text in found if kind != "note"]
sys.exit("\n".join(problems) or None)
