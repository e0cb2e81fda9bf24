"""A name's word reduced in steps: its plain letters, its sound, its consonants."""

import re
from functools import lru_cache
from itertools import product

from anyascii import anyascii

from iremember_cli.text import fold

_SCRIPTS = {
    "Arab": re.compile("[\u0600-\u06ff]"),
    "Cyrl": re.compile("[\u0400-\u04ff]"),
    "Deva": re.compile("[\u0900-\u097f]"),
}
_NOT_LETTERS = re.compile(r"[^\w\u0900-\u0963]|_")
_ARTICLE = re.compile(r"^(?:[ae]l[- ](?=...)|ال(?=...))")
# Arabizi writes the Arabic letters that Latin lacks as digits. 2 and 3 stand where other spellings have nothing.
_ARABIZI = str.maketrans({"2": "", "3": "", "5": "kh", "6": "t", "7": "h", "8": "gh", "9": "q"})
_ARABIZI_DIGIT = re.compile(r"(?<!\d)(?:\d(?=[a-z])|(?<=[aeiou])\d$)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph", "f"),
        ("s?ch(?![rl])", "sh"),
        ("c(?=[eiy])", "s"),
        ("ch|c|q", "k"),
        ("x", "ks"),
        ("dj", "j"),
        ("(?<=[tdg])h|(?<=a)h$", ""),
        ("ou|oo|w", "u"),
        ("ee|y", "i"),
        (r"(.)\1+", r"\1"),
    )
]
_CONSONANT = re.compile("ph|s?ch|zh|d[jz]h?|t[sz]|[b-df-gj-np-tv-xz]")
# The classes a written consonant may fall in once it is spelt in another script or language.
_CLASSES = {
    **dict.fromkeys(("b", "p"), ("b",)),
    **dict.fromkeys(("f", "ph"), ("f",)),
    **dict.fromkeys(("v", "w"), ("f", "")),
    **dict.fromkeys(("d", "t"), ("t",)),
    **dict.fromkeys(("s", "z", "sch"), ("s",)),
    **dict.fromkeys(("k", "q", "g", "zh", "dj", "djh", "dzh"), ("k",)),
    **dict.fromkeys(("ts", "tz", "dz"), ("ts", "s")),
    "m": ("n",),
    "c": ("k", "s"),
    "ch": ("k", "s", "ts"),
    "j": ("k", ""),
    "x": ("ks",),
}
_DOUBLES = re.compile(r"(.)\1+")
_STRETCHED = re.compile(r"(\D)\1\1+")


@lru_cache(maxsize=65536)
def plain(word: str) -> str:
    """Without case, accents or punctuation; Arabizi digits spelt out and stretched letters ("Kariiim") shortened."""
    text = fold(word)
    if script_of(text) is None and any("a" <= letter <= "z" for letter in text):
        text = anyascii(text).lower()
        text = _ARABIZI_DIGIT.sub(lambda digit: digit[0].translate(_ARABIZI), re.sub("^3(?=[^aeiou\\d])", "a", text))
    return _STRETCHED.sub(r"\1", _NOT_LETTERS.sub("", text))


@lru_cache(maxsize=65536)
def bare(word: str) -> str:
    """Plain, without the Arabic article and with umlauts spelt out: El-Masri is Masri, and Müller is Mueller."""
    return plain(_ARTICLE.sub("", fold(word.lower().translate(_UMLAUTS))))


def script_of(word: str) -> str | None:
    """The script of a word that can be matched against Latin letters."""
    return None if word.isascii() else next((name for name, letters in _SCRIPTS.items() if letters.search(word)), None)


@lru_cache(maxsize=65536)
def sound(word: str) -> str:
    """One spelling for the ways French, English, Spanish and German write the same sound. `word` is plain."""
    for letters, replacement in _SOUNDS:
        word = letters.sub(replacement, word)
    return word


@lru_cache(maxsize=65536)
def arabic_sound(word: str) -> str:
    """Arabic has three vowels, which Latin spellings render freely: Youssef, Yusif, Yosef."""
    return _DOUBLES.sub(r"\1", sound(word).replace("o", "u").replace("e", "i"))


@lru_cache(maxsize=65536)
def outline(word: str) -> str:
    """The sound with the vowels before consonants blurred: Mohamed and Muhammad, but not Samir and Samira."""
    return re.sub("[aiu](?![aiu]|$)", "a", arabic_sound(word.removesuffix("e")))


def skeletons(word: str) -> set[str]:
    """The first consonants by class, in each way they can be read. The same name shares one across scripts."""
    letters = anyascii(word.replace("х", "j")).lower()  # Cyrillic х stands for kh or for h, as Spanish j does
    consonants = _CONSONANT.findall(_DOUBLES.sub(r"\1", letters))[:6]
    classes = [_CLASSES.get(consonant, (consonant,)) for consonant in consonants]
    if len(classes) > 2 and word.endswith(("s", "t", "d", "x")):  # silent in French
        classes[-1] += ("",)
    readings = product(*classes)
    return {_DOUBLES.sub(r"\1", "".join(reading))[:4] for reading in readings}
