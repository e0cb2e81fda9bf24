"""Tests drive the real command, cipher and encoder. The models are fetched into IREM_MODELS on first use."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from hypothesis import settings

from iremember_cli import keys
from iremember_cli.models.adapter import ADAPTED_ENCODER, ADAPTED_RANKER

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PASSPHRASE = "a long test passphrase"


class Irem:
    """The `irem` command on a store of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"
        self.env = {
            **os.environ,
            "IREM_HOME": str(self.home),
            "IREM_PROFILE": "default",
            "IREM_PASSPHRASE": PASSPHRASE,
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
            "IREM_JUDGE_SECONDS": "0",
            "TZ": "UTC",
            "COLUMNS": "200",
        }

    def argv(self, *args):
        return [sys.executable, "-m", "iremember_cli", *map(str, args)]

    def __call__(self, *args, status=0, stdin="", **env):
        done = subprocess.run(
            self.argv(*args),
            env={**self.env, **env},
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def export(self):
        return json.loads(self("export", "--format", "json").stdout)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def chat(self, name, rows):
        """A chats.json of (timestamp, chat, sender, text) rows."""
        fields = ("timestamp", "chat", "sender", "text")
        return self.write(name, json.dumps([dict(zip(fields, row, strict=True)) for row in rows]))

    def texts(self):
        return [memory["text"] for memory in self.export()["memories"]]

    def copy_store_of(self, other):
        shutil.copytree(other.home, self.home)
        return self

    def decrypted_pages(self):
        """Every page of the store, free pages included, deciphered without SQLite."""
        secret = self.database().key.secret
        assert [path.name for path in self.home.iterdir()] == ["default.db"]
        raw = (self.home / "default.db").read_bytes()
        pages = []
        for start in range(0, len(raw), 4096):
            # SQLCipher 4: the salt opens the file, and each page ends with its IV and a 64-byte HMAC.
            page = raw[start or 16 : start + 4096]
            pages.append(Cipher(algorithms.AES(secret), modes.CBC(page[-80:-64])).decryptor().update(page[:-80]))
        return b"".join(pages)

    def database(self):
        return keys.unlock(self.home / "default.db", self.env["IREM_PASSPHRASE"])


@pytest.fixture(scope="session", autouse=True)
def _models_at_hand():
    """Or a search would depend on which test ran first."""
    ADAPTED_ENCODER.ensure()
    ADAPTED_RANKER.ensure()


@pytest.fixture(scope="session")
def new_irem(tmp_path_factory):
    """For module-scoped stores: one ingest, many tests."""
    return lambda: Irem(tmp_path_factory.mktemp("irem"))


@pytest.fixture
def irem(new_irem):
    return new_irem()
