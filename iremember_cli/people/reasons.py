"""Reason codes in words. Only the codes are stored."""

from iremember_cli.people.resolve.feature_list import FEATURES

_WORDING = {
    **FEATURES,
    "own_account": "the export or --me says this sender is you",
    "own_name": "you gave this name with --me",
    "renamed_sender": "a later export of the same chat renamed the sender",
    "same_phone": "same phone number",
    "same_email": "same e-mail address",
    "same_platform_id": "same account in the app",
    "card_name": "the sender is shown under the card's name",
    "card_nickname": "a nickname on the card",
    "said_so": "the text says so",
    "decided": "you said so",
    "judged": "the judge model said so",
    "several_candidates": "the name fits someone else too",
}


def in_words(code: str) -> str:
    return _WORDING.get(code, code.replace("_", " "))


_DECISIONS = {
    "same": "{} and {} are one person",
    "different": "{} and {} are different people",
    "unsure": "{} and {} may be one person",
    "rename": '{} is shown as "{text}"',
    "alias": '"{text}" means {}',
    "unalias": '"{text}" does not mean {}',
    "relation": "{} is your {role}",
    "ignore": "{} is not a person",
    "mute": "{} is muted",
    "unmute": "{} is not muted",
}


def decision_in_words(kind: str, names: list[str], text: str | None = None) -> str:
    """A side has no name once the text it hung on has been edited away."""
    return _DECISIONS[kind].format(*names, "someone", "someone", text=text, role=(text or "").replace("_", " "))
