"""Edges and commitments in a few English words, the same in a profile, a timeline and a report."""

from iremember_cli.profiles.commitments import Commitment
from iremember_cli.profiles.edges import Edge
from iremember_cli.store.people import OWNER


def role_label(role: str) -> str:
    return role.replace("_in_law", "-in-law").replace("_", " ")


def tie_label(edge: Edge, name: str | None = None) -> str:
    """Their role in the owner's life or, with `name`, that person's role in theirs."""
    return f"{role_label(edge.relation)}: {name}" if name else f"your {role_label(edge.relation)}"


def fact_label(edge: Edge) -> str:
    return f"{edge.relation.replace('_', ' ')} {edge.value}"


def interval_label(edge: Edge) -> str:
    """The days are those on which it was written, which may be later than when it began or ended."""
    if edge.current:
        return f"noted {edge.first}" if edge.first else "undated"
    if edge.first and edge.last:
        return f"{edge.first} to {edge.last}"
    return f"over by {edge.last}" if edge.last else "over"


def parties_label(commitment: Commitment) -> str:
    maker = "you" if commitment.by == OWNER else commitment.by_name
    recipient = "you" if commitment.to == OWNER else commitment.to_name
    return f"{maker} to {recipient}" if recipient else maker


def status_label(commitment: Commitment) -> str:
    if commitment.status != "open":
        return f"{commitment.status}, {'as you said' if commitment.by_user else 'as written'} on {commitment.closed_on}"
    if commitment.due:
        return f"overdue since {commitment.due}" if commitment.overdue else f"due {commitment.due}"
    return "open"
