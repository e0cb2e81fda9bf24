"""Each real shell, on a terminal: type a line with a Tab in it, and see which words the command receives."""

import os
import pty
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

RECORD = "printf '%s|' {words} >>received; echo >>received"
POSIX_RECORDER = "irem() { " + RECORD.format(words='"$@"') + "; }"
# Each with what it needs besides the line that `irem completion --install` says to add.
SHELLS = {
    "bash": (["--norc"], POSIX_RECORDER),
    "zsh": (["-f"], POSIX_RECORDER),
    "fish": ([], f"function irem; {RECORD.format(words='$argv')}; end"),
}


@pytest.fixture(params=SHELLS)
def type_lines(request, friends, tmp_path):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    flags, setup = SHELLS[request.param]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    (tmp_path / "journal.md").touch()

    def run(lines, **env):
        env = {**friends.env, "PATH": path, "HOME": str(tmp_path), "TERM": "dumb", "LC_ALL": "C.UTF-8", **env}
        env = {name: value for name, value in env.items() if not name.startswith("XDG_")} | {"SHELL": request.param}
        said = subprocess.check_output(["irem", "completion", "--install"], env=env, text=True).splitlines()
        keyboard, terminal = pty.openpty()
        with subprocess.Popen(
            [request.param, *flags], env=env, cwd=tmp_path, preexec_fn=lambda: os.login_tty(terminal)
        ):
            os.close(terminal)
            os.write(keyboard, "\n".join([*said[1:], setup, *lines, "exit", ""]).encode())
            with suppress(OSError):  # how Linux reports that the shell has left
                while os.read(keyboard, 4096):
                    pass
        os.close(keyboard)
        assert not (tmp_path / "expanded").exists()
        return (tmp_path / "received").read_text(encoding="utf-8").splitlines()

    return run


def test_commands_options_files_and_people(type_lines, friends):
    rex = next(name for name in friends.json("status", "--names") if name.lower().startswith("rex"))
    assert not set(rex) & set("$`()")
    expected = {
        "irem inge\t": "ingest|",
        "irem ingest jour\t": "ingest|journal.md|",
        "irem ingest --dry\t": "ingest|--dry-run|",
        "irem export --format mark\t": "export|--format|markdown|",
        "irem export --format=mark\t": "export|--format=markdown|",
        "irem people ali\t": "people|alias|",
        "irem timeline mae\t": "timeline|Maeve O'Brien|",
        'irem timeline "Maeve O\t': "timeline|Maeve O'Brien|",
        "irem --profile default people merge me Zo\t": "--profile|default|people|merge|me|Zoé Martin|",
        "irem ask --person Zo\t": "ask|--person|Zoé Martin|",
        "irem forget Zo\trex\t": f"forget|Zoé Martin|{rex}|",
        "irem report Sil\t": "report|Sil|",
        "irem --profile other report Zo\t": "--profile|other|report|Zo|",
    }
    assert type_lines(expected) == list(expected.values())


def test_a_locked_store_offers_no_names_and_asks_nothing(type_lines):
    assert type_lines(["irem report Zo\t", "irem inge\t"], IREM_PASSPHRASE="") == ["report|Zo|", "ingest|"]


def test_installing_spares_another_file_and_needs_a_known_shell(friends, tmp_path):
    theirs = tmp_path / "fish/completions/irem.fish"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("# my own")
    env = {**friends.env, "XDG_CONFIG_HOME": str(tmp_path), "SHELL": "/bin/csh"}
    for words, message in ((["fish"], "holds something else"), ([], "Name the shell")):
        command = [sys.executable, "-m", "iremember_cli", "completion", "--install", *words]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert (done.returncode, message in done.stderr) == (2, True)
    assert theirs.read_text() == "# my own"
