"""How a question about who is who looks."""

from typing import TYPE_CHECKING

from iremember_cli.cli.output import count, interactive, say
from iremember_cli.cli.quotations import print_indented
from iremember_cli.interview import Question, WhatRelation, lines_for
from iremember_cli.people.reasons import in_words
from iremember_cli.people.review import Candidate, Side
from iremember_cli.profiles.labels import role_label
from iremember_cli.text import excerpt

if TYPE_CHECKING:
    from iremember_cli.store.cipher import Connection
    from iremember_cli.store.memories import Memory

RELATION_KEYS = {
    **{"1": "friend", "2": "partner", "3": "ex", "4": "parent", "5": "sibling", "6": "child", "7": "relative"},
    **{"8": "colleague", "9": "boss", "0": "other"},
}
_REASONS = 2
_ALIASES = 3


def show(db: "Connection", question: Question, heading: str = "") -> None:
    subject, lines = question.subject, lines_for(db, question)
    size = count(subject.memories, "memory", "memories") if subject.memories else "a contact card"
    say()
    if isinstance(question, WhatRelation):
        print_indented(f"{heading}What is {subject.name} to you ({size})?", "bold", 0)
    else:
        print_indented(f"{heading}Who is {subject.name} ({size})?", "bold", 0)
    if not interactive() or _description(subject) != subject.id:
        print_indented(_description(subject), "dim", 2)
    _quote(lines[subject.id], subject, 2)
    if isinstance(question, WhatRelation):
        if question.guess:
            print_indented(f"y {question.guess.label}, as it seems", "cyan", 2)
        print_indented(" · ".join(f"{key} {role}" for key, role in RELATION_KEYS.items()), "cyan", 2)
        return
    for number, candidate in enumerate(question.candidates, 1):
        side = candidate.side
        name = "you" if side.id == "me" else f"{side.name} ({_description(side)})"
        print_indented(f"{number} {name}", "cyan", 2)
        print_indented(_reasons(candidate), "dim", 4)
        _quote(lines.get(side.id, []), side, 4)
    print_indented(f"{len(question.candidates) + 1} someone else", "cyan", 2)


def _description(side: Side) -> str:
    others = [alias for alias in side.aliases if alias != side.name][:_ALIASES]
    roles = (f"your {role_label(role)}" for role in side.roles)
    return "; ".join((side.id, *roles, *[f"also {', '.join(others)}"] * bool(others)))


def _reasons(candidate: Candidate) -> str:
    pair = candidate.pair
    supports = ", ".join(list(dict.fromkeys(map(in_words, pair.supports)))[:_REASONS])
    against = f"; but {', '.join(map(in_words, pair.objections))}" if pair.objections else ""
    judged = "" if pair.judge_score is None else " with the judge"
    return f"{candidate.chance:.0%} likely{judged}{': ' * bool(supports)}{supports}{against}"


def _quote(memories: list["Memory"], side: Side, indent: int) -> None:
    """The text has a line of its own, so that Arabic cannot move its date."""
    for memory in memories:
        speaker = "you" if memory.speaker == "me" else memory.speaker_name
        where = "" if memory.thread == memory.speaker_name else f", {memory.thread}"
        print_indented(f"{(memory.at or 'undated')[:10]}  {speaker}{where}", "dim", indent)
        print_indented(excerpt(memory.text, side.aliases), indent=indent + 2)
