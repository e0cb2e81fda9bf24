"""The second pass of a search: the ranker reads the best memories of the first, each beside the question."""

from collections.abc import Sequence

from iremember_cli.answer.fitted import weighted
from iremember_cli.answer.question.parse import Question
from iremember_cli.answer.search.hybrid import Found, same_exchange
from iremember_cli.answer.session import Session
from iremember_cli.store import people, search
from iremember_cli.store.cipher import Connection

READ = 30  # memories


def reranked(session: Session, question: Question, found: list[Found]) -> list[Found]:
    """As they are, if there is no ranker or no time for it."""
    if not found or not (ranker := session.ranker()):
        return found
    with session.step("read the best again"):
        readings = ranker.read(question.text, passages_of(session.db, question, found[:READ]))
    return blended(found, readings)


def blended(found: list[Found], readings: Sequence[float]) -> list[Found]:
    """`readings` are of the first of `found`. The others stay behind them."""
    read = [
        one._replace(score=weighted("ranking", {"searched": one.score, "read": it}), reading=it)
        for one, it in zip(found, readings, strict=False)
    ]
    return sorted(read, key=lambda one: (-one.score, -one.place.id)) + found[len(read) :]


def passages_of(db: Connection, question: Question, found: Sequence[Found]) -> list[tuple[str, str]]:
    """Each with its writer, whom of those asked about it concerns, and the line before it.

    People go by the question's words for them, since the ranker cannot know that "my dad" is Gérard.
    """
    asked = {person.id: question.words(it.span) for it in question.references if it.span for person in it.people}
    earlier = {one.place.id: search.around(db, one.place.id, 1)[0] for one in found}
    places = search.places(db, (id_ for ids in earlier.values() for id_ in ids))

    def called(person_id: str | None) -> str:
        if not person_id or person_id in asked or person_id == people.OWNER:
            return asked.get(person_id or "", person_id or "")
        person = people.by_id(db, person_id)
        return person.name if person else ""

    passages = []
    for one in found:
        place = one.place
        concerned = dict.fromkeys(
            asked[it] for it in (place.partner, *one.people) if it in asked and it != place.speaker
        )
        label = called(place.speaker) + "".join(f" ({words})" for words in concerned)
        before = (places[id_] for id_ in earlier[place.id] if same_exchange(places[id_], place))
        passages.append((f"{label}: {place.text}", next((it.text for it in before), "")))
    return passages
