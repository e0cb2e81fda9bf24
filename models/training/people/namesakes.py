"""More examples of a shared first name than the lives hold: two of a life's senders are given the same one."""

import random

from iremember_cli.lang.given_names import lexicon
from iremember_cli.people.names.forms import read_label
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life
from models.training.people.truth import Truth

_SURNAMES = ("Abernethy", "Kowalczyk")


def give_shared_names(life: Life, db: Connection, truth: Truth, seed: int) -> None:
    """Rename senders, cards and the names in text. Call it in a transaction that is then rolled back."""
    chance = random.Random(f"{life.name} {seed}")
    uses = db.execute("SELECT id, memory_id, start, stop, key FROM refs WHERE kind = 'name'").fetchall()
    for gender, listed in (("f", "female"), ("m", "male")):
        names = sorted(
            word for word, its in lexicon().names.items() if word.isascii() and {it.gender for it in its} == {listed}
        )
        people = [
            it for it in life.people.values() if it.gender == gender and it.sender and not read_label(it.sender).role
        ]
        chance.shuffle(people)
        for pair in zip(people[::2], people[1::2], strict=False):
            given = chance.choice(names)
            for person, surname in zip(pair, _SURNAMES, strict=True):
                name = f"{given.title()} {surname}"
                truth.labelled[name] = person.key
                db.execute("UPDATE accounts SET name = ? WHERE name = ?", (name, person.sender))
                db.execute("UPDATE contacts SET name = ? WHERE name IN (?, ?)", (name, person.sender, person.name))
                for id_, *place, key in uses:
                    if truth.of_mention(*place, "name") == person.key:
                        written = given if key.startswith("|") and " " not in key else name.lower()
                        db.execute("UPDATE refs SET key = ?, text = ? WHERE id = ?", (f"|{written}", written, id_))
