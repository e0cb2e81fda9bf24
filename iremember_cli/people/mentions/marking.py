"""What a sentence says of one reference: that it is the listener, the speaker, or someone the writer has met."""

from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.placed import Placed, gap_after, gap_before, is_closed, is_governed, opens
from iremember_cli.people.mentions.reference import (
    ADDRESS,
    BEARING,
    COLD,
    EVENT,
    GENITIVE,
    GOVERNED,
    LISTED,
    MET,
    NAMING,
    OPENING,
    OTHER,
    POSSESSOR,
    SELF,
    SPEAKER,
    STATED,
    STRONG,
    TAG,
    THE,
    TIED,
    TRAILING,
    TRAIT,
)
from iremember_cli.people.mentions.text import Text
from iremember_cli.store.references import Line


def sentence_marks(line: Line) -> int:
    """What the reader says of the whole sentence."""
    marks = EVENT * (line.tags.get("event", 0) >= thresholds.TAG) | MET * (line.tags.get("met", 0) >= thresholds.TAG)
    if abs(line.tone) >= thresholds.BEARING:
        marks |= BEARING | STRONG * (abs(line.tone) >= thresholds.STRONG_BEARING) | COLD * (line.tone < 0)
    return marks | TRAIT * any(it.kind == "trait" and it.score >= thresholds.TAG for it in line.phrases or ())


def mark_place(text: Text, item: Placed, line: Line) -> None:
    """Where it stands, and in what kind of sentence."""
    tokens, ref = text.tokens, item.ref
    joined = any(tokens[index].key in anywhere("and") for index in (item.first - 1, item.last))
    ref.marks |= LISTED * joined | GOVERNED * is_governed(text, item)
    ref.marks |= sentence_marks(line) & ~(MET * (ref.kind == "role"))
    ref.marks |= OPENING * (item.first == 0 or tokens[item.first].gap not in ("", "'", "-"))
    ref.marks |= GENITIVE * bool(text.before("of", item.first) or tokens[item.last].gap == "'")


def mark_name(text: Text, item: Placed, *, in_chat: bool) -> None:
    ref = item.ref
    if text.before("other", item.first) or (text.tokens[item.first].caseless and text.at("other", item.last)):
        ref.marks |= OTHER
    if text.says("about_names"):
        ref.marks |= NAMING
    met = text.before("with", item.first) or text.near("met", item.first, item.last)
    if met and not text.says("media"):
        ref.marks |= MET
    if in_chat and _introduces(text, item):
        ref.marks |= SELF
    elif in_chat and not ref.marks & (TIED | POSSESSOR) and is_vocative(text, item):
        ref.marks |= ADDRESS
    elif in_chat and is_closed(text, item) and not is_governed(text, item):
        ref.marks |= TRAILING


def _introduces(text: Text, item: Placed) -> bool:
    opening = item.first - text.before("i_am", item.first)
    if opening < item.first:
        after_their_name = opening == 1 and text.is_spanned(0)  # "Sam it's your sister"
        return (opens(text, opening) or after_their_name) and gap_before(text, item.last) != "'"
    return opens(text, item.first) and bool(text.at("here", item.last)) and bool(text.tokens[item.last + 1].gap)


def is_vocative(text: Text, item: Placed) -> bool:
    before, after = text.tokens[item.first].gap, gap_after(text, item)
    following = text.tokens[item.last]
    if after[:1] == "'":
        return False
    if "@" in before or text.before("vocative", item.first):
        return True
    ends = not following.key or following.after_stop or (not after and following.key in anywhere("sign_offs"))
    greeting = anywhere("greetings").before(text.tokens, item.first)
    if greeting and before in ("", ","):
        start = item.first - greeting
        hails = text.tokens[start].key in anywhere("hails") and not before
        return ends or bool(after) or (hails and (start == 0 or text.tokens[start].after_stop))
    if item.first == 0 or text.tokens[item.first].after_stop:
        return after[:1] in (",", "!") or (item.first == 0 and not after and bool(text.at("you", item.last)))
    return before == "," and (ends or after == ",") and not text.tokens[item.first - 1].capital


def mark_role(text: Text, item: Placed, whose: str, *, in_chat: bool) -> None:
    """In a chat, "thanks Mum" and "dear uncle" name the listener's role, and "I'm your sister" the speaker's."""
    ref = item.ref
    ref.marks |= OTHER * anywhere("other").within(text.tokens[item.first : item.last])
    if not in_chat or ref.marks & (TIED | POSSESSOR):
        return
    said_of_you = text.before("you_are", item.first) or (
        text.before("praise", item.first) and text.before("you_are", item.first - 1)
    )
    praised = text.before("praise", item.first) or any(text.at("praise", i) for i in range(item.first, item.last - 1))
    exclaimed = text.at("ever", item.last) and _opens_praise(text, item)
    complimented = whose in ("none", "the", "named") and praised and (said_of_you or exclaimed)
    if complimented or (whose == "speaker" and said_of_you):
        ref.marks, ref.possessor = (ref.marks | ADDRESS | STATED) & ~(THE | TAG), SPEAKER
    elif whose == "listener" and _introduces(text, item):
        ref.marks |= SELF
    elif whose in ("call", "speaker") and (is_vocative(text, item) or _is_read_as_address(text, item)):
        ref.marks |= ADDRESS


def _is_read_as_address(text: Text, item: Placed) -> bool:
    """Never the object of "call Mum" or "just like Mum", nor the subject of "and Mum says"."""
    if is_governed(text, item) or text.before("like", item.first) or (item.first and not is_closed(text, item)):
        return False
    return text.read_as(item.last - 1, "address") > max(text.read_as(item.last - 1, "role"), thresholds.ROLE)


def _opens_praise(text: Text, item: Placed) -> bool:
    return opens(text, item.first - text.before("praise", item.first))
