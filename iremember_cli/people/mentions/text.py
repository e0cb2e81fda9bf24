"""What one use of a word says about its being a person's name: the reader's score, its case and its neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from iremember_cli.lang.given_names import is_given_name
from iremember_cli.lang.roles import RolePhrase
from iremember_cli.lang.tokens import closed_tokens, is_initial, unstretched, without_particles
from iremember_cli.lang.traits import is_trait_word
from iremember_cli.lang.vocabulary import among, anywhere, as_written, languages, languages_of, role_words, titles
from iremember_cli.people import thresholds
from iremember_cli.people.mentions import role_spans
from iremember_cli.store.references import ReadPhrase


@dataclass(frozen=True, slots=True)
class NameUse:
    word: str
    weight: float
    cue: str | None  # person, thing (a place too), pet, or pet_word for a mere hint of one


class Text:
    """A memory's words, with what is worked out from them once."""

    def __init__(self, text: str, scores: Mapping[int, float], phrases: Sequence[ReadPhrase] | None = None) -> None:
        """`scores` are the reader's, by the offset of each word that may be a name. Format 1's found no phrases."""
        self.text = text
        self.tokens = closed_tokens(text)
        self.spoken = languages_of(self.tokens)
        self.languages = tuple(self.spoken) or languages()
        self.scores, self.phrases = scores, phrases or ()
        self.has_phrases = phrases is not None
        self._says: dict[str, bool] = {}
        self._case_tells = not any(language.capital_nouns for language in self.spoken) and not text.isupper()

    @cached_property
    def roles(self) -> list[RolePhrase]:
        return role_spans.find(self.tokens, self.spoken, self.phrases, self.scores)

    @cached_property
    def in_role(self) -> set[int]:
        """The offsets that a role phrase covers."""
        return {place for role in self.roles if role.whose != "none" for place in range(role.start, role.stop)}

    def before(self, key: str, index: int) -> int:
        """The length of a phrase of this list that ends right before the token."""
        if self.tokens[index].gap not in ("", "'"):
            return 0
        return among(self.languages, key).before(self.tokens, index)

    def at(self, key: str, index: int) -> int:
        return among(self.languages, key).at(self.tokens, index)

    def is_spanned(self, index: int) -> bool:
        return self.tokens[index].start in self.scores

    def read_as(self, index: int, *kinds: str) -> float:
        """The reader's score for the token's being in a phrase of one of these kinds."""
        token = self.tokens[index]
        over = (it for it in self.phrases if it.kind in kinds and it.start < token.stop and it.stop > token.start)
        return max((phrase.score for phrase in over), default=0.0)

    def as_thing(self, index: int) -> float:
        """The reader's score for its being a pet, a place, a brand or a trait, unless it is given a role."""
        return 0.0 if self.beside_a_role(index) else self.read_as(index, "thing", "home", "work", "trait")

    def has_a_role(self, index: int) -> bool:
        """It stands beside one and is written like a name, unlike the verb of "my wife hath"."""
        return (not self.tokens[index].text.islower() or self.text.islower()) and self.beside_a_role(index)

    def says(self, key: str) -> bool:
        """Whether a phrase of this list stands anywhere in it."""
        if key not in self._says:
            self._says[key] = among(self.languages, key).within(self.tokens)
        return self._says[key]

    def near(self, key: str, first: int, last: int) -> bool:
        around = self.tokens[max(first - thresholds.NEAR_WORDS, 0) : last + thresholds.NEAR_WORDS]
        return among(self.languages, key).within(around)

    def capitalised(self, index: int) -> bool:
        """With a capital that neither the start of a sentence nor the language explains."""
        token = self.tokens[index]
        return self._case_tells and token.capital and index > 0 and not token.after_stop and '"' not in token.gap

    def after_title(self, index: int) -> bool:
        if not index or self.tokens[index].gap not in ("", "."):
            return False
        title = self.tokens[index - 1]
        if title.key not in titles() or title.start in self.in_role:
            return False
        if len(title.key) == 1:
            return self.tokens[index].gap == "." and (title.caseless or title.capital)
        # "I miss Sam" and "ask the doctor. Sam knows" hold no title.
        shortened = len(title.key) <= 4 and title.key not in anywhere("also_words")
        return (title.capital or title.caseless or shortened) and (shortened or not self.tokens[index].gap)

    @cached_property
    def name_uses(self) -> dict[int, NameUse]:
        """By token index."""
        found = {}
        for index, token in enumerate(self.tokens[:-1]):
            score = self.scores.get(token.start, 0.0)
            is_called_out = (word := unstretched(token.key)) != token.key and is_given_name(word)
            if (score or is_called_out or not token.text.islower()) and self.may_be_name(index):
                use = self._weigh(index, score)
                if use.weight >= thresholds.WORTH_KEEPING or self.capitalised(index) or use.cue == "pet":
                    found[index] = use
        return found

    def may_be_name(self, index: int) -> bool:
        token = self.tokens[index]
        if len(token.key) < 2 or (not token.key.isalpha() and token.key.isascii()) or token.start in self.in_role:
            return False
        if is_initial(token, self.tokens[index + 1]) or token.text in as_written("not_names_as_written"):
            return False
        if token.key not in anywhere("not_names") and token.key not in titles():
            return True
        # Ella is "she" only in Spanish, and Don a title only before a name.
        following = self.tokens[index + 1]
        is_title = token.key in titles() and (following.capital or following.key == "t")
        is_word = token.key in among(tuple(self.spoken), "not_names")
        return token.capital and not is_title and not is_word and is_given_name(token.key)

    def _weigh(self, index: int, score: float) -> NameUse:
        token = self.tokens[index]
        word = unstretched(token.key)
        if score and not is_given_name(word):
            word = next((stem for stem in without_particles(word) if is_given_name(stem)), word)
        cue = self._cue(index)
        given = word not in anywhere("ordinary_words") and is_given_name(word)
        looks_like_one = (
            self.capitalised(index) or score >= thresholds.WORTH_KEEPING or (given and not token.text.islower())
        )
        weight = score
        if self.after_title(self._before_initials(index)) and (looks_like_one or token.capital):
            return NameUse(word, max(score, 0.9), "person")
        if token.caseless and index and self.scores.get(self.tokens[index - 1].start, self._after_role(index)):
            # With no verb "to be" and no capitals, "my father is calm" reads like "my father Calm".
            looks_like_one = looks_like_one and not is_trait_word(word)
            if not looks_like_one:
                return NameUse(word, score / 2, None)
        if looks_like_one and self._after_role(index):
            return NameUse(word, min(max(score + 0.3, 0.7 * (self.capitalised(index) or given)), 1.0), "person")
        if given and cue != "thing":
            weight += 0.45 if token.capital else 0.3 if score else 0.15
        if cue == "person" and looks_like_one:
            weight += 0.25 if self.capitalised(index) else 0.1
        return NameUse(word, min(weight, 1.0), cue)

    def _before_initials(self, index: int) -> int:
        while index and not self.after_title(index) and is_initial(self.tokens[index - 1], self.tokens[index]):
            index -= 1
        return index

    def _after_role(self, index: int) -> bool:
        token = self.tokens[index]
        return not token.gap and index > 0 and self.tokens[index - 1].start in self.in_role

    def _cue(self, index: int) -> str | None:
        if self._named_as_pet(index) or self._called_a_pet(index):
            return "pet"
        following = self.tokens[index + 1]
        if not following.gap and (self.at("place_after", index + 1) or self.at("thing_after", index + 1)):
            return "thing"
        if following.gap == "'" and self.at("place_after", index + 2) and self.tokens[index + 2].capital:
            return "thing"
        if self.at("where", index + 1) and following.gap == "," and index > 1 and not self._is_visited(index):
            return "thing"
        if self.before("organisations", index) and not is_given_name(self.tokens[index].key):  # "l'agence Hexa"
            return "thing"
        if self.beside_a_role(index) or self._in_full_name(index):
            return "person"
        if self.as_thing(index) > self.scores.get(self.tokens[index].start, 0):
            return "thing"
        if self.says("pet_words") and not self.says("pets"):
            return "pet_word"
        if self.before("pet_before", index) and not self.near("not_of_pets", index, index + 1):
            return "pet_word"
        follows = not following.gap or (following.gap == "," and self.at("who", index + 1))
        if self.before("person_before", index) or (follows and self.at("person_after", index + 1)):
            return "person"
        if self.says("pets") and following.gap != "'":
            return "pet_word"
        if self._is_hailed(index):
            return "person"
        # "In Sam's car" says nothing against Sam.
        if following.gap != "'" and (self.before("place_before", index) or self.before("thing_before", index)):
            return "thing"
        in_full = not following.gap and self.capitalised(index + 1)  # "chez Hugo" alone may be a shop
        is_met = (in_full and self.before("with", index)) or self.near("met", index, index + 1)
        return "person" if is_met and is_given_name(self.tokens[index].key) else None

    def beside_a_role(self, index: int) -> bool:
        """As in "Liz's husband", "Liz, my boss", "my boss is Liz" and "his name is Paco"."""
        tokens = self.tokens
        after = index + 1 + self.at("is", index + 1)
        before = index - 1 - self.before("called", index)
        return (
            any(role.possessor and role.possessor[0] == tokens[index].start for role in self.roles)
            or (
                after < len(tokens)
                and tokens[after].start in self.in_role
                and (after > index + 1 or tokens[after].gap[-1:] in (",", "(", "—"))
            )
            or (before >= 0 and tokens[before].start in self.in_role and not tokens[index].after_stop)
            or any(role_words(language, "tags")[0].at(tokens, index + 1) > 1 for language in self.spoken)
            or bool(self.before("naming", index) or self.before("also_called", index))
        )

    def _is_hailed(self, index: int) -> bool:
        following = self.tokens[index + 1]
        greeted = self.tokens[index].gap in ("", ",") and anywhere("greetings").before(self.tokens, index)
        if greeted:
            return bool(following.gap) or not following.key or self.tokens[index - 1].key in anywhere("hails")
        if self.tokens[index].gap == "," and not following.key and self.tokens[index].capital:
            return not self.tokens[index - 1].capital and self.says("you")
        return index == 0 and bool(self.at("you", 1) or (following.gap == "," and is_given_name(self.tokens[0].key)))

    def _in_full_name(self, index: int) -> bool:
        tokens = self.tokens
        pairs = ((tokens[first], tokens[first + 1]) for first in (index - 1, index) if first >= 0)
        return any(
            not second.gap
            and is_given_name(first.key)
            and self.scores.get(first.start)
            and self.scores.get(second.start, 0) >= thresholds.HALF_SURE
            for first, second in pairs
        )

    def _is_visited(self, index: int) -> bool:
        """ "Chez Hugo, où..." and "thanks Hugo, where..." are no places."""
        return any(self.before(key, index) for key in ("with", "person_before", "greetings", "of"))

    def _called_a_pet(self, index: int) -> bool:
        """ "Rex ate another sock, that dog never learns"."""
        if index or len(self.scores) > 1 or not self.says("pets"):
            return False
        return any(
            self.tokens[place].gap == "," and self.at("that", place) and self.at("pets", place + 1)
            for place in range(2, len(self.tokens) - 2)
        )

    def _named_as_pet(self, index: int) -> bool:
        """ "Our dog Rex", "the cat, Miso," or "Rex, the neighbour's dog"."""
        tokens = self.tokens
        linked = max(self.before("called", index), 0)
        noun_ends = index - linked
        if tokens[noun_ends].gap in ("", ",", "(", ":", "'") and anywhere("pets").before(tokens, noun_ends):
            return tokens[index].gap != "," or bool(tokens[index + 1].gap) or not tokens[index + 1].key
        start = index + 1 + (self.at("is", index + 1) if not tokens[index + 1].gap else 0)
        if tokens[index + 1].gap not in ("", ",", "(") or start >= len(tokens):
            return False
        if tokens[start].caseless:
            return tokens[start].key in anywhere("pets")
        if not any(self.at(key, start) for key in ("my", "the", "his", "her", "their")):
            return False
        reach = range(start + 1, min(start + 1 + thresholds.PET_NOUN_REACH, len(tokens) - 1))
        closed = (place for place in reach if tokens[place + 1].gap or (start == index + 1 and place == start + 1))
        return any(tokens[place].key in anywhere("pets") for place in closed)
