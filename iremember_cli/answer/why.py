"""What happened between the owner and one person: the quarrels, their subjects, the making up, the worst and best time.

The answer is the episodes themselves, in order. Nothing is said of them that is not a count or a date.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import zip_longest

from iremember_cli.answer import turning_points
from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.answer.subjects import by_subject
from iremember_cli.answer.wording import Wording
from iremember_cli.profiles.citing import contexts_of
from iremember_cli.profiles.episodes import (
    Episode,
    between,
    episodes_of,
    friction,
    latest_memories,
    strongest,
    telling_memories,
    warmth,
)
from iremember_cli.profiles.period import Period, add_days
from iremember_cli.store.tagged import Tagged

_LEAST_WEIGHT = 0.1
_CLEAR_WEIGHT = 0.45  # without one quarrel as clear as this, the faint ones are taken to be misread
_COUNTED_WEIGHT = 0.22  # a fainter quarrel may be quoted, for the user to judge, but is in no count
_SHARE_OF_THE_WORST = 0.08  # a quarrel that weighs less is a tiff
_CLEAR_KINDNESS = _APOLOGY = _EVENT = 0.5
_LEAST_LEANING = 0.05
_COOL = 0.1  # the tone from which a line is shown to someone who asks about a quarrel that the text does not have
_LATEST = 10_000  # memories read
_LEAD_UP_DAYS = 540  # before the last clear quarrel, when the question gives no period
_STRETCH_DAYS = 45  # the length of a worst or best time
_QUARRELS_GROUPED = 150
_LATER_KINDNESS = 0.85  # each further kind episode after a quarrel says this much as to how it ended
_LINES = 28  # of all the episodes of an answer
_MOST_CONTEXT = 7
_ANY_LINE = 0.15  # added to the worth of a line of context, since a story needs the whole exchange


@dataclass
class _Story:
    session: Session
    say: Wording
    person: Named
    memories: list[Tagged]
    answer: Answer
    worth: dict[int, float] = field(default_factory=dict)  # of each memory, to the story being told

    @cached_property
    def quarrels(self) -> list[Episode]:
        """A few cold lines amid a long, kind exchange are about something else, and count for as little."""
        cold, kind = (between(self.person.id, weigh) for weigh in (friction, warmth))
        kindness: dict[tuple[int, date], float] = defaultdict(float)
        for memory in self.memories:
            kindness[memory.thread_id, memory.day] += kind(memory)
        found = []
        for it in episodes_of(self.memories, cold):
            coldness = sum(map(cold, it.memories))
            share = coldness / (coldness + 0.5 * kindness[it.key.thread_id, it.day])
            if it.weight * share >= _LEAST_WEIGHT:
                found.append(replace(it, weight=it.weight * share))
        worst = max((quarrel.weight for quarrel in found), default=0)
        return [it for it in found if it.weight >= _SHARE_OF_THE_WORST * worst] if worst >= _CLEAR_WEIGHT else []

    @cached_property
    def kindnesses(self) -> list[Episode]:
        return episodes_of(self.memories, between(self.person.id, warmth), _LEAST_WEIGHT)

    def telling(self, story: turning_points.Story, first: date = date.min) -> list[Episode]:
        """The episodes from that day on that may be part of the story, and that lean its way or tell of an event."""
        memories = [memory for memory in self.memories if memory.day >= first]
        self.worth = turning_points.chances(story, self.person.id, memories)
        best = max(self.worth.values(), default=1)
        found = episodes_of(memories, lambda memory: self.worth[memory.id] / best, _LEAST_WEIGHT)
        leaning = between(self.person.id, friction if story == "cooling" else warmth)
        return [it for it in found if max(map(leaning, it.memories)) >= _LEAST_LEANING or it.chance("event") >= _EVENT]

    @property
    def count(self) -> int:
        return self.session.options.episodes

    def tell(self, key: str, episodes: Sequence[Episode], among: Sequence[Episode] = ()) -> None:
        """Quote the episodes under the headline `key`, which gives their period, or that of those they are `among`."""
        answer, days = self.answer, sorted(episode.day for episode in among or episodes)
        period = self.say.period(Period(days[0], days[-1]))
        answer.headline = self.say(f"why.{key}", name=self.person.name, period=period, count=len(days))
        answer.period = answer.period or Period(days[0], days[-1])
        answer.citations = self.session.cite((episode.key.id for episode in episodes), len(episodes))
        answer.details["episodes"] = [episode.to_json() for episode in episodes]
        keys = [episode.key.id for episode in episodes]
        answer.contexts = contexts_of(self.session.db, keys, _LINES, _MOST_CONTEXT, self._worth_showing)

    def _worth_showing(self, memory: Tagged) -> float:
        return _ANY_LINE + max(friction(memory), warmth(memory)) / 2 + 2 * self.worth.get(memory.id, 0)

    def admit(self, key: str) -> None:
        self.answer.headline = self.say(f"why.{key}", name=self.person.name)
        self.answer.verdict = "not_enough_evidence"


def quarrel_days(session: Session, say: Wording, person: Named, period: Period) -> dict[date, int]:
    """The days of the quarrels that are clear enough to count, each with the memory to cite."""
    story = _Story(session, say, person, telling_memories(session.db, period, person.id, _LATEST), Answer("why", ""))
    return {it.day: it.key.id for it in story.quarrels if it.weight >= _COUNTED_WEIGHT}


def answer_why(session: Session, query: Query, person: Named) -> Answer:
    asked = query.when.period if query.when and not query.when.vague else None
    with session.step("gather episodes"):
        memories = latest_memories(session.db, asked or Period(last=session.options.today), person.id, _LATEST)
        story = _Story(session, query.say, person, memories, Answer("why", "", person=person, period=asked))
        if story.quarrels or query.intent == "best_time":
            _TELLERS[query.intent](story)
        elif query.intent == "making_up" and (warm := story.telling("warming")):
            story.tell("making_up", strongest(warm, story.count, apart=0))
            story.admit("only_kindness")
        elif cool := [it for it in story.telling("cooling") if min(one.tone for one in it.memories) <= -_COOL]:
            story.tell("causes", strongest(cool, story.count))
            story.admit("only_coolness")
        else:
            story.admit("no_quarrel")
    if asked:
        story.answer.notes.append(query.say("period.understood", period=query.say.period(asked)))
    return story.answer


def _causes(story: _Story) -> None:
    """Where it has mended since, the story would mislead without its end, which takes what room the quarrels leave."""
    causes = _chief_quarrels(story)
    worst = max(quarrel.weight for quarrel in story.quarrels if quarrel.day >= _lead_up(story))
    last = max(quarrel.day for quarrel in story.quarrels if quarrel.weight >= worst / 2)
    since = [it for it in story.kindnesses if it.day > last and it.weight >= _CLEAR_KINDNESS]
    room = story.count - len(causes)
    mending = _first_kindnesses(since, max(room, story.count > 1)) if len(since) > 1 else []
    causes = strongest(causes, story.count - len(mending))
    story.tell("causes", sorted([*causes, *mending], key=lambda it: it.key.order), causes)
    story.answer.remarks = {episode.key.id: story.say("label.mending") for episode in mending}
    if mending:
        story.answer.lines.append(story.say("why.warm_since", day=last, count=len(since)))


def _chief_quarrels(story: _Story) -> list[Episode]:
    return strongest(story.telling("cooling", _lead_up(story)) or story.quarrels, story.count)


def _lead_up(story: _Story) -> date:
    last = max(quarrel.day for quarrel in story.quarrels if quarrel.weight >= _CLEAR_WEIGHT)
    return date.min if story.answer.period else add_days(last, -_LEAD_UP_DAYS)


def _first_kindnesses(kindnesses: Sequence[Episode], count: int) -> list[Episode]:
    """Apologies are favoured wherever they come."""
    weighed = [
        replace(it, weight=it.weight * _LATER_KINDNESS**rank + it.chance("apology"))
        for rank, it in enumerate(kindnesses)
    ]
    return strongest(weighed, count, apart=0)


def _disputes(story: _Story) -> None:
    """A subject that recurs is quoted twice before one that does not is quoted at all."""
    say, answer = story.say, story.answer
    counted = [quarrel for quarrel in story.quarrels if quarrel.weight >= _COUNTED_WEIGHT]
    subjects = by_subject(story.session.db, strongest(counted, _QUARRELS_GROUPED))[: story.count]
    recurring = [
        it
        for rank in (0, 1)
        for subject in subjects
        if subject.episodes[1:]
        for it in subject.episodes[rank : rank + 1]
    ]
    in_turn = [it for rank in zip_longest(*(subject.episodes for subject in subjects)) for it in rank if it]
    quoted = set(list(dict.fromkeys(it.key.id for it in (*recurring, *in_turn)))[: story.count])
    taken = {memory.id for quarrel in counted for memory in quarrel.memories}
    rest = [it for it in story.telling("cooling") if taken.isdisjoint(memory.id for memory in it.memories)]
    faint = strongest(rest, story.count - len(quoted))
    grouped = [it for subject in subjects for it in subject.episodes if it.key.id in quoted]
    story.tell("disputes", [*grouped, *faint], counted)
    answer.remarks = {episode.key.id: say("label.unsure") for episode in faint}
    named = [subject for subject in subjects if subject.words and subject.episodes[0].key.id in quoted]
    answer.details["subjects"] = [subject.to_json() for subject in named]
    for subject in named:
        words = ", ".join(say("label.quoted", words=word) for word in subject.words)
        marks = answer.marks(episode.key.id for episode in subject.episodes)
        answer.lines.append(say("why.subject", words=words, count=len(subject.episodes)) + marks)
    if named and (others := len(counted) - sum(len(subject.episodes) for subject in named)):
        answer.lines.append(say("why.other_subjects", count=others))


def _making_up(story: _Story) -> None:
    """The episodes in which things warmed, and the worst quarrel before the chief of them."""
    worst = _peak(story.quarrels, story.kindnesses)
    kind = [it for it in story.kindnesses if it.key.order > worst[0].key.order]
    later = [it for it in story.quarrels if it.day > worst[-1].day]
    since = sum(it.weight for it in kind if it.day > worst[-1].day) - sum(it.weight for it in later)
    if since <= 0 and not any(it.chance("apology") >= _APOLOGY for it in kind):
        story.tell("causes", _chief_quarrels(story))
        story.admit("no_making_up")
        return
    warming = [it for it in story.telling("warming") if it.key.order > story.quarrels[0].key.order] or kind
    mending = strongest(warming, max(story.count - 1, 1), apart=0)
    chief = max(mending, key=lambda it: it.weight)
    quarrel = max((it for it in story.quarrels if it.key.order < chief.key.order), key=lambda it: it.weight)
    told = sorted([quarrel, *mending], key=lambda it: it.key.order) if story.count > 1 else mending
    story.tell("making_up", told)
    story.answer.remarks = {quarrel.key.id: story.say("label.quarrel")}
    story.answer.remarks |= {
        it.key.id: story.say("label.apology") for it in mending if it.chance("apology") >= _APOLOGY
    }
    if since <= 0 and later:
        story.answer.notes.append(story.say("why.tense_again", day=later[-1].day))


def _worst_time(story: _Story) -> None:
    story.tell("worst_time", strongest(_peak(story.quarrels, story.kindnesses), story.count, apart=0))


def _best_time(story: _Story) -> None:
    if story.kindnesses:
        story.tell("best_time", strongest(_peak(story.kindnesses, story.quarrels), story.count, apart=0))
    else:
        story.admit("no_best_time")


def _peak(episodes: Sequence[Episode], contrary: Sequence[Episode]) -> list[Episode]:
    """The episodes of the stretch in which they most outweigh the contrary ones."""
    balance: dict[int, float] = {}
    for sign, side in ((1, episodes), (-0.5, contrary)):
        for episode in side:
            balance[episode.day.toordinal()] = balance.get(episode.day.toordinal(), 0) + sign * episode.weight

    def total(first: int) -> float:
        return sum(balance.get(day, 0) for day in range(first, first + _STRETCH_DAYS))

    first = max(sorted({episode.day.toordinal() for episode in episodes}, reverse=True), key=total)
    return [episode for episode in episodes if 0 <= episode.day.toordinal() - first < _STRETCH_DAYS]


_TELLERS: dict[str, Callable[[_Story], None]] = {
    "causes": _causes,
    "disputes": _disputes,
    "making_up": _making_up,
    "worst_time": _worst_time,
    "best_time": _best_time,
}
