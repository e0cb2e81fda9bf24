"""Writing a small export and reading it back. Every person and sentence in these tests is invented."""

import io
import json
import time
import zipfile

import pytest

from iremember_cli.sources.read import read_path
from iremember_cli.sources.records import Contact, Message, Notice, ReadOptions, Skipped


class Result:
    def __init__(self, records):
        self.messages = [record for record in records if isinstance(record, Message)]
        self.contacts = [record for record in records if isinstance(record, Contact)]
        self.skipped = [(record.place, record.reason) for record in records if isinstance(record, Skipped)]
        self.notices = " ".join(record.text for record in records if isinstance(record, Notice))
        self.texts = [message.text for message in self.messages]
        self.times = [message.at and message.at.isoformat() for message in self.messages]
        self.days = [at and at[:10] for at in self.times]
        self.said = [(message.sender.name, message.text) for message in self.messages]
        self.owners = {message.sender.name for message in self.messages if message.sender.is_owner}
        self.chats = list(dict.fromkeys(message.chat for message in self.messages))

    @property
    def chat(self):
        [chat] = self.chats
        return chat


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


class Reader:
    """Content is bytes, text, or anything else as JSON."""

    def __init__(self, root):
        self.root = root

    def __call__(self, name, content, **options):
        return self.path(self.write(name, content), **options)

    def folder(self, files, name="export", **options):
        for member, content in files.items():
            self.write(f"{name}/{member}", content)
        return self.path(self.root / name, **options)

    def zip(self, files, name="export.zip", **options):
        return self(name, self.packed(files), **options)

    def path(self, path, **options):
        return Result(list(read_path(path, ReadOptions(**options))))

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    @staticmethod
    def packed(files):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in files.items():
                archive.writestr(member, as_bytes(content))
        return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


@pytest.fixture(autouse=True)
def two_hours_east(monkeypatch):
    """Away from UTC, so that an instant read as a wall clock shows."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EET-2")
        time.tzset()
        yield
    time.tzset()
