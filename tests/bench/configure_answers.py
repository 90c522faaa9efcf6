"""Compare what a package's configure step found out about mini with what it finds out about gcc.

A probe that wrongly answers "no" fails no build: the package just loses a feature, or a hardening flag.
Each function here reads the answers in a folder that mini configured, and configures it again with gcc.
"""
import re
import shutil
import subprocess


def read(path):
    return path.read_text(errors="replace")


def autoconf_answers(folder):
    log = read(folder / "config.log").replace("'", "")  # shells differ in what they quote
    return dict(re.findall(r"^(\w+_cv_(?!env_)\w+)=(.*)", log, re.M)
                + re.findall(r"^#define (\w+) (.*)", log.rpartition("## confdefs.h")[2], re.M)
                + re.findall(r"^(\w*FLAGS\w*)=(.*)", log, re.M))


def autoconf_again(_folder):
    return ["./config.status", "--recheck"]


def cmake_answers(folder):
    return dict(re.findall(r"^(?!CMAKE_)([\w-]+):INTERNAL=(.*)", read(folder / "CMakeCache.txt"), re.M))


def cmake_again(folder):
    cache = folder / "CMakeCache.txt"
    cache.write_text(re.sub(r"^(//.*\n)*(?!CMAKE_)[\w-]+:INTERNAL=.*\n", "", read(cache), flags=re.M))
    shutil.rmtree(folder / "CMakeFiles")
    return ["cmake", "."]


def meson_answers(folder):
    log = read(folder / "meson-logs/meson-log.txt")
    return dict(re.findall(r"^((?:Check|Compiler for|Has|Header|Library|Fetching|Computing).*?) ?: +(\S+)", log, re.M))


def meson_again(folder):
    source = re.search(r"^Source dir: (.*)", read(folder / "meson-logs/meson-log.txt"), re.M)[1]
    return ["meson", "setup", "--wipe", ".", source]


# The file that marks a configured folder; how to read its answers; the command that asks again.
SYSTEMS = (("config.status", autoconf_answers, autoconf_again),
           ("CMakeCache.txt", cmake_answers, cmake_again),
           ("meson-logs", meson_answers, meson_again))


def differences(tree, environment):
    """Lines of "question: mini's answer | gcc's". By now, `environment` must lead to GNU's tools."""
    lines = set()
    for mark, answers, again in SYSTEMS:
        # A package may be configured several times over, as for static and shared libraries. One will do.
        for found in sorted(tree.rglob(mark), key=lambda path: (len(path.parts), path))[:1]:
            folder = found.parent
            ours = answers(folder)
            if subprocess.run(again(folder), cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                              capture_output=True, check=False).returncode:
                lines.add(f"{mark}: could not be made again with gcc")
                continue
            theirs = answers(folder)
            lines |= {f"{question}: {ours.get(question)} | {theirs.get(question)}"
                      for question in ours | theirs if ours.get(question) != theirs.get(question)}
    return sorted(lines)
