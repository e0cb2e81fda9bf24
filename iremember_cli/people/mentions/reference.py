"""A piece of text that may refer to someone, as far as its own passage can tell. Who it is comes later."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from iremember_cli.people import thresholds

if TYPE_CHECKING:
    from iremember_cli.people.resolve.records import Record

# Marks are plain bits, since an enum is too slow for a hundred thousand rows.
ADDRESS = 1  # said to the person meant: "thanks, Sam", "night, Mum"
SELF = 2  # said of the speaker: "it's Sam", "I'm your sister"
MET = 4  # the sentence puts them in the writer's life
POSSESSOR = 8  # only the possessor of a role: the Liz of "Liz's husband"
OTHER = 16  # "the other Sam"
FORMER = 32
NEW = 64
CALL = 128  # a role used like a name: "Mum"
THE = 256  # "the landlord"
TAG = 512  # a role that only describes the name beside it: "Sam from work", "a colleague, Sam"
TIED = 1024  # said to be the same as another reference
FAINT = 2048  # a pronoun that could as well mean a thing
TRAILING = 4096  # ends its clause as an address might: "we did it sam"
NAMING = 8192  # in a sentence about names, where two may well be one person's
STATED = 16384  # an address that is a statement: "you are the best sister"
GENITIVE = 32768  # owns something: "Sam's keys", "les clés de Sam"
LISTED = 1 << 16  # next to an "and" or an "or"
OPENING = 1 << 17  # first in its sentence or clause, as a subject mostly is
GOVERNED = 1 << 18  # after a preposition, or a verb whose object it is
UNLISTED = 1 << 19  # a role that only the reader knows: "my luthier"
DESCRIBED = 1 << 20  # the name of "Sam is my boss", which takes Sam as known, unlike "my boss Sam"
DOUBTED = 1 << 21  # a listed word that the reader does not take for a person
IMPLIED = 1 << 22  # a verb that implies its subject: "me dijo"
EVENT = 1 << 23  # in a sentence that tells of a life event
UNSPOKEN = 1 << 24  # a journal sentence with no word for anybody, which may go on about someone: "Late again."
BEARING = 1 << 25  # in a sentence whose tone bears on a relationship
STRONG = 1 << 26  # and strongly so
COLD = 1 << 27  # and that tone is cold
TRAIT = 1 << 28  # in a sentence that tells of somebody's character

# Possessors that are not references.
SPEAKER = -1
LISTENER = -2


@dataclass(slots=True, eq=False)
class Reference:
    id: int
    memory_id: int
    start: int
    stop: int
    kind: str  # name, role, pronoun, or stranger: someone or something that only keeps a pronoun from passing
    key: str  # a Name's key, or a role's
    text: str
    gender: str | None  # as the words around it show, not as the name suggests
    marks: int = 0
    possessor: int = 0  # whose role it is: a reference's id, SPEAKER or LISTENER; 0 if unknown
    same_as: int = 0  # the reference that the text says is the same person
    passage: int = 0  # the first memory of an entry or exchange that nothing withheld interrupts
    step: int = 0  # which memory of the passage
    sentence: int = 0  # which sentence of the passage
    thread_id: int = 0
    account_id: int = 0
    at: str = ""
    person_id: str | None = None
    possessor_id: str | None = None
    wording: str = ""  # of a role, the words that tell one holder from another: "little sister"
    replying_to: int = 0  # the account that wrote last before the writer, or else next
    # Set while people are being identified, and not stored.
    rank: int = 0  # its place in `order`
    form: "Record | None" = None  # every use of the same words
    means: "Record | None" = None
    possessed_by: "Record | None" = None

    @property
    def order(self) -> tuple[str, int, int, str]:
        """Time order, which owes nothing to the order of ingestion."""
        return self.at, self.step, self.start, self.text

    @property
    def day(self) -> int:
        return day_number(self.at[:10])

    @property
    def tone(self) -> float:
        """Of its sentence, roughly."""
        return (0.7 if self.marks & STRONG else 0.3 if self.marks & BEARING else 0) * (-1 if self.marks & COLD else 1)

    def is_near(self, other: "Reference") -> bool:
        """Of two in one passage."""
        return abs(self.sentence - other.sentence) <= thresholds.NEAR_SENTENCES


@cache
def day_number(day: str) -> int:
    return date.fromisoformat(day).toordinal() if day else 0
