"""Backups, restoring, files that must not be overwritten, and disks that are full or read-only."""

import os
import resource
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from iremember_cli.errors import DiskError
from iremember_cli.export.write import export
from iremember_cli.store.cipher import Key, connect, salt_of
from iremember_cli.store.copies import back_up
from iremember_cli.store.database import Database

RELEASED_STORE = Path(__file__).parent.parent / "fixtures" / "format-1" / "store.db"


def crash_after_deleting(irem):
    """Leaves a committed change in the log, as a kill does."""
    script = (
        "import os; from iremember_cli import keys\n"
        "with keys.unlock_silently(keys.store_path()).connected() as db:\n"
        "    db.execute('DELETE FROM messages'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script], env=irem.env, check=True)
    assert (irem.home / "default.db-wal").stat().st_size


def test_an_output_replaces_only_its_own_kind(life):
    life("backup", "backup.db")
    life("export", "-o", "all.json")
    life.write("diary.md", "## 2025-01-01\nMy only copy.")
    life.write("diary.csv", "timestamp,sender,text\n")
    life.write("diary.html", "<!doctype html><p>My only copy.")
    for *command, name in (
        ["export", "diary.md"],
        ["export", "backup.db"],
        ["export", "--format", "csv", "diary.csv"],
        ["export", "--person", "Ada", "all.json"],
        ["report", "Ada", "diary.html"],
    ):
        before = (life.folder / name).read_bytes()
        assert "already exists" in life(*command, "-o", name, status=2).stderr
        assert (life.folder / name).read_bytes() == before
    life("export", "-o", "all.json")
    for command in (["export", "--format", "csv", "-o", "all.csv"], ["report", "Ada"]):
        life(*command)
        life(*command)


@pytest.mark.parametrize(
    "mishap", ["crash", "crash under another passphrase", "crash, and the file is gone", "garbage"]
)
def test_a_backup_is_restored_whatever_became_of_the_store(life, mishap):
    before, passphrase = life.texts(), life.env["IREM_PASSPHRASE"]
    life("backup", "backup.db")
    saved = (life.folder / "backup.db").read_bytes()
    if "passphrase" in mishap:
        life("passphrase", IREM_NEW_PASSPHRASE="another")
        life.env["IREM_PASSPHRASE"] = "another"
    crash_after_deleting(life)
    if "gone" in mishap:
        (life.home / "default.db").unlink()
    elif mishap == "garbage":
        (life.home / "default.db").write_bytes(b"x" * 100)
    life.env["IREM_PASSPHRASE"] = passphrase
    assert life.json("restore", "backup.db", "--yes")["memories"] == len(before)
    assert [(path.name, path.stat().st_mode & 0o777) for path in life.home.iterdir()] == [("default.db", 0o600)]
    assert life.texts() == before
    life("check")
    assert (life.folder / "backup.db").read_bytes() == saved


def test_a_refused_restore_changes_nothing(life):
    life("backup", "backup.db")
    whole, store = (life.folder / "backup.db").read_bytes(), (life.home / "default.db").read_bytes()
    (life.folder / "cut.db").write_bytes(whole[: len(whole) // 2])
    (life.folder / "flipped.db").write_bytes(whole[:-2000] + bytes([whole[-2000] ^ 1]) + whole[-1999:])
    assert "--yes" in life("restore", "backup.db", status=2).stderr
    assert "does not open" in life("restore", "backup.db", "--yes", IREM_PASSPHRASE="wrong", status=4).stderr
    for name in ("cut.db", "flipped.db"):
        assert f"{name} is damaged" in life("restore", name, "--yes", status=5).stderr
    database = life.database()
    reader = connect(database.path, database.key)
    assert "Another program" in life("restore", "backup.db", "--yes", status=7).stderr
    reader.close()
    assert {path.name: path.read_bytes() for path in life.home.iterdir()} == {"default.db": store}


def test_a_released_backup_and_an_export_are_restored(irem):
    assert irem.json("restore", RELEASED_STORE)["memories"] == len(irem.texts())
    irem("export", "-o", "all.json")
    assert "Restored" in irem("--profile", "other", "restore", "all.json").stdout


@pytest.mark.parametrize("command", [["backup", "backup.db"], ["passphrase"], ["restore", RELEASED_STORE, "--yes"]])
def test_a_full_disk_is_reported_and_leaves_the_store_as_it_was(life, command):
    store = (life.home / "default.db").read_bytes()
    done = subprocess.run(
        life.argv(*command),
        env={**life.env, "IREM_NEW_PASSPHRASE": "another"},
        cwd=life.folder,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert (done.returncode, "Traceback" in done.stderr) == (10, False), done.stderr
    assert {path.name: path.read_bytes() for path in life.home.iterdir()} == {"default.db": store}
    assert [path.name for path in life.folder.iterdir()] == ["home"]


@pytest.mark.parametrize("state", ["at rest", "after a crash", "released format"])
def test_a_read_only_store_is_read_and_left_untouched(life, state, monkeypatch):
    database = life.database()
    if state == "after a crash":
        crash_after_deleting(life)
    elif state == "released format":
        shutil.copy(RELEASED_STORE, database.path)
        database = Database(database.path, Key.derive(life.env["IREM_PASSPHRASE"], salt_of(database.path)))
    before = {path.name: path.read_bytes() for path in life.home.iterdir()}
    # File modes do not bind the superuser, so the answer that they would give is put in their place.
    monkeypatch.setattr(os, "access", lambda path, mode: not Path(path).is_relative_to(life.home))
    export(database, "json", life.folder / "all.json", None, their_words=False)
    back_up(database, life.folder / "backup.db")
    assert ("choir" in (life.folder / "all.json").read_text("utf-8")) == (state != "after a crash")
    with pytest.raises(DiskError, match="read-only"), database.writing():
        pass
    assert {path.name: path.read_bytes() for path in life.home.iterdir()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="the session bus is Linux's")
def test_the_keyring_is_found_when_a_client_passes_no_bus_address(life, tmp_path):
    os.mknod(tmp_path / "bus", stat.S_IFSOCK | 0o600)
    life.write(
        "hook/on_the_bus.py",
        "import os, keyring.backends.null\n"
        "class Keyring(keyring.backends.null.Keyring):\n"
        "    def get_password(self, service, name):\n"
        f"        if os.environ.get('DBUS_SESSION_BUS_ADDRESS') == 'unix:path={tmp_path}/bus':\n"
        f"            return '{life.database().key.secret.hex()}'\n",
    )
    life.env.pop("DBUS_SESSION_BUS_ADDRESS", None)
    life.env |= {"IREM_PASSPHRASE": "", "PYTHON_KEYRING_BACKEND": "on_the_bus.Keyring"}
    life.env["PYTHONPATH"] = os.pathsep.join([str(life.folder / "hook"), *sys.path])
    life("mcp", XDG_RUNTIME_DIR=str(life.folder), status=4)
    life("mcp", XDG_RUNTIME_DIR=str(tmp_path))
