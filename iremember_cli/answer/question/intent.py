"""What a question can ask for, and which label of the question model means each."""

from typing import Literal, get_args

from iremember_cli.answer.question.model import parts_of

# Why things changed, what two people argue about, how they made up, and their worst and best time.
Why = Literal["causes", "disputes", "making_up", "worst_time", "best_time"]
Ranking = Literal["worse", "better", "warm", "tense", "silent", "most", "most_seen"]
Contact = Literal["last_contact", "last_heard", "last_written"]
Count = Literal["times_seen", "times_argued", "times_mentioned", "messages", "who_starts"]
Intent = (
    Literal["trend", "brief", "recap", "agenda", "commitments", "who", "who_did", "fact", "help"]
    | Literal["last_seen", "first_met", "birthday", "birthdays"]
    | Why
    | Ranking
    | Contact
    | Count
)

# A label's further parts, as in "promises.mine.open", are left to the function that answers.
_INTENTS: dict[str, Intent] = {
    **{name: name for name in get_args(Literal["trend", "brief", "recap", "agenda", "who", "fact"])},
    **{f"why.{name}": name for name in get_args(Why)},
    **{f"rank.{name}": name for name in get_args(Ranking)},
    "rank.seen": "most_seen",
    "who.did": "who_did",
    "fact.help": "help",
    "promises": "commitments",
    "birthday": "birthday",
    "birthday.whose": "birthdays",
    "last.seen": "last_seen",
    "last.heard": "last_heard",
    "last.written": "last_written",
    "last.contact": "last_contact",
    "last.first": "first_met",
    "count.seen": "times_seen",
    "count.argued": "times_argued",
    "count.mentions": "times_mentioned",
    "count.messages": "messages",
    "count.starts": "who_starts",
    "count.other": "fact",
    "followup.why": "causes",
    "followup.same": "brief",  # "and Sam?", when no question came before it
}


def intent_of(label: str) -> Intent:
    return next(_INTENTS[part] for part in reversed(parts_of(label)) if part in _INTENTS)
