"""Keep the stored references up to date, reading only the days whose text or whose name words changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from operator import attrgetter

from iremember_cli.people import thresholds
from iremember_cli.people.mentions import name_words
from iremember_cli.people.mentions.passage import Passage
from iremember_cli.people.mentions.text import Text
from iremember_cli.people.names.forms import read_label
from iremember_cli.people.resolve.scorer import Scorer
from iremember_cli.store import accounts, decisions, name_evidence, references, related, rows
from iremember_cli.store.cipher import Connection
from iremember_cli.store.references import Line

_BATCH = 2000
_EXCHANGE_ENDS_AFTER = timedelta(hours=3)
_AS_ROW = attrgetter(*references.COLUMNS)


@dataclass
class Observed:
    new: list[int]  # memories added or reread
    reread: set[int] = field(default_factory=set)  # those, and the rest of their days
    passages: set[int] = field(default_factory=set)


def observe(db: Connection, scorer: Scorer) -> Observed:
    observed = Observed(references.take_pending(db))
    for start in range(0, len(observed.new), _BATCH):
        batch = observed.new[start : start + _BATCH]
        name_evidence.replace_name_uses(db, batch, _name_uses(references.lines_by_id(db, batch)))
    verdicts = _pool(db, scorer)
    related.drop_near_stale_days(db, thresholds.RELATED_DAYS)
    ids = count(references.next_id(db))
    for day in references.take_stale_days(db):
        refs = [ref for lines in _passages(day) for ref in Passage(verdicts, ids).read(lines)]
        references.replace(db, [line.id for line in day], map(_AS_ROW, refs))
        observed.reread.update(line.id for line in day)
        observed.passages.update(ref.passage for ref in refs)
    return observed


def _name_uses(lines: list[Line]) -> Iterator[rows.Values]:
    for line in lines:
        text = Text(line.text, line.scores, line.phrases)
        for index, use in text.name_uses.items():
            said = use.cue, text.as_thing(index), use.cue == "person" and text.has_a_role(index)
            token = text.tokens[index]
            written = line.scores.get(token.start, 0), token.text.islower() and not line.text.islower()
            yield use.word, line.id, token.start, round(use.weight, 3), *said, *written


def _pool(db: Connection, scorer: Scorer) -> Mapping[str, str]:
    typed = [alias.text or "" for alias in decisions.aliases_in_force(decisions.all_decisions(db))]
    owner = accounts.owner_names(db) + [a.name for a in accounts.all_accounts(db) if a.is_owner]
    known = _words([*accounts.names_of_others(db), *owner])
    verdicts = name_words.pool(db, known, _words(decisions.anchored_names(db)), _words(typed), scorer)
    changed = {word for word, _ in rows.make_equal(db, "name_words", ("word", "verdict"), verdicts.items())}
    name_evidence.mark_days_holding(db, {form for word in changed for form in name_words.forms_of(word)})
    return verdicts


def _words(labels: list[str]) -> set[str]:
    names = filter(None, (read_label(label).name for label in labels))
    return {part for name in names for word in name.words for part in word.split("-") if len(part) > 1}


def _passages(day: Sequence[Line]) -> Iterator[Sequence[Line]]:
    start = 0
    for index in range(1, len(day) + 1):
        if index == len(day) or _breaks(day[index - 1], day[index]):
            yield day[start:index]
            start = index


def _breaks(previous: Line, line: Line) -> bool:
    if line.after_gap:
        return True
    if not line.in_chat or not line.at:
        return not line.in_chat and line.message_id != previous.message_id
    return datetime.fromisoformat(line.at) - datetime.fromisoformat(previous.at) > _EXCHANGE_ENDS_AFTER
