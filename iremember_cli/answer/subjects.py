"""Quarrels grouped by what they were about."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from iremember_cli.lang.tokens import tokenize
from iremember_cli.profiles.citing import context_of
from iremember_cli.profiles.episodes import Episode, friction
from iremember_cli.profiles.subjects import Word, words_of
from iremember_cli.store import people
from iremember_cli.store.cipher import Connection

_LINES_READ = 4  # around a quarrel's key line
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True, slots=True)
class Subject:
    words: list[str]  # as written; none when the quarrel names nothing
    episodes: list[Episode]  # the heaviest first

    def to_json(self) -> dict[str, object]:
        return {"words": self.words, "count": len(self.episodes), "memories": [it.key.id for it in self.episodes]}


def by_subject(db: Connection, quarrels: Sequence[Episode]) -> list[Subject]:
    """The subject of most quarrels comes first and takes them, so that each quarrel is counted once."""
    names = {token.key for alias in people.aliases(db) if alias.kind == "name" for token in tokenize(alias.text)}
    words = {quarrel.key.id: _words(db, quarrel, names) for quarrel in quarrels}
    subjects = {word.stem for found in words.values() for word in found if word.is_subject}
    stems = {id_: subjects.intersection(word.stem for word in found) for id_, found in words.items()}
    left, grouped = sorted(quarrels, key=lambda quarrel: -quarrel.weight), []
    while left:
        counts = Counter(stem for quarrel in left for stem in sorted(stems[quarrel.key.id]))
        stem, count = next(iter(counts.most_common(1)), ("", 0))
        group = [quarrel for quarrel in left if stem in stems[quarrel.key.id]] if count > 1 else left[:1]
        grouped.append(Subject(_name([words[quarrel.key.id] for quarrel in group], stem * (count > 1)), group))
        taken = {quarrel.key.id for quarrel in group}
        left = [quarrel for quarrel in left if quarrel.key.id not in taken]
    return grouped


def _words(db: Connection, quarrel: Episode, names: set[str]) -> list[Word]:
    """Those of its key line first."""
    context = context_of(db, quarrel.key.id, _LINES_READ, friction)
    texts = (quarrel.key.text, *(memory.text for memory in (*context.before, *context.after)))
    return [word for text in texts for word in words_of(text, names)]


def _name(quarrels: Sequence[Sequence[Word]], shared: str) -> list[str]:
    """The spellings of the shared word, then other subjects that recur. A lone quarrel is named by its first ones."""
    uses = Counter(stem for words in quarrels for stem in {word.stem for word in words})
    found = [word for words in quarrels for word in words if word.is_subject and (uses[word.stem] > 1 or not shared)]
    spellings = Counter(word.written.casefold() for word in found)
    found.sort(key=lambda word: (word.stem != shared, -spellings[word.written.casefold()] * bool(shared)))
    return list({word.written.casefold(): word.written for word in found}.values())[:_WORDS_IN_A_NAME]
