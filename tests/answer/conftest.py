"""A store written row by row, so that who is who and every tone are known exactly."""

from contextlib import ExitStack
from datetime import date, timedelta

import pytest

from iremember_cli.answer.router import Options, answer
from iremember_cli.answer.session import Session
from iremember_cli.store.cipher import Key
from iremember_cli.store.database import Database
from iremember_cli.text import fold

TODAY = date(2026, 11, 20)  # a Friday


class Life:
    today = TODAY

    def __init__(self, db):
        self.db = db
        self.accounts, self.threads, self.sources = {}, {}, {}

    def insert(self, table, **row):
        marks = ", ".join("?" * len(row))
        return self.db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]).lastrowid

    def person(self, id_, *names, role=None, of="me", standing="known", muted=False):
        self.insert("people", id=id_, name=names[0], standing=standing, muted=muted)
        for name in names:
            self.insert("aliases", person_id=id_, folded=fold(name), text=name, kind="name", uses=1)
        if role:
            self.role(id_, role, "2026-01-02", of)

    def role(self, id_, role, day, of="me"):
        memory = self.write(day, f"A note that {id_} is the {role}.", about=[id_])
        self.insert("roles", memory_id=memory, person_id=id_, of_person_id=of, role=role, former=0)

    def write(self, day, text="Some words.", tone=None, *, by="me", chat="journal", about=(), source="all", **more):
        """`chat` is "journal", "group", or the id of the other party. No text: a withheld message."""
        at = f"{day}T{more.get('time', '12:00')}:00"
        place = {"thread_id": self._thread(chat), "account_id": self._account(by), "at": at}
        if source not in self.sources:
            self.sources[source] = self.insert("sources", name=source, app="plain", ingested_at=at)
        message = self.insert(
            "messages", **place, source_id=self.sources[source], place="", length=1, withheld=not text
        )
        if not text:
            return None
        memory = self.insert(
            "memories",
            **place,
            **{"message_id": message, "position": 0, "after_gap": 0, "text": text, "kind": "relation", "promise": 0},
            **{"read_tone": tone, "own_sensitive": more.get("sensitive", False), "reader": "", "learnt_at": at},
        )
        self.insert("memory_words", rowid=memory, text=fold(text))
        for start, person in enumerate(about):
            self.insert("mentions", memory_id=memory, start=start, stop=start + 1, person_id=person, how="name")
        for tag in more.get("tags", ()):
            self.insert("tags", memory_id=memory, tag=tag, score=0.9)
        return memory

    def series(self, first, tones, every=7, **options):
        start = date.fromisoformat(first)
        return [
            self.write(start + timedelta(i * every), f"Remark {i}.", tone, **options) for i, tone in enumerate(tones)
        ]

    def ask(self, question, **options):
        return answer(self.db, question, Options(**{"today": TODAY, **options}))

    def _account(self, person):
        if person not in self.accounts:
            account = self.insert("accounts", key=person, app="plain", name=person, is_owner=person == "me")
            self.insert("account_people", account_id=account, person_id=person)
            self.accounts[person] = account
        return self.accounts[person]

    def _thread(self, chat):
        if chat not in self.threads:
            kind = chat if chat in ("journal", "group") else "direct"
            partner = self._account(chat) if kind == "direct" else None
            self.threads[chat] = self.insert(
                "threads", key=chat, app="plain", title=chat, kind=kind, partner_id=partner
            )
        return self.threads[chat]


@pytest.fixture(scope="module")  # each store keeps four files open until then
def new_life(tmp_path_factory):
    key = Key(bytes(32), bytes(16))
    with ExitStack() as stack:

        def make():
            database = Database(tmp_path_factory.mktemp("life") / "life.db", key)
            database.create()
            return Life(stack.enter_context(database.writing()))

        yield make


@pytest.fixture(autouse=True)
def no_model_in_process(monkeypatch):
    """These stores hold no vectors. test_ask.py runs the real command, with the encoder."""
    monkeypatch.setattr(Session, "encoder", lambda _: None)


@pytest.fixture
def life(new_life):
    return new_life()
