"""Words of a question that are nobody's alias: another spelling of a known name, or a name that is not known."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from iremember_cli.answer.question.referent import Referent, Words, look_up
from iremember_cli.answer.session import Session

_LONGEST_NAME = 4  # words
_RESPELLINGS_TRIED = 2


def respelt_or_unknown(session: Session, words: Words, left: Sequence[int], *, alone: bool) -> list[Referent]:
    """`left` are the tokens not yet explained. `alone`: the question names nobody else, not even the owner."""
    runs = [[index for _, index in run] for _, run in groupby(enumerate(left), key=lambda pair: pair[1] - pair[0])]
    spans = [range(run[0], run[-1] + 1) for run in runs]
    if len(spans) == 1 and len(left) <= _LONGEST_NAME and _could_be_a_name(words, spans[0], alone=alone):
        slot: range | None = spans[0]
    else:
        slot = next((span for span in _capitalised(words, spans) if _beside_the_owner(words, span)), None)
    tries = [(slot, text) for text in _texts(words, slot)[:_RESPELLINGS_TRIED]] if slot else []
    if not slot or words.caseless(slot.start):
        tries += list(_given_names(words, left))[:_RESPELLINGS_TRIED]
    for span, text in dict.fromkeys(tries):
        if found := look_up(session, text):
            return [Referent(span, found, respelt=True)]
    return [Referent(slot, [])] if slot else []


def _texts(words: Words, span: range) -> list[str]:
    """As written, then without the particles that may be attached."""
    return [words.written(span), *(words.tokens[span.start].forms[1:] if len(span) == 1 else ())]


def _given_names(words: Words, left: Sequence[int]) -> Iterator[tuple[range, str]]:
    """Comparing a word with every alias is slow, so it is kept for those that are first names."""
    for index in left:
        if words.caseless(index) or (index and words.capital(index)):
            from iremember_cli.lang.given_names import is_given_name

            span = range(index, index + 1)
            yield from ((span, text) for text in _texts(words, span) if is_given_name(text))


def _capitalised(words: Words, spans: Sequence[range]) -> Iterator[range]:
    """The capitalised stretches of these runs; where the script has no capitals, the runs of one word."""
    for span in spans:
        if len(span) == 1 and words.caseless(span.start):
            yield span
        for capital, run in groupby(span, key=words.capital):
            if capital:
                indexes = list(run)
                yield range(indexes[0], indexes[-1] + 1)


def _beside_the_owner(words: Words, span: range) -> bool:
    return words.follows(span.start, "with") or words.starts(span.stop, "us")


def _could_be_a_name(words: Words, span: range, *, alone: bool) -> bool:
    if words.tokens[span.start].key[0].isdigit():
        return False
    if _beside_the_owner(words, span):
        return True
    if words.follows(span.start, "article"):
        return False
    if all(words.capital(index) for index in span):
        return True
    asked = {cue.concept for cue in words.cues}
    about_someone = not asked.isdisjoint(("who", "who_first", "profile", "promise", "heard"))
    caseless = words.caseless(span.start) and "us" in asked and "detail" not in asked
    return alone and len(span) <= 2 and (about_someone or caseless) and not words.follows(span.start, "mine")
