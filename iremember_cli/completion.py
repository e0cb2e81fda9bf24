"""The words that a shell offers for PERSON. Invariant: none holds anything that a shell or a terminal would act on."""

import re
from collections import Counter

from iremember_cli.store import people
from iremember_cli.store.cipher import Connection
from iremember_cli.text import fold

_PLAIN = re.compile(r"\w[\w .'’-]*")


def completions(db: Connection) -> list[str]:
    """A name where it is plain and one person's alone, otherwise the id."""
    known = [person for person in people.everyone(db) if person.standing == "known"]
    bearers = Counter(fold(person.name) for person in known)
    return sorted(
        person.name if _PLAIN.fullmatch(person.name) and bearers[fold(person.name)] == 1 else person.id
        for person in known
        if not person.muted
    )
