"""Apply what the user and the judge decided. The user's word comes before any rule, and their latest word first."""

from itertools import product

from iremember_cli.lang.role_kinds import KINDS
from iremember_cli.people.names.forms import name_of
from iremember_cli.people.resolve.constraints import are_two, named_together
from iremember_cli.people.resolve.observations import Observations
from iremember_cli.people.resolve.records import Record, hold_apart, join
from iremember_cli.store.decisions import Anchor, Decision, aliases_in_force
from iremember_cli.text import fold

_IN_TEXT = ("name", "role", "mention")


def set_mentions_apart(seen: Observations) -> None:
    """A single use that the user split off gets a record of its own."""
    anchors = {a for decision in seen.decisions for side in decision.sides for a in side if a.scope == "mention"}
    for ref in sorted({ref for anchor in anchors if (ref := seen.decided_ref(anchor))}, key=lambda ref: ref.order):
        record = seen.add(Record("mention", ("mention", *map(str, ref.order), str(ref.id)), ref.text, refs=[ref]))
        record.gender = name_of(ref.key).gender if ref.kind == "name" else ref.gender
        if ref.form:
            ref.form.refs.remove(ref)
        ref.means = record
        seen.refs[ref.id] = ref


def records_of(seen: Observations, side: list[Anchor]) -> list[Record]:
    return sorted({record for anchor in side if (record := seen.record_at(anchor))}, key=lambda record: record.key)


def apply_users(seen: Observations) -> None:
    """Safe to repeat, as it must be whenever roles have added records."""
    aliases = {decision.id for decision in aliases_in_force(seen.decisions)}
    for decision in reversed(seen.decisions):
        if decision.author != "user" or decision.kind == "unsure":
            continue
        first, second = (records_of(seen, side) for side in decision.sides)
        for record in first + second:
            record.decided = True
            record.placed |= decision.kind not in ("rename", "mute", "unmute", "relation")
        if decision.kind == "same" and first and second:
            for record, other in [*product(first, second[:1]), *product(first[:1], second)]:
                join(record, other, "decided", author="user")
        elif decision.kind == "different" and not any(a.cluster is b.cluster for a, b in product(first, second)):
            _separate(first, second)
        elif decision.kind == "ignore":
            for record in first:
                record.cluster.ignored = True
        elif decision.id in aliases and first:
            _add_alias(seen, decision, first[0])


def apply_given_roles(seen: Observations) -> None:
    """Once names are placed: saying that Nina is a sister must not part her from "my colleague Nina"."""
    for decision in seen.decisions:
        if decision.kind == "relation" and decision.text in KINDS:
            for record in records_of(seen, decision.sides[0])[:1]:
                record.roles.add(decision.text)
                record.cluster.changed()


def _separate(first: list[Record], second: list[Record]) -> None:
    for pair in product(first, second):
        hold_apart(*pair)
    for side in (first, second):
        for record in side[1:]:
            if record.kind in _IN_TEXT:
                join(side[0], record, "decided", author="user")


def _add_alias(seen: Observations, decision: Decision, person: Record) -> None:
    text = decision.text or ""
    if ("alias", fold(text)) in seen.records:
        return
    alias = seen.labelled("alias", (), text)
    join(alias, person, "decided", author="user")
    if alias.name and not alias.roles and (form := seen.records.get(("name", alias.name.key, ""))):
        form.decided = form.placed = True
        join(form, person, "decided", author="user")


def apply_judges(seen: Observations) -> None:
    for decision in seen.decisions:
        if decision.author == "judge" and decision.kind == "same":
            first, second = (records_of(seen, side) for side in decision.sides)
            usable = first and second and not first[0].shared and not second[0].shared
            if usable and not any(rule(first[0].cluster, second[0].cluster) for rule in (are_two, named_together)):
                join(first[0], second[0], "judged", author="judge")
