"""The references of one entry or exchange. Invariant: they depend on its text and on which words are names, no more."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.lang.roles import RolePhrase
from iremember_cli.lang.tokens import Token
from iremember_cli.lang.vocabulary import anywhere, languages_of, role_words
from iremember_cli.people import thresholds
from iremember_cli.people.mentions.marking import mark_name, mark_place, mark_role, sentence_marks
from iremember_cli.people.mentions.name_spans import names_in
from iremember_cli.people.mentions.placed import Placed
from iremember_cli.people.mentions.pronoun_spans import pronouns_in, strangers_in
from iremember_cli.people.mentions.reference import (
    ADDRESS,
    CALL,
    DOUBTED,
    FAINT,
    FORMER,
    IMPLIED,
    LISTENER,
    NEW,
    OPENING,
    POSSESSOR,
    SELF,
    SPEAKER,
    STRONG,
    TAG,
    THE,
    TIED,
    TRAIT,
    UNLISTED,
    UNSPOKEN,
    Reference,
)
from iremember_cli.people.mentions.role_spans import wording_of
from iremember_cli.people.mentions.text import Text
from iremember_cli.people.mentions.ties import tie, tie_neighbours
from iremember_cli.people.names.forms import name_of
from iremember_cli.store.references import Line

_POSSESSORS = {"speaker": SPEAKER, "listener": LISTENER, "call": SPEAKER, "the": SPEAKER, "a": SPEAKER}
_MARKS = {"call": CALL, "the": THE, "a": TAG, "none": TAG, "named": TAG}
_POSSESSIVES = {"his": "m", "her": "f", "their": None}


def _is_title(call: Token) -> bool:
    return call.capital and not call.gap and call.key in anywhere("after_a_name")


def _replying_to(lines: Sequence[Line]) -> list[int]:
    turns = [(account, len(list(run))) for account, run in groupby(line.account_id for line in lines)]
    before = [turns[1][0] if turns[1:] else 0, *(account for account, _ in turns)]
    return [account for account, (_, length) in zip(before, turns, strict=False) for _ in range(length)]


class Passage:
    def __init__(self, verdicts: Mapping[str, str], ids: Iterator[int]) -> None:
        self._verdicts = verdicts
        self._ids = ids
        self._refs: list[Reference] = []
        self._sentences = 0

    def read(self, lines: Sequence[Line]) -> list[Reference]:
        texts = [Text(line.text, line.scores, line.phrases) for line in lines]
        self._languages = languages_of([token for text in texts for token in text.tokens])
        for step, line in enumerate(lines):
            self._line, self._step, self._text = line, step, texts[step]
            self._starts = [token.start for token in self._text.tokens]
            self._sentence_of = list(accumulate(self._sentence_breaks(), initial=self._sentences))[1:]
            self._sentences = self._sentence_of[-1] + 1
            self._read_line()
        replying_to = _replying_to(lines)
        for ref in self._refs:
            ref.passage, ref.replying_to = lines[0].id, replying_to[ref.step]
        return self._refs

    def _sentence_breaks(self) -> Iterator[bool]:
        tokens = self._text.tokens
        for index, token in enumerate(tokens):
            shortened = index > 0 and (len(tokens[index - 1].key) == 1 or self._text.after_title(index))
            yield self._line.in_chat and token.after_stop and not shortened

    def _read_line(self) -> None:
        text, in_chat = self._text, self._line.in_chat
        spans = list(names_in(text, self._verdicts))
        names = [self._place(s.start, s.stop, "name", s.name.key) for s in spans if s.name]
        pets = [self._place(s.start, s.stop, "stranger") for s in spans if not s.name]
        named = {index for item in names + pets for index in range(item.first, item.last)}
        roles = self._roles(names, named)
        placed = sorted([*names, *(item for item, _ in roles), *self._tags(names)], key=lambda item: item.first)
        tie_neighbours(text, placed)
        for item in names:
            mark_name(text, item, in_chat=in_chat and not self._line.is_quoted(item.ref.start))
        for item, phrase in roles:
            mark_role(text, item, phrase.whose, in_chat=in_chat and not self._line.is_quoted(item.ref.start))
        introduced = {item.ref.id for item in names if item.ref.marks & SELF}
        for item in placed:
            if item.ref.marks & TAG and item.ref.same_as in introduced:
                item.ref.possessor = LISTENER  # "it's Sam from next door"
            mark_place(text, item, self._line)
        whose = {item.ref.id: phrase.whose for item, phrase in roles}
        read = {item.ref.id for item, phrase in roles if phrase.is_read}
        kept = [it for it in placed if self._stands(it, whose.get(it.ref.id), names, is_read=it.ref.id in read)]
        taken = named | {index for item in kept for index in range(item.first, item.last)}
        others = [self._token(index, "stranger") for index in strangers_in(text) if index not in taken]
        for item in others:
            item.ref.marks |= OPENING * (item.first <= 1)  # "the waiter"
        for pronoun in pronouns_in(text, self._languages, names_anyone=bool(kept)):
            if pronoun.place not in named:
                others.append(item := self._token(pronoun.place, "pronoun"))
                item.ref.gender, item.ref.marks = pronoun.gender, pronoun.marks
                mark_place(text, item, self._line)
        if self._may_go_on(kept + others):
            others.append(item := self._token(0, "pronoun"))
            item.ref.marks = UNSPOKEN | FAINT | sentence_marks(self._line)
        for item in sorted(kept + pets + others, key=lambda item: (item.ref.start, item.ref.kind)):
            self._look_back(item, whose.get(item.ref.id))
            self._refs.append(item.ref)

    def _may_go_on(self, found: list[Placed]) -> bool:
        """Whether it is a journal sentence that has no word for anybody, yet may be about someone before it."""
        line = self._line
        if line.in_chat or not self._refs or self._refs[-1].step < self._step - 1 or line.is_quoted(self._starts[0]):
            return False
        is_silent = all(it.ref.kind == "stranger" or it.ref.marks & (DOUBTED | IMPLIED) for it in found)
        return (
            is_silent
            and len(self._starts) <= thresholds.LONGEST_UNSPOKEN
            and bool(sentence_marks(line) & (STRONG | TRAIT))
        )

    def _place(self, start: int, stop: int, kind: str, key: str = "") -> Placed:
        line = self._line
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, stop)
        ref = Reference(next(self._ids), line.id, start, stop, kind, key, line.text[start:stop] if key else "", None)
        ref.step, ref.sentence = self._step, self._sentence_of[first]
        ref.thread_id, ref.account_id, ref.at = line.thread_id, line.account_id, line.at
        return Placed(ref, first, min(last, len(self._starts) - 1))

    def _token(self, index: int, kind: str) -> Placed:
        return self._place(self._text.tokens[index].start, self._text.tokens[index].stop, kind)

    def _roles(self, names: list[Placed], named: set[int]) -> list[tuple[Placed, RolePhrase]]:
        roles = []
        for phrase in self._text.roles:
            if self._line.is_quoted(phrase.start) and not phrase.possessor and phrase.whose not in _POSSESSIVES:
                continue  # "my husband" in somebody else's words is not the writer's
            item = self._place(phrase.start, phrase.stop, "role", phrase.role)
            if named.isdisjoint(range(item.first, item.last)):
                item.ref.gender, item.ref.possessor = phrase.gender, _POSSESSORS.get(phrase.whose, 0)
                item.ref.marks = _MARKS.get(phrase.whose, 0) | FORMER * phrase.former | NEW * phrase.new
                item.ref.marks |= UNLISTED * (not phrase.is_listed) | DOUBTED * self._is_doubted(item)
                item.ref.wording = wording_of(phrase, self._text.tokens)
                roles.append((item, phrase))
        candidates = {index: item for item in names + [r for r, _ in roles] for index in range(item.first, item.last)}
        return [(self._with_possessor(item, phrase, candidates), phrase) for item, phrase in roles]

    def _is_doubted(self, item: Placed) -> bool:
        return self._text.has_phrases and not any(
            self._text.read_as(index, "role", "address") for index in range(item.first, item.last)
        )

    def _with_possessor(self, item: Placed, phrase: RolePhrase, candidates: Mapping[int, Placed]) -> Placed:
        possessor = candidates.get(bisect_right(self._starts, phrase.possessor[0]) - 1) if phrase.possessor else None
        if not possessor or possessor is item:
            return item
        item.ref.possessor, item.ref.marks = possessor.ref.id, item.ref.marks & ~TAG
        item.ref.text = self._line.text[min(phrase.start, possessor.ref.start) : max(phrase.stop, possessor.ref.stop)]
        possessor.ref.marks |= POSSESSOR
        return Placed(item.ref, min(item.first, possessor.first), max(item.last, possessor.last))

    def _tags(self, names: list[Placed]) -> Iterator[Placed]:
        tokens = self._text.tokens
        for name in (name for name in names if not self._line.is_quoted(name.ref.start)):
            for language in self._text.languages:
                tags, meanings = role_words(language, "tags")
                if tokens[name.last].gap in ("", "(", ",") and (length := tags.at(tokens, name.last)):
                    words = tokens[name.last : name.last + length]
                    role = meanings[tuple(token.key for token in words)][0].role
                    item = self._place(words[0].start, words[-1].stop, "role", role)
                    item.ref.marks, item.ref.possessor = TAG, SPEAKER
                    yield item
                    break

    def _stands(self, item: Placed, whose: str | None, names: list[Placed], *, is_read: bool) -> bool:
        """Whether to keep it. A role that points at nobody in particular stays only as a stranger."""
        ref, text = item.ref, self._text
        if ref.kind == "name" or ref.marks & (TIED | ADDRESS | SELF):
            ref.possessor = ref.possessor or (SPEAKER if whose == "none" else 0)
            return True
        if (
            whose == "call"
            and any(name.last == item.first and not name.ref.marks & ADDRESS for name in names)
            and _is_title(text.tokens[item.first])
        ):
            return False  # a title after the name: "Arun Uncle"
        if (whose == "call" and ref.key == "cousin") or (text.before("like", item.first) and whose != "call"):
            return False
        if whose == "listener" and not self._line.in_chat:
            return False  # a diary's "as one does with your best friend"
        vague = ref.marks & TAG or (ref.marks & THE and KINDS[ref.key].relation in {*FAMILY, "partner", "friend"})
        if vague and is_read and whose in ("the", "none"):
            ref.marks, ref.possessor = ref.marks & ~TAG | THE, SPEAKER  # "le frangin", or a terse "boss rang"
            return True
        if vague and whose in ("a", "the", "named"):
            ref.kind, ref.key, ref.text, ref.possessor = "stranger", "", "", 0
            return True
        return not vague

    def _look_back(self, item: Placed, whose: str | None) -> None:
        """Tie "her husband", "his name is Paco" and "she's my boss" to the one person just spoken of."""
        ref, text = item.ref, self._text
        if ref.kind == "pronoun":
            is_sure = ref.gender and not ref.marks & (FAINT | DOUBTED)
            before = (self._antecedent(ref.gender) or self._antecedent(None)) if is_sure else None
            if before and before.kind == "name":
                before.gender = before.gender or ref.gender
        elif whose in _POSSESSIVES:
            before = self._antecedent(_POSSESSIVES[whose], but=ref.same_as)
            ref.possessor = before.id if before else 0
        elif ref.kind == "name" and text.before("naming", item.first):
            if before := self._antecedent(name_of(ref.key).gender):
                tie(before, ref)
        elif (
            ref.kind == "role"
            and not ref.marks & (TIED | POSSESSOR | TAG | CALL)
            and text.before("that_is", item.first)
        ):
            # "C'est mon frère qui a payé" says who paid, not who someone is.
            before = None if text.at("who", item.last) else self._antecedent(ref.gender)
            if before and before.kind == "name":
                tie(before, ref)

    def _antecedent(self, gender: str | None, but: int = 0) -> Reference | None:
        found: dict[str, Reference] = {}
        step = None
        for ref in reversed(self._refs):
            if ref.step < self._step - thresholds.LOOK_BACK or (found and ref.step != step):
                break
            theirs = name_of(ref.key).gender if ref.kind == "name" else ref.gender
            skipped = ref.kind == "pronoun" or ref.same_as or ref.id == but or ref.marks & (ADDRESS | SELF | POSSESSOR)
            if not skipped and {theirs, gender} != {"f", "m"}:
                found.setdefault(ref.key, ref)
                step = ref.step
        return next(iter(found.values())) if len(found) == 1 and "" not in found else None
