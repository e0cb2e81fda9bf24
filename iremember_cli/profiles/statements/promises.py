"""Between whom a memory that the reader takes for a promise is made, and by when."""

from datetime import date

from iremember_cli.lang.phrases import Hit
from iremember_cli.profiles.due import day_of_promise, due_day
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.store.commitments import Promise

LEAST_PROMISE = 0.45  # the reader's chance
_LONGEST_UNSPOKEN = 40  # words; a longer journal sentence must say that something was promised


def promise_in(remark: Remark, day: date | None) -> Promise | None:
    """None for a question, for the writer's own plan, and for a promise by someone who cannot be told."""
    if not remark.tokens or (remark.is_question(0) and remark.is_question(len(remark.tokens) - 1)):
        return None
    recalls = any(hit.concept in ("honoured", "reminder") for hit in remark.find("outcomes"))
    if recalls and not remark.is_likely("plan"):  # "here it is, as promised"
        return None
    # A "promised" that is a clause of its own is the writer's vow, and reports nothing.
    verb = next((hit for hit in remark.find("commitments") if len(remark.clause(hit.first)) > 1), None)
    if remark.is_journal and not verb and len(remark.tokens) > _LONGEST_UNSPOKEN:
        return None
    maker = _maker(remark, verb)
    recipient = _recipient(remark, maker, verb) if maker else None
    if not maker or (remark.is_journal and not recipient and not verb):
        return None
    is_retold = bool(verb) or remark.is_journal
    due = day and due_day(remark, day, day_of_promise(remark, day, verb.first if verb else 0) if is_retold else None)
    return Promise(maker, recipient, due.isoformat() if due else None)


def _maker(remark: Remark, verb: Hit | None) -> str | None:
    if (verb and verb.concept == "i_promised") or not (verb or remark.is_journal):
        return remark.speaker
    subject = next(remark.subjects_before(verb.first), None) if verb else None
    if verb and not subject and verb.language in ("en", "fr"):  # "Promised Léa the keys."
        return remark.speaker
    # Otherwise the first person of the sentence: "Sam will bring it", "وعدني كريم".
    subject = subject or next(remark.subjects_before(1), None) or next(remark.subjects_after(0), None)
    if subject and subject.person_id:
        return subject.person_id
    if len(remark.understood) == 1 and (subject or verb):
        return remark.understood[0]
    return None if remark.is_journal and (subject or verb) else remark.speaker


def _recipient(remark: Remark, maker: str, verb: Hit | None) -> str | None:
    if maker != remark.speaker:  # whoever is named right after the verb, or else the writer
        after = remark.mention_at.get(verb.stop + remark.has("preposition", verb.stop)) if verb else None
        is_named = after and after.how != "pronoun" and after.person_id not in (None, maker)
        return after.person_id if after and is_named else remark.speaker
    named = remark.people_in(range(len(remark.tokens)))
    addressed = [it.person_id for it in remark.mentions if it.how == "address" and it.person_id in named]
    if remark.is_journal:
        return next(iter(named or (remark.understood if len(remark.understood) == 1 else ())), None)
    return remark.listener or next(iter(addressed or (named if len(named) == 1 else ())), None)
