"""Ingest in this process, with the real cipher and one real reader, so that a test can afford many stores."""

import pytest

from iremember_cli.ingest.pipeline import ingest
from iremember_cli.ingest.plan import find_owner, make_plan, records_of
from iremember_cli.reader.reader import Reader
from iremember_cli.sources.records import ReadOptions
from iremember_cli.store.cipher import Key
from iremember_cli.store.database import Database


class Store:
    def __init__(self, folder, key, reader):
        self.folder, self.reader = folder, reader
        self.database = Database(folder / "home" / "default.db", key)
        self.database.create()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def journal(self, name, entries):
        return self.write(name, "".join(f"## 2025-03-{day}\n\n{text}\n\n" for day, text in entries.items()))

    def whatsapp(self, title, lines, folder="chats"):
        """Each line is like "14/03 21:05 Ada: hello"."""
        text = "".join(f"{line[:5]}/2025, {line[6:11]} - {line[12:]}\n" for line in lines)
        return self.write(f"{folder}/WhatsApp Chat with {title}.txt", text)

    def ingest(self, *paths, me=(), **choices):
        plan = make_plan(self.database, records_of(paths, ReadOptions()), **choices)
        owner = find_owner(self.database, plan, [me] if isinstance(me, str) else me)
        return ingest(self.database, plan, owner, load_reader=lambda: self.reader)

    def rows(self, query):
        with self.database.reading() as db:
            return [tuple(row) for row in db.execute(query)]

    def texts(self):
        return sorted(text for (text,) in self.rows("SELECT text FROM memories"))

    def speakers(self):
        """The person who wrote each text."""
        return dict(self.rows("SELECT text, person_id FROM memories JOIN account_people USING (account_id)"))


@pytest.fixture(scope="session")
def new_store(tmp_path_factory):
    key, reader = Key.derive("a long test passphrase"), Reader()
    return lambda: Store(tmp_path_factory.mktemp("store"), key, reader)


@pytest.fixture
def store(new_store):
    return new_store()
