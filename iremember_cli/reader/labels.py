"""What the heads read, in the order of their columns. models/training/lives/README.md defines each label."""

# Stored with a memory when likely enough. "kept" and "broken" tell how a promise ended; "unreal" is not asserted.
TAGS = (
    *("conflict", "apology", "support", "affection", "met", "plan", "event", "like", "birthday"),
    *("kept", "broken", "unreal"),
)
# "own": what is sensitive concerns the writer alone. "bearing": on a relationship; "polarity": well, if it does.
READINGS = ("sensitive", "own", "bearing", "polarity", "promise", *TAGS)
SENSITIVE, OWN, BEARING, POLARITY, PROMISE = range(5)
APOLOGY = READINGS.index("apology")

MENTION_KINDS = ("name", "role", "pronoun", "address")
PHRASE_KINDS = (*MENTION_KINDS[1:], "thing", "trait", "home", "work", "job", "study")
RELATIONS = (
    *("partner", "ex_partner", "parent", "child", "sibling", "relative", "friend", "colleague", "manager"),
    *("business_partner", "client", "neighbour", "housemate", "other"),
)
# "anothers": a role that is relative to somebody other than the writer. "telling" only guides training.
WORD_LABELS = ("name", *PHRASE_KINDS, "female", "anothers", "telling", *RELATIONS)
