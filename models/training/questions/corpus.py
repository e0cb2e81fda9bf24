"""The training questions, and random wordings of each. README.md describes the files."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

from iremember_cli.answer.question.features import Mark
from iremember_cli.lang.roles import find_roles
from iremember_cli.lang.tokens import Token, tokenize
from models.training.life_format import all_lives

_FOLDER = Path(__file__).parent
FILLERS = tomllib.loads((_FOLDER / "fillers.toml").read_text(encoding="utf-8"))
_INNERMOST = re.compile(r"([(\[{])([^()\[\]{}]*)[)\]}]")
_PERSON = re.compile(r"\[([^\]]*)\]")
# Stand-ins for the brackets once a choice has been made in them, and for the edges of a name.
_MARKS: dict[str, Mark] = {"⟦": "person", "⟧": "other", "⟪": "period", "⟫": "other"}
_NAME_STARTS, _NAME_STOPS = "‹", "›"
_NEEDS_ITS_PERIOD = ("recap", "followup")


@dataclass(frozen=True)
class Line:
    language: str
    label: str  # in mixed.txt, often only the family
    text: str
    is_pattern: bool


@dataclass(frozen=True)
class Example:
    line: Line
    tokens: tuple[Token, ...]
    marks: list[Mark]
    names: set[int]  # the words that the store would know as part of a name


def read_lines() -> list[Line]:
    lines = []
    for path in sorted((_FOLDER / "text").glob("*.txt")):
        label = ""
        for row in path.read_text(encoding="utf-8").splitlines():
            if path.stem == "mixed":
                language, family, text = row.split("|", 2)
                lines.append(Line(language.replace("ar-Latn", "arabizi"), family, text, is_pattern=False))
            elif row.startswith("# "):
                label = row[2:]
            else:
                lines.append(Line(path.stem, label, row, is_pattern=True))
    return lines


class Writer:
    """Fills a line's slots, and types it as people do: in lower case, with slips, or after an opener."""

    def __init__(self, lines: list[Line], random: Random) -> None:
        self._random = random
        self._names: dict[bool, list[str]] = defaultdict(list)  # by whether they are in Arabic letters
        self._descriptions: dict[str, list[str]] = defaultdict(list)
        for line in lines:
            for words in _PERSON.findall(line.text) if not line.is_pattern else ():
                if _is_name(words):
                    self._names[line.language == "ar"].append(words)
                else:
                    self._descriptions[line.language].append(words)
        self._any_words = _rare_words({token.key for line in lines for token in tokenize(line.text)})
        self._name_words = {token.key for names in self._names.values() for it in names for token in tokenize(it)}

    def as_written(self, line: Line) -> Example:
        """A line of mixed.txt, unchanged."""
        marked = _PERSON.sub(lambda it: f"⟦‹{it[1]}›⟧" if _is_name(it[1]) else f"⟦{it[1]}⟧", line.text)
        return self._example(line, marked.replace("{", "⟪").replace("}", "⟫"))

    def reworded(self, line: Line) -> Example:
        chance, choice = self._random.random, self._random.choice
        language = line.language if line.language in FILLERS else choice(["arabizi_east", "arabizi_west"])
        text = line.text if line.is_pattern else _PERSON.sub(lambda it: "[]" if chance() < 0.7 else it[0], line.text)
        if chance() < 0.08:
            text = f"{choice(FILLERS[language]['openers'])} {text}"
        while group := _INNERMOST.search(text):
            text = text[: group.start()] + self._chosen(line, language, *group.groups()) + text[group.end() :]
        text = re.sub("⟦[^⟧]*@[^⟧]*⟧", lambda it: it[0].replace("@", self._name(language)), text).strip()
        text = re.sub(r"\*", lambda _: choice(self._any_words[language.partition("_")[0]]), text)
        style = chance()
        text = (
            text.lower()
            if style < 0.3
            else re.sub(r"\w", lambda it: it[0].upper(), text, count=1)
            if style < 0.6
            else text
        )
        text = text.replace(",", "").replace("،", "") if chance() < 0.3 else text
        text = text.replace("'", "") if language == "en" and chance() < 0.1 else text
        return self._example(line, self._mistyped(text) if chance() < 0.15 else text)

    def _chosen(self, line: Line, language: str, bracket: str, inside: str) -> str:
        chance, choice, fillers = self._random.random, self._random.choice, FILLERS[language]
        if bracket == "(":
            return choice(inside.split("|"))
        if bracket == "[":
            return f"⟦{choice(inside.split('|')) if inside else self._person(line, language)}⟧"
        kinds = {"": ["since", "during"], "s": ["since"], "n": ["named"], "+": ["ahead"]}.get(inside)
        if not kinds:
            return f"⟪{choice(inside.split('|'))}⟫"
        left_out = {"": 0.45, "s": 0.25, "+": 0.15}.get(inside, 0)
        if not line.label.startswith(_NEEDS_ITS_PERIOD) and chance() < left_out:
            return ""
        return f"⟪{choice(fillers[choice(kinds)])}⟫"

    def _person(self, line: Line, language: str) -> str:
        kind = self._random.random()
        if kind < 0.55:
            return self._name(language)
        described = self._descriptions.get(line.language) if kind > 0.88 else None
        return self._random.choice(described or FILLERS[language]["people"])

    def _name(self, language: str) -> str:
        names = self._names[language == "ar" and self._random.random() < 0.9]
        words = [self._random.choice(names) for _ in range(1 + (self._random.random() < 0.12))]
        return f"{_NAME_STARTS}{' '.join(words)}{_NAME_STOPS}"

    def _mistyped(self, text: str) -> str:
        places = [found.start() for found in re.finditer(r"(?<=\w\w)\w(?=\w)", text)]
        if not places:
            return text
        at = self._random.choice(places)
        return (
            text[:at]
            + self._random.choice([text[at + 1], text[at + 1] + text[at], text[at] * 2 + text[at + 1]])
            + text[at + 2 :]
        )

    def _example(self, line: Line, marked: str) -> Example:
        letters: list[tuple[str, Mark, bool]] = []
        mark: Mark = "other"
        is_known = False
        for letter in marked:
            if letter in _MARKS:
                mark = _MARKS[letter]
            elif letter in (_NAME_STARTS, _NAME_STOPS):
                is_known = letter == _NAME_STARTS and self._random.random() < 0.75
            else:
                letters.append((letter, mark, is_known))
        tokens = tokenize("".join(letter for letter, _, _ in letters))
        # The last letter decides, since an Arabic particle may be attached to a name, but not a German "s".
        places = [token.stop - 1 - (len(token.key) > 2 and token.key.endswith("s")) for token in tokens]
        marks = [letters[place][1] for place in places]
        names = {i for i, place in enumerate(places) if letters[place][2] or self._seems_a_name(tokens[i], marks[i])}
        return Example(line, tokens, marks, names)

    def _seems_a_name(self, token: Token, mark: Mark) -> bool:
        """Stores hold names such as Will, "Mum" and "Sam work"."""
        chance = 0.3 if token.key in self._name_words else 0.1 if mark == "person" else 0.015
        return self._random.random() < chance


def _rare_words(asked: set[str]) -> dict[str, list[str]]:
    """By language, the words of the training lives that no question holds. They fill the slot *."""
    found: dict[str, set[str]] = defaultdict(set)
    for life in all_lives():
        language = life.name[:2]
        for token in (token for line in life.lines for token in tokenize(line.text)):
            # German nouns have capitals, and Arabic lives hold Latin letters too.
            if len(token.key) > 3 and token.key not in asked and (language == "de" or not token.capital):
                found["arabizi" if language == "ar" and not token.caseless else language].add(token.text)
    return {language: sorted(words) for language, words in found.items()}


def _is_name(words: str) -> bool:
    tokens = tokenize(words)
    short = len(tokens) == 1 and tokens[0].caseless and len(tokens[0].key) > 2 and not words.startswith("ال")
    return (short or all(token.capital for token in tokens)) and not find_roles(words)
