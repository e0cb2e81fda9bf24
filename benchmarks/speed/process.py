"""Running `irem` as a whole process on a benchmark's store, and what that cost."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PASSPHRASE = "benchmark"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str = ""


def environment(home: Path) -> dict[str, str]:
    return {
        **os.environ,
        "IREM_HOME": str(home),
        "IREM_PROFILE": "default",
        "IREM_PASSPHRASE": PASSPHRASE,
        "IREM_NEW_PASSPHRASE": PASSPHRASE,
        "IREM_JUDGE_SECONDS": "0",
        "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
    }


def irem(home: Path, *args: object) -> Cost:
    return python(home, "-m", "iremember_cli", *args)


def python(home: Path, *args: object) -> Cost:
    start = time.perf_counter()
    command = [sys.executable, *map(str, args)]
    process = subprocess.Popen(command, env=environment(home), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    assert process.stdout
    # Only the start is kept: the peak memory of a later child would count what this process holds.
    output = process.stdout.read(1 << 23).decode(errors="replace")
    while process.stdout.read(1 << 20):
        pass
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, kilobytes / 1024, output)
