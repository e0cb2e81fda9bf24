"""Reason codes in words. Only the codes are stored."""

_WORDING = {
    "own_account": "the export or --me says this sender is you",
    "own_name": "you gave this name with --me",
    "renamed_sender": "a later export of the same chat renamed the sender",
    "same_phone": "same phone number",
    "same_email": "same e-mail address",
    "same_platform_id": "same account in the app",
    "card_name": "the sender is shown under the card's name",
    "card_nickname": "a nickname on the card",
    "said_so": "the text says so",
    "stated_role": "the text says who has this role",
    "role_in_label": "a sender's or a card's name gives this role",
    "same_role": "the same role in your life",
    "role_nearby": "the name keeps coming up next to the role",
    "role_implied": "two different signs point to them for this role",
    "introduced_together": "the name and the role first come up side by side",
    "called_so": "a sentence about them uses the word for the role",
    "chat_wording": "your chat with them reads like that relation",
    "break_up": "they are named in a break-up",
    "naming_sentence": "both come up in a sentence about names",
    "earlier_partner": "a partner before there was an ex",
    "same_name": "the same name",
    "first_name": "the same first name",
    "surname": "the same surname",
    "initial": "the initial fits",
    "spelling": "two spellings of one name",
    "script": "one name in two scripts",
    "nickname": "a usual nickname",
    "short_form": "a short form of the name",
    "typo": "one letter apart",
    "other_title": "the same name under another title",
    "addressed": "one is addressed by the other's name",
    "same_day": "spoken of on the same day",
    "same_thread": "they come up in the same chat",
    "same_company": "spoken of with the same people",
    "alike_context": "spoken of in similar sentences",
    "only_writes": "one writes and is never named, the other is named and never writes",
    "decided": "you said so",
    "judged": "the judge model said so",
    "several_candidates": "the name fits someone else too",
    "two_cards": "they have different phone numbers",
    "two_accounts": "they write from different accounts",
    "other_role": "they have different roles",
    "says_it": "one of them writes the other's name",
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
