"""One sentence can mislead: "with my wife, Hugo, ..." reads like an apposition. Other sentences check it."""

from collections import defaultdict

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.lang.vocabulary import languages
from iremember_cli.people.mentions.reference import SPEAKER, TAG, TIED, Reference
from iremember_cli.people.names.forms import Name, name_of
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.text import fold

_Claim = tuple[int, str, str]  # the speaker's account, a role of theirs and a name


def read_kunyas(seen: Observations) -> None:
    """Inside a sentence, Abu Omar is spelt like "my father Omar". He is meant where the store knows an Abu Omar."""
    declined = {fold(word): fold(plain) for language in languages() for word, plain in language.table("declined")}
    roles = [ref for ref in seen.refs.values() if ref.same_as and ref.kind == "role" and fold(ref.text) in declined]
    known = {ref.key for ref in seen.refs.values()} if roles else set()
    for role in roles:
        name = seen.refs[role.same_as]
        key = Name("", (f"{declined[fold(role.text)]}-{name_of(name.key).words[0]}",)).key
        if key in known and role.start < name.start:
            name.key, name.text, name.marks = key, f"{role.text} {name.text}", name.marks & ~TIED
            role.same_as = role.possessor = 0


def drop_contradicted_ties(seen: Observations) -> None:
    """A name is not the holder of a role if, before and after, sentences speak of the two side by side."""
    ties: dict[_Claim, list[Reference]] = defaultdict(list)
    alone = []
    for ref in seen.refs.values():
        if ref.kind == "role" and ref.possessor == SPEAKER and KINDS[ref.key].holders != "many":
            if ref.same_as:
                ties[ref.account_id, ref.key, seen.refs[ref.same_as].key].append(ref)
            elif not ref.marks & TAG:
                alone.append(ref)
    beside: dict[_Claim, list[str]] = defaultdict(list)
    for ref in alone if ties else ():
        for other in (it for it in seen.by_passage[ref.passage] if it.sentence == ref.sentence):
            beside[ref.account_id, ref.key, other.key].append(ref.at)
    for claim, tied in ties.items():
        times = beside.get(claim, [])
        for ref in tied if len(times) > len(tied) else ():
            if min(times) <= ref.at <= max(times):
                name = seen.refs[ref.same_as]
                name.marks &= ~TIED
                name.gender, ref.same_as, ref.marks = None, 0, ref.marks & ~TIED
