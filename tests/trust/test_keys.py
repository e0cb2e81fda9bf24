import os
import pty
import select
import stat
import subprocess
import termios
import time

import pytest
import sqlcipher3

FILE_KEYRING = """
import json, pathlib, keyring.backend

FILE = pathlib.Path(__file__).with_name("keyring.json")

class Keyring(keyring.backend.KeyringBackend):
    priority = 5
    def get_password(self, service, user):
        return json.loads(FILE.read_text()).get(user) if FILE.exists() else None
    def set_password(self, service, user, password):
        FILE.write_text(json.dumps({user: password}))
    def delete_password(self, service, user):
        FILE.unlink()
"""


def on_a_terminal(irem, args, dialogue, **env):
    """Run a command, typing each answer once its prompt has appeared. Returns the screen."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        irem.argv(*args), stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True, env={**irem.env, **env}
    )
    os.close(theirs)
    screen, seen = b"", 0
    with os.fdopen(ours, "r+b", buffering=0) as terminal:
        for prompt, answer in dialogue:
            while prompt.encode() not in screen[seen:]:
                assert select.select([terminal], [], [], 300)[0], screen
                screen += terminal.read(4096)
            # A hidden prompt discards what was typed before it turned the echo off.
            while ":" in prompt and termios.tcgetattr(terminal)[3] & termios.ECHO:
                time.sleep(0.01)
            seen = len(screen)
            terminal.write(f"{answer}\n".encode())
        try:
            while piece := terminal.read(4096):
                screen += piece
        except OSError:  # how Linux reports that the other end has closed
            pass
    assert process.wait() == 0, screen
    return screen.decode()


def store_file(irem):
    return irem.home / "default.db"


def test_the_store_is_one_private_file_that_any_sqlcipher_opens(life):
    path = store_file(life)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert not any(word in path.read_bytes() for word in (b"SQLite", b"kumquat", b"Zorvath"))
    db = sqlcipher3.connect(path)
    db.execute(f"PRAGMA key = '{life.env['IREM_PASSPHRASE']}'")
    assert db.execute("SELECT count(*) FROM memories").fetchone() == (14,)
    db.close()
    life("people")
    assert list(life.home.iterdir()) == [path]


def test_first_use_asks_who_you_are_and_for_the_passphrase_twice_then_the_keyring_serves_until_lock(irem):
    irem.write("file_keyring.py", FILE_KEYRING)
    irem.env |= {
        "IREM_PASSPHRASE": "",
        "PYTHONPATH": str(irem.folder),
        "PYTHON_KEYRING_BACKEND": "file_keyring.Keyring",
    }
    chats = irem.chat(
        "chats.json", [("2025-01-05T10:00", "Ada", name, "The market opens at nine") for name in ("Ada", "Rui")]
    )
    dialogue = [
        ("Number or name", "Rui"),
        ("New passphrase:", "tr'ès secret"),
        ("confirmation:", "tr'ès secret"),
        ("[y/N]", "y"),
    ]
    screen = on_a_terminal(irem, ["ingest", chats], dialogue)
    assert "cannot be recovered" in screen
    assert "secret" not in screen + (irem.folder / "keyring.json").read_text()
    assert [person["name"] for person in irem.export()["people"]] == ["Ada"]
    irem("passphrase", IREM_NEW_PASSPHRASE="another")
    irem("sources")
    irem("lock")
    assert "IREM_PASSPHRASE" in irem("sources", status=4).stderr
    assert "chats.json" in on_a_terminal(irem, ["sources"], [("default:", "another"), ("[y/N]", "n")])


def flip_a_byte(irem):
    raw = bytearray(store_file(irem).read_bytes())
    for page in range(1, len(raw) // 4096):
        raw[page * 4096 + 100] ^= 1
    store_file(irem).write_bytes(raw)


def set_newer_format(irem):
    with irem.database().writing() as db:
        db.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "status", "message"),
    [
        (lambda irem: irem.env.update(IREM_PASSPHRASE="wrong"), 4, "Wrong passphrase"),
        (flip_a_byte, 5, "damaged"),
        (lambda irem: os.truncate(store_file(irem), 0), 5, "too short"),
        (lambda irem: os.truncate(store_file(irem), 40960), 5, "damaged"),
        (set_newer_format, 6, "newer"),
    ],
)
def test_a_store_that_cannot_be_opened_says_why_and_is_unchanged(life, spoil, status, message):
    spoil(life)
    before = store_file(life).read_bytes()
    for command in (["export"], ["add", "a note"], ["check"]):
        errors = life(*command, status=status).stderr
        assert message in errors
        assert len(errors.splitlines()) == 1
    assert [path.read_bytes() for path in life.home.iterdir()] == [before]


def test_changing_the_passphrase(life):
    before = life.export()
    life("passphrase", IREM_NEW_PASSPHRASE="a new one")
    life("export", status=4)
    life.env["IREM_PASSPHRASE"] = "a new one"
    assert life.export() == before
    assert list(life.home.iterdir()) == [store_file(life)]


def test_the_passphrase_is_not_changed_under_an_open_reader(life):
    with life.database().reading():
        assert "nothing was changed" in life("passphrase", IREM_NEW_PASSPHRASE="a new one", status=7).stderr
    life("check")


def test_a_backup_is_a_store_with_its_blocks(life, new_irem):
    life("forget", "Zorvath", "--yes")
    copy = new_irem()
    copy.home.mkdir()
    life("backup", store_file(copy))
    assert stat.S_IMODE(store_file(copy).stat().st_mode) == 0o600
    assert (copy.export(), copy.json("blocks")) == (life.export(), life.json("blocks"))
    assert "never overwrites" in life("backup", store_file(copy), status=2).stderr


def test_profiles_share_nothing_and_stay_in_their_folder(life):
    life("--profile", "work", "add", "The printer is on the third floor.", IREM_PASSPHRASE="other")
    assert "kumquat" not in life("export", IREM_PROFILE="work", IREM_PASSPHRASE="other").stdout
    assert "printer" not in life("export").stdout
    for name in ("../out", "/abs", ".hidden", "a\\b", ""):
        assert "cannot name a profile" in life("--profile", name, "add", "a note", status=2).stderr
    assert sorted(path.name for path in life.folder.rglob("*.db")) == ["default.db", "work.db"]
