"""Work out who is who in a labelled life, noting each choice put to the scorer and which candidates were right."""

from collections import Counter, defaultdict
from typing import NamedTuple

from iremember_cli.people.mentions.reference import Reference
from iremember_cli.people.resolve.cluster import identify
from iremember_cli.people.resolve.records import Cluster
from iremember_cli.people.resolve.scorer import Choice, Features, Scorer
from iremember_cli.people.resolve.update import resolve
from iremember_cli.store import references
from iremember_cli.store.cipher import Connection
from models.training.life_format import Life
from models.training.people.namesakes import give_shared_names
from models.training.people.truth import Truth

_RENAMINGS = 2


class Example(NamedTuple):
    task: str
    options: list[Features]  # nobody is the last
    right: list[bool]
    life: str
    is_new_to_reader: bool
    shown: list[str]  # the subject and each candidate, for reading mistakes


class _Noting(Scorer):
    def __init__(self, scorer: Scorer, truth: Truth) -> None:
        super().__init__(scorer.weights, scorer.readings)
        self._truth = truth
        self.latest: dict[object, tuple[Choice, str | None, list[object]]] = {}

    def chances(self, choice: Choice) -> list[float]:
        """A cluster is scored again as others grow. Only its last scoring is kept, which is the one that counted."""
        subject, truth = choice.subject, self._truth
        if isinstance(subject, Cluster):
            key = choice.task, subject.key, *(ref.id for ref in subject.refs[:1])
            candidates = [truth.of_cluster(it) for it in choice.candidates if isinstance(it, Cluster)]
            self.latest[key] = choice, truth.of_cluster(subject), list(candidates)
        elif isinstance(subject, Reference):
            self.latest[subject.id] = choice, truth.of_pronoun(subject), list(choice.candidates)
        elif isinstance(subject, str):
            self.latest[subject] = choice, truth.of_word(subject), ["name"]
        return super().chances(choice)


def examples_of(life: Life, db: Connection, using: Scorer) -> list[Example]:
    truth = Truth(life, db)
    scorer = _Noting(using, truth)
    resolve(db, rebuild=True, scorer=scorer)
    keys = keys_by_person(db, truth)
    noted = list(scorer.latest.values())
    for seed in range(_RENAMINGS if life.people else 0):
        db.execute("BEGIN")
        give_shared_names(life, db, truth, seed)
        identify(db, scorer := _Noting(using, truth))
        noted += [it for it in scorer.latest.values() if it[0].task == "use" and "given_name" in it[0].nobody]
        db.execute("ROLLBACK")
    examples = []
    for choice, meant, candidates in noted:
        if meant is None and choice.task != "word" and (choice.task == "name" or "me" in candidates):
            continue  # the lives often leave the owner unmarked, and what is no name is the task "word"
        if not truth.unspoken and ("unspoken" in choice.nobody or (meant is None and "implied" in choice.nobody)):
            continue  # only some lives say whom a sentence is about when no word stands for them
        theirs = [keys.get(it) for it in candidates] if choice.task == "pronoun" else candidates
        right = [meant is not None and key == meant for key in theirs]
        if meant == "?" and choice.task != "pronoun":
            # Two passers-by are one only as far as their names show.
            right = [
                is_right and bool(it.get("exact_match")) for is_right, it in zip(right, choice.features, strict=True)
            ]
        shown = [
            f"{_text(it)}={key}" for it, key in zip((choice.subject, *choice.candidates), (meant, *theirs), strict=True)
        ]
        options = [*choice.features, choice.nobody]
        examples.append(Example(choice.task, options, [*right, not any(right)], life.name, life.is_held_out, shown))
    return examples


def _text(it: object) -> str:
    return (
        f"{it.first.text}*{len(it.refs)}"
        if isinstance(it, Cluster)
        else it.text
        if isinstance(it, Reference)
        else str(it)
    )


def keys_by_person(db: Connection, truth: Truth) -> dict[object, str | None]:
    """Whom most of the names and roles given to each person id mean."""
    refs = defaultdict(list)
    for row in references.names_and_roles(db):
        ref = Reference(*row)
        refs[ref.person_id].append(ref)
    votes: dict[object, Counter[str | None]] = {id_: truth.of_refs(theirs) for id_, theirs in refs.items() if id_}
    return {id_: max(count, key=lambda key: (count[key], key or "")) for id_, count in votes.items()}
