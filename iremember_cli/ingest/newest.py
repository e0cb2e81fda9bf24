"""Choosing the newest messages of a long first ingest, which are read ahead of the rest.

Invariant: reading them early changes no memory. So exchanges stay whole, and a file that may repeat or continue
another waits its turn, since only whole chats can be recognised as the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import accumulate, groupby

from iremember_cli.ingest.drafts import Draft, chunks
from iremember_cli.ingest.keys import party_key
from iremember_cli.ingest.plan import Plan
from iremember_cli.ingest.stretches import exchanges
from iremember_cli.ingest.survey import ChatRef, ref_of
from iremember_cli.sources.records import Message
from iremember_cli.text import squeeze

ROUNDS = (5_000, 30_000)  # the most messages of each; a round takes in the one before
_WORTH_A_ROUND = 3  # times its size
_DISTINCTIVE = 30  # characters

_Part = tuple[ChatRef, str]  # what one file holds of one chat


def early_rounds(plan: Plan) -> Iterator[Iterator[dict[ChatRef, list[Draft]]]]:
    """The chunks of each round."""
    sizes = [size for size in ROUNDS if plan.survey.messages >= _WORTH_A_ROUND * size]
    if not sizes:
        return
    days, waiting = _days_by_part(plan)
    by_day: Counter[date] = Counter()
    for part in days.keys() - waiting:
        by_day.update(days[part])
    newest_first = sorted(by_day, reverse=True)
    totals = list(accumulate(by_day[day] for day in newest_first))
    for size in sizes:
        if fitting := sum(total <= size for total in totals):
            messages = (it for it in plan.messages() if (ref_of(it), it.path) not in waiting)
            yield _whole_exchanges(messages, newest_first[fitting - 1])


def _days_by_part(plan: Plan) -> tuple[dict[_Part, Counter[date]], set[_Part]]:
    """Messages a day, and the parts that must wait: they share their senders, or a run of text, with another file."""
    chats = plan.survey.chats
    keys = {ref: party_key(chat) for ref, chat in chats.items() if chat.chat.kind != "journal"}
    chats_a_key = Counter(keys.values())
    days: dict[_Part, Counter[date]] = defaultdict(Counter)
    first_seen: dict[int, _Part] = {}
    last_text: dict[_Part, tuple[_Part, str]] = {}  # with the part, so that all its runs share one object
    waiting = set()
    for message in plan.messages():
        part = ref_of(message), message.path
        part, before = last_text.get(part, (part, ""))
        text = squeeze(message.text)
        last_text[part] = part, "" if message.chat.kind == "journal" else text
        if len(before + text) >= _DISTINCTIVE:
            other = first_seen.setdefault(hash((before, text)), part)
            if other[1] != message.path:
                waiting |= {part, other}
        if message.at:
            days[part][message.at.date()] += 1
    return days, waiting | {part for part in days if chats_a_key[keys.get(part[0], "")] > 1}


def _whole_exchanges(messages: Iterable[Message], since: date) -> Iterator[dict[ChatRef, list[Draft]]]:
    for _, of_one_file in groupby(messages, lambda message: message.path):
        for chunk in chunks(_with_one_earlier(of_one_file, since)):
            kept = {ref: _after_the_cut(drafts, since) for ref, drafts in chunk.items()}
            yield {ref: drafts for ref, drafts in kept.items() if drafts}


def _with_one_earlier(messages: Iterable[Message], since: date) -> list[Message]:
    """A chat's last earlier message shows whether an exchange was under way, and may have asked for a password."""
    recent = []
    earlier: dict[ChatRef, tuple[datetime, Message]] = {}
    for message in messages:
        if message.at and message.at.date() >= since:
            recent.append(message)
        elif message.at and message.chat.kind != "journal" and message.text.strip():
            ref, moment = ref_of(message), message.at.replace(tzinfo=None)
            if ref not in earlier or moment >= earlier[ref][0]:
                earlier[ref] = moment, message
    return [message for _, message in earlier.values()] + recent


def _after_the_cut(drafts: list[Draft], since: date) -> list[Draft]:
    is_cut = drafts and drafts[0].moment and drafts[0].moment.date() < since
    return drafts[len(next(exchanges(drafts))) :] if is_cut else drafts
