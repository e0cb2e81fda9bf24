"""Put one question to the scorer: which of these candidates is this record?"""

from typing import NamedTuple

from iremember_cli.people import thresholds
from iremember_cli.people.resolve import features
from iremember_cli.people.resolve.constraints import are_two, named_together, objections
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Cluster, Question, Record
from iremember_cli.people.resolve.scorer import Choice, Features


class Option(NamedTuple):
    chance: float
    record: Record
    features: Features
    objections: list[str]

    @property
    def person(self) -> Cluster:
        return self.record.cluster


def rank(seen: Observations, question: Question) -> list[Option]:
    """The candidates as their clusters stand now, less those that it cannot be; the likeliest first."""
    subject = question.record.cluster
    in_order = sorted(question.candidates, key=lambda record: record.key, reverse=True)
    people = {record.cluster: record for record in in_order if not record.shared and record.cluster is not subject}
    allowed = [it for it in people if not (it.ignored or are_two(subject, it) or named_together(subject, it))]
    if not allowed:
        return []
    against = [objections(subject, person) for person in allowed]
    theirs = [
        features.of_candidate(seen, subject, person, searched=question.searched) | dict.fromkeys(codes, 1.0)
        for person, codes in zip(allowed, against, strict=True)
    ]
    chances = seen.scorer.chances(Choice(question.task, subject, allowed, theirs, features.of_nobody(seen, subject)))
    against = [codes + _telling_against(found) for codes, found in zip(against, theirs, strict=True)]
    options = map(Option, chances, (people[person] for person in allowed), theirs, against)
    return sorted(options, key=lambda option: (-option.chance, option.record.key))


def _telling_against(found: Features) -> list[str]:
    """Features that are objections as well. Nobody tells a sister of "my sister", or speaks of themselves by name."""
    is_backed = any(map(found.get, ("exact_match", "stated_role", "called_by_role", "role_in_label", "introduced")))
    is_alike = any(map(found.get, ("spelling", "script", "nickname", "short_form", "typo")))
    objecting = ["kin_in_full", *["says_it"] * (not is_backed), *["told_of"] * (not is_backed and not is_alike)]
    return [name for name in objecting if found.get(name, 0) >= thresholds.OBJECTS]
