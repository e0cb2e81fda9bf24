"""Stores filled without the encoder, for testing the rules alone: the words given as names get a span."""

import json
from contextlib import ExitStack

import pytest

from iremember_cli.people.corrections import Corrections
from iremember_cli.people.lookup import require_person
from iremember_cli.people.resolve.update import resolve
from iremember_cli.store.cipher import Key
from iremember_cli.store.database import Database
from iremember_cli.text import WORD, fold

KEY = Key(b"k" * 32, b"s" * 16)


class Life:
    """`names` are the words that a reader would take for names, whether or not they are people's."""

    def __init__(self, db, names, owner):
        self.db = db
        self.names = {fold(name) for name in names.split()}
        self.owner = owner
        self.correct = Corrections(db, resolve)
        self._minute = 0
        db.execute("INSERT INTO sources VALUES (1, 'test', 'plain', '2026-01-01T00:00:00')")

    def card(self, name, *phones, nicknames=(), emails=()):
        lists = map(json.dumps, (nicknames, phones, emails))
        self.db.execute("INSERT INTO contacts VALUES (NULL, 1, ?, ?, ?, ?)", (name, *lists))

    def entry(self, day, *sentences):
        """A sentence of None was withheld. Returns the ids of the memories."""
        return self._message("journal", "journal", self._account(self.owner), f"2026-{day}T21:00:00", sentences)

    def chat(self, title, day, *lines, kind="direct", app="plain"):
        """Each line is "sender: text". A direct chat is titled with the other party's name."""
        ids = []
        for minute, line in enumerate(lines):
            sender, text = line.split(": ", 1)
            partner = self._account(title, app) if kind == "direct" else None
            at = f"2026-{day}T10:{minute:02}:00"
            ids += self._message(f"{app} {title}", kind, self._account(sender, app), at, [text], partner)
        return ids

    def tag(self, memory_id, tag):
        """As the reader would."""
        self.db.execute("INSERT INTO tags VALUES (?, ?, 0.9)", (memory_id, tag))

    def tone(self, memory_ids, tone):
        """As the reader would."""
        self.db.executemany("UPDATE memories SET read_tone = ? WHERE id = ?", [(tone, id_) for id_ in memory_ids])

    def read(self, memory_id, words, kind, relation=None, female=0.5):
        """Mark words as the reader would. Memories left unmarked stand for those of format 1, which has no phrases."""
        (text,) = self.db.execute("SELECT text FROM memories WHERE id = ?", (memory_id,)).fetchone()
        start = text.index(words)
        row = memory_id, start, start + len(words), kind, female, relation
        self.db.execute("INSERT INTO phrases VALUES (?, ?, ?, ?, 0.9, ?, ?, 0.9, 0)", row)
        self.db.execute("UPDATE memories SET reader = '5-test' WHERE id = ?", (memory_id,))

    def about(self, memory_id):
        """The names of the people it is about."""
        resolve(self.db)
        rows = self.db.execute(
            "SELECT name FROM mentions JOIN people ON id = person_id WHERE memory_id = ? AND id != 'me'", (memory_id,)
        )
        return {name for (name,) in rows}

    def person(self, text):
        resolve(self.db)
        return require_person(self.db, text)

    def people(self, standing="known"):
        """Each person's aliases."""
        resolve(self.db)
        ids = [id_ for (id_,) in self.db.execute("SELECT id FROM people WHERE standing = ?", (standing,))]
        query = "SELECT text FROM aliases WHERE person_id = ? AND kind IN ('name', 'role')"
        return {frozenset(text for (text,) in self.db.execute(query, (id_,))) for id_ in ids}

    def roles(self):
        resolve(self.db)
        rows = self.db.execute("SELECT name, role, of_person_id, former FROM roles JOIN people ON id = person_id")
        return {(name, "former " * former + role, holder) for name, role, holder, former in rows}

    def tables(self):
        """All that is derived, ids included."""
        resolve(self.db)
        names = ("people", "aliases", "account_people", "contact_people", "mentions", "roles", "doubts", "joins")
        return {name: set(map(tuple, self.db.execute(f"SELECT * FROM {name}"))) for name in names}

    def who_is_who(self):
        """What does not depend on row ids or minted ids: each person's names and the text that refers to them."""
        resolve(self.db)
        rows = self.db.execute(
            """SELECT p.name, p.standing, p.gender,
                (SELECT json_group_array(text) FROM aliases WHERE person_id = p.id),
                (SELECT json_group_array(m.at || m.text || n.start) FROM mentions n
                 JOIN memories m ON m.id = n.memory_id WHERE n.person_id = p.id)
            FROM people p"""
        )
        return sorted((*map(str, row[:3]), *(sorted(json.loads(part)) for part in row[3:])) for row in rows)

    def _account(self, name, app="plain"):
        return self._row("accounts", f"{app} {name}", "app, name, is_owner", (app, name, name == self.owner))

    def _row(self, table, key, columns, values):
        found = self.db.execute(f"SELECT id FROM {table} WHERE key = ?", (key,)).fetchone()
        marks = ", ?" * len(values)
        insert = f"INSERT INTO {table} (key, {columns}) VALUES (?{marks})"
        return found[0] if found else self.db.execute(insert, (key, *values)).lastrowid

    def _message(self, title, kind, account, at, sentences, partner=None):
        db = self.db
        thread = self._row("threads", title, "app, title, kind, partner_id", ("plain", title, kind, partner))
        message = db.execute(
            """INSERT INTO messages (thread_id, account_id, source_id, at, place, length, withheld)
            VALUES (?, ?, 1, ?, '', 0, 0)""",
            (thread, account, at),
        ).lastrowid
        ids = []
        for position, text in enumerate(sentences):
            if text is None:
                continue
            after_gap = position > 0 and sentences[position - 1] is None
            id_ = db.execute(
                """INSERT INTO memories (message_id, thread_id, account_id, at, position, after_gap, text, kind,
                promise, own_sensitive, reader, learnt_at) VALUES (?, ?, ?, ?, ?, ?, ?, 'other', 0, 0, 'test', ?)""",
                (message, thread, account, at, position, after_gap, text, at),
            ).lastrowid
            spans = [(id_, *word.span()) for word in WORD.finditer(text) if fold(word[0]) in self.names]
            db.executemany("INSERT INTO spans VALUES (?, ?, ?, 0.9, 0)", spans)
            db.execute("INSERT INTO memory_words (rowid, text) VALUES (?, ?)", (id_, fold(text)))
            db.execute("INSERT INTO pending VALUES (?)", (id_,))
            ids.append(id_)
        return ids


@pytest.fixture(scope="module")  # each store keeps four files open until then
def new_life(tmp_path_factory):
    with ExitStack() as stack:

        def make(names="", owner="Robin"):
            database = Database(tmp_path_factory.mktemp("life") / "test.db", KEY)
            database.create()
            return Life(stack.enter_context(database.writing()), names, owner)

        yield make
