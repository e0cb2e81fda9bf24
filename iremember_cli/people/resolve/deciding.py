"""Apply what the user and the judge decided. The user's word comes before any rule, and their latest word first."""

from itertools import product

from iremember_cli.people.names.forms import name_of
from iremember_cli.people.resolve.cast import Cast
from iremember_cli.people.resolve.groups import Node, hold_apart, join
from iremember_cli.people.resolve.objections import DECISIVE, objections
from iremember_cli.store.decisions import Anchor, Decision, aliases_in_force
from iremember_cli.text import fold

_IN_TEXT = ("name", "role", "mention")


def set_mentions_apart(cast: Cast) -> None:
    """A single use that the user split off gets a node of its own."""
    anchors = {a for decision in cast.decisions for side in decision.sides for a in side if a.scope == "mention"}
    for ref in sorted({ref for anchor in anchors if (ref := cast.decided_ref(anchor))}, key=lambda ref: ref.order):
        node = cast.add(Node("mention", ("mention", *map(str, ref.order), str(ref.id)), ref.text, refs=[ref]))
        node.gender = name_of(ref.key).gender if ref.kind == "name" else ref.gender
        if ref.form:
            ref.form.refs.remove(ref)
        ref.means = node
        cast.refs[ref.id] = ref


def nodes_of(cast: Cast, side: list[Anchor]) -> list[Node]:
    return sorted({node for anchor in side if (node := cast.node_at(anchor))}, key=lambda node: node.key)


def apply_users(cast: Cast) -> None:
    """Safe to repeat, as it must be whenever roles have added nodes."""
    aliases = {decision.id for decision in aliases_in_force(cast.decisions)}
    for decision in reversed(cast.decisions):
        if decision.author != "user" or decision.kind == "unsure":
            continue
        first, second = (nodes_of(cast, side) for side in decision.sides)
        for node in first + second:
            node.decided = True
        if decision.kind == "same" and first and second:
            for node, other in [*product(first, second[:1]), *product(first[:1], second)]:
                join(node, other, "decided", author="user")
        elif decision.kind == "different" and not any(a.group is b.group for a, b in product(first, second)):
            _separate(first, second)
        elif decision.kind == "ignore":
            for node in first:
                node.group.ignored = True
        elif decision.id in aliases and first:
            _add_alias(cast, decision, first[0])


def _separate(first: list[Node], second: list[Node]) -> None:
    for pair in product(first, second):
        hold_apart(*pair)
    for side in (first, second):
        for node in side[1:]:
            if node.kind in _IN_TEXT:
                join(side[0], node, "decided", author="user")


def _add_alias(cast: Cast, decision: Decision, person: Node) -> None:
    text = decision.text or ""
    if ("alias", fold(text)) in cast.nodes:
        return
    alias = cast.labelled("alias", (), text)
    join(alias, person, "decided", author="user")
    if alias.name and not alias.roles and (form := cast.nodes.get(("name", alias.name.key, ""))):
        form.decided = True
        join(form, person, "decided", author="user")


def apply_judges(cast: Cast) -> None:
    for decision in cast.decisions:
        if decision.author == "judge" and decision.kind == "same":
            first, second = (nodes_of(cast, side) for side in decision.sides)
            usable = first and second and not first[0].shared and not second[0].shared
            if usable and DECISIVE.isdisjoint(objections(first[0].group, second[0].group)):
                join(first[0], second[0], "judged", author="judge")
