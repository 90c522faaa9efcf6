"""What the benchmarks share. Each works in an empty folder, and names its outputs out*."""
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

INPUTS = Path(__file__).resolve().with_name("data")
TOOLS = INPUTS.parents[2] / "build/libexec/mini"

os.environ["LC_ALL"] = "C"


class Wrong(Exception):
    """A command failed, or gave a wrong result."""


def shell(command):
    done = subprocess.run(command, shell=True, capture_output=True, timeout=600, check=False)
    if done.returncode:
        raise Wrong(f"`{command[:200]}` failed: {done.stderr[:200].decode(errors='replace')}")
    return done.stdout.decode(errors="replace").strip()


def require_real_peers():
    """With libexec/mini first on PATH, mini would be timed against itself."""
    for name in ("gcc", "as", "ld", "nm", "objdump", "readelf", "strings", "strip"):
        if " (mini) " in shell(f"{name} --version"):
            sys.exit(f"The {name} on PATH is mini's. Take its folder off PATH.")


def packaged(package, name):
    return next(path for path in shell(f"dpkg -L {package}").split() if path.endswith("/" + name))


def copy_duktape():
    """Copy Duktape's source from its package, and compile a main function for it as user.o."""
    for name in ("duktape.c", "duktape.h", "duk_config.h"):
        shutil.copy(packaged("duktape-dev", name), name)
    shell(f"gcc -c -I. {INPUTS}/run_interpreter.c -o user.o")


def remove_outputs():
    """Replacing a file costs more than making one, so no run may find the last one's output."""
    for stale in [*Path().glob("out*"), Path("stdout")]:
        stale.unlink(missing_ok=True)


def wall_time(command):
    words = shlex.split(command)
    to_file = [(os.POSIX_SPAWN_OPEN, 1, "stdout", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)]
    remove_outputs()
    time.sleep(0.02)  # lets a peer's detached clean-up finish
    start = time.perf_counter()
    status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=to_file), 0)[1]
    if status:
        raise Wrong(f"`{command[:200]}` failed")
    return time.perf_counter() - start


def median_time(command, runs):
    return statistics.median(wall_time(command) for _ in range(runs))


def peak_memory(command):
    """In MiB. GNU time measures it, because a child of Python would inherit Python's own peak."""
    remove_outputs()
    shell(f"command time -o peak -f %M {command} >stdout")
    return int(Path("peak").read_text()) / 1024
