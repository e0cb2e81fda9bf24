"""Where one memory says that someone lives, works or studies, and as what.

Invariant: what is not asserted of the present, and a value that the privacy lists know, is never a fact.
"""

from collections.abc import Iterator
from itertools import product

from iremember_cli.lang.phrases import Hit
from iremember_cli.lang.vocabulary import anywhere
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.profiles.statements.subject_matter import small_words
from iremember_cli.reader import wordlists
from iremember_cli.store.claims import Claim
from iremember_cli.text import fold

_TOPICS = {"home": "lives_in", "work": "works_at", "job": "works_as", "study": "studies_at"}
_LONGEST_VALUE = 5  # words
_SURE = 0.7
_NEAR = 3
_SHORT = 2  # letters
_EARLIEST_YEAR = 1000


def facts_in(remark: Remark, year: int | None) -> Iterator[Claim]:
    """`year` is that of writing."""
    hits = remark.find("facts")
    values = dict(_read(remark, hits)) | dict(reversed(list(_plainly_stated(remark, hits))))
    for topic, words in values.items():
        if not 0 < len(words) <= _LONGEST_VALUE:
            continue
        index, value = words.start, remark.written(words)
        subject = next(remark.subjects_before(index), None)
        if not subject or not subject.person_id or remark.is_question(index) or any(wordlists.sensitivity(value)):
            continue
        claim = Claim(subject.person_id, topic, fold(value), value)
        if remark.has("not", max(subject.place, remark.clause(index).start), index):  # she no longer lives in Leeds
            yield claim._replace(ended=True, firm=False)
        elif is_current(remark, index, year) and not remark.is_likely("plan"):
            yield claim


def _read(remark: Remark, hits: list[Hit]) -> Iterator[tuple[str, range]]:
    """(topic, value) by the reader. It also marks places that people only visit, so a verb must bear it out."""
    for phrase in remark.phrases:
        if (topic := _TOPICS.get(phrase.kind)) and (words := remark.words_of(phrase)):
            has_verb = any(hit.concept == f"{topic}.verb" and hit.first in remark.sentence(words.start) for hit in hits)
            is_sure = phrase.score >= _SURE and (topic != "lives_in" or remark.is_likely("event"))
            if (has_verb or is_sure) and remark.tokens[words.start].gap != "-":
                yield topic, words


def _plainly_stated(remark: Remark, hits: list[Hit]) -> Iterator[tuple[str, range]]:
    """(topic, value) where a person, a listed verb and its link stand together: the reader misses some of these."""
    for verb, link in product(hits, hits):
        topic = verb.concept.removesuffix(".verb")
        if (link.concept, link.language) != (f"{topic}.link", verb.language):
            continue
        clause = remark.clause(verb.first)
        comes_last = verb.language == "de" and link.stop < verb.first  # ist nach Berlin gezogen
        subject = next(remark.subjects_before(link.first), None)
        is_joined = link.first in clause and (comes_last or 0 <= link.first - verb.stop <= _NEAR)
        if is_joined and subject and min(verb.first, link.first) - subject.place <= _NEAR:
            places = [hit for hit in hits if hit.concept == f"{topic}.place" and 0 <= hit.first - link.stop <= 1]
            room = range(link.stop, verb.first if comes_last else clause.stop)
            if value := range(link.stop, places[0].stop) if places else _value(remark, room, topic == "works_as"):
                yield topic, value


def _value(remark: Remark, room: range, is_job: bool) -> range:
    """The proper name at the start of those words, or the job. It ends at a small word, a date or a person."""
    first = room.start + (is_job and bool(room) and len(remark.tokens[room.start].key) <= _SHORT)  # an article
    stop = first
    dates = {hit.first for hit in remark.find("periods") if hit.concept.startswith(("weekday.", "month."))}
    for index in range(first, min(room.stop, first + _LONGEST_VALUE)):
        token = remark.tokens[index]
        is_name = token.capital or token.gap == "-" or token.key in anywhere("places_and_brands")
        may_be_uncased = (is_job or (token.caseless and index == first)) and token.key not in small_words()
        if (
            index in dates
            or remark.people_in(range(index, index + 1))
            or token.key == "i"
            or not (is_name or may_be_uncased)
        ):
            break
        stop = index + 1
    return range(first, stop)


def is_current(remark: Remark, index: int, year: int | None) -> bool:
    """Whether the sentence at that word is asserted, and not dated to before last year. "Since 2009" lasts."""
    sentence = remark.sentence(index)
    years = [i for i in sentence if (key := remark.tokens[i].key).isdecimal() and len(key) == 4]
    old = [i for i in years if year and _EARLIEST_YEAR < int(remark.tokens[i].key) < year - 1]
    since = (
        {hit.stop + gap for hit in remark.find("periods") if hit.concept == "since" for gap in (0, 1)} if old else ()
    )
    return not remark.is_likely("unreal") and all(i in since for i in old)
