"""The roles in a text. The reader finds them in any wording; the lists say which role a usual word is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from iremember_cli.lang.role_kinds import FAMILY, KINDS, role_for, with_gender
from iremember_cli.lang.roles import RolePhrase, possessed, roles_in
from iremember_cli.lang.tokens import Token, without_particles
from iremember_cli.lang.vocabulary import RANKS, Language, among, anywhere, titles
from iremember_cli.people import thresholds
from iremember_cli.store.references import ReadPhrase

_SMALL_WORDS = ("my", "your", "his", "her", "their", "the", "a", "of", "of_mine", "new", "former")


def gender_read(phrase: ReadPhrase) -> str | None:
    female = 0.5 if phrase.female is None else phrase.female
    return "f" if female >= thresholds.SURE_GENDER else "m" if 1 - female >= thresholds.SURE_GENDER else None


def find(
    tokens: Sequence[Token], spoken: Sequence[Language], read: Sequence[ReadPhrase], names: Mapping[int, float]
) -> list[RolePhrase]:
    """`names` are the reader's scores for name words, by offset."""
    roles = roles_in(tokens, spoken)
    for phrase in (it for it in read if it.kind == "role" and it.score >= thresholds.ROLE):
        inside = [i for i, it in enumerate(tokens) if it.start < phrase.stop and it.stop > phrase.start]
        inside = [index for index in inside if names.get(tokens[index].start, 0) < phrase.score]
        while inside[1:] and any(tokens[inside[-1]].key in anywhere(key) for key in ("of", "the", "a")):
            inside.pop()
        if not inside or inside[-1] - inside[0] >= len(inside):
            continue
        first, last = inside[0], inside[-1] + 1
        if any(it.capital and titles().get(it.key) in RANKS for it in tokens[first + 1 : last]):
            continue  # "my Lord" is a name
        if any(among(tuple(spoken), "several").holds([it]) for it in tokens[max(first - 1, 0) : first + 1]):
            continue  # "mes tantes" are no one person
        listed = [role for role in roles if role.start < tokens[last - 1].stop and role.stop > tokens[first].start]
        if len(listed) == 1 and _governs_a_noun(listed[0], tokens[first:last]):
            roles.remove(listed.pop())
        if len(listed) > 1 or (listed and listed[0].possessor):
            continue
        if not listed and last - first == 1 and _opens_a_name(tokens[first], tokens[last], names):
            continue
        role = _widened(listed[0], phrase, tokens, first, last) if listed else _unlisted(phrase, tokens, first, last)
        if not listed or role.whose == "none":
            role = possessed(role, tokens, first, last, spoken)
        if not role.gender and not role.former and any(language.gendered_nouns for language in spoken):
            role = replace(role, gender=gender_read(phrase))  # "mon collègue", "ma collègue"
        is_writers = role.whose in ("speaker", "listener", "call") or (phrase.anothers or 0) < 0.5
        if role.is_listed or wording_of(role, tokens):
            roles = [*(it for it in roles if it not in listed), replace(role, is_read=is_writers)]
    return sorted(roles, key=lambda role: role.start)


def _governs_a_noun(role: RolePhrase, read: Sequence[Token]) -> bool:
    """Arabic writes "the owner of the bakery" as it writes "Salma's boss". The reader takes the first as a whole."""
    is_kin = KINDS[role.role].relation in {*FAMILY, "partner"}
    return bool(role.possessor and not is_kin and read[-1].caseless and role.possessor[1] <= read[-1].stop)


def _opens_a_name(word: Token, following: Token, names: Mapping[int, float]) -> bool:
    """A title, or the first word of a kunya."""
    forms = (word.key, *without_particles(word.key))
    is_named = not following.gap and names.get(following.start, 0) >= thresholds.PERHAPS_A_NAME
    return is_named and any(form in titles() or form in anywhere("compounds") for form in forms)


def _unlisted(phrase: ReadPhrase, tokens: Sequence[Token], first: int, last: int) -> RolePhrase:
    relation, gender = phrase.relation or "other", gender_read(phrase)
    extent = tokens[first].start, tokens[last - 1].stop
    is_new = anywhere("new").within(tokens[first:last])
    return RolePhrase(
        *extent, role_for(relation, gender), "none", gender, relation == "ex_partner", is_new, is_listed=False
    )


def _widened(role: RolePhrase, phrase: ReadPhrase, tokens: Sequence[Token], first: int, last: int) -> RolePhrase:
    """The words around a listed role may tell two holders apart, or change it: "my dance partner"."""
    wide = replace(role, start=min(role.start, tokens[first].start), stop=max(role.stop, tokens[last - 1].stop))
    if tokens[first].caseless and tokens[first].stop > role.start:
        wide = replace(wide, start=role.start)  # without its particle
    relation = KINDS[role.role].relation
    if role.role == "friend" and phrase.relation == "partner" and role.whose == "speaker":
        return replace(wide, role=with_gender("partner", role.gender))  # one word can mean either
    if relation not in {*FAMILY, "partner"} or len(_telling(wide, tokens)) == len(_telling(role, tokens)):
        return wide
    if phrase.relation in (relation, "ex_partner"):
        return replace(wide, is_listed=False)
    return replace(_unlisted(phrase, tokens, first, last), whose=role.whose)


def wording_of(role: RolePhrase, tokens: Sequence[Token]) -> str:
    """The words that tell it from another of its kind: "little sister". Empty for a plain "my sister"."""
    words = _telling(role, tokens)
    return " ".join(words) if words[1:] or not role.is_listed else ""


def _telling(role: RolePhrase, tokens: Sequence[Token]) -> list[str]:
    inside = (token for token in tokens if token.start < role.stop and token.stop > role.start)
    return [it.forms[-1] for it in inside if not any(it.key in anywhere(key) for key in _SMALL_WORDS)]
