"""What a text may bear on, whoever it turns out to be about."""

from iremember_cli.lang.role_kinds import FAMILY, KINDS
from iremember_cli.lang.roles import RolePhrase, find_roles
from iremember_cli.profiles.statements.facts import may_state_fact
from iremember_cli.profiles.statements.outcomes import may_tell_outcome
from iremember_cli.profiles.statements.remark import Remark
from iremember_cli.profiles.statements.traits import may_state_trait
from iremember_cli.store.cues import BREAK_UP, CALLED, HINT, OUTCOME, STATEMENT


def cues_in(text: str) -> set[str]:
    """As the table `cues` holds them."""
    remark = Remark(text)
    cues = {HINT + hit.concept for hit in remark.find("relations") if not hit.concept.startswith("group.")}
    cues |= {CALLED + phrase.role for phrase in find_roles(text) if _describes(phrase)}
    if any(hit.concept.startswith("break_up") for hit in remark.find("facts")):
        cues.add(BREAK_UP)
    if may_state_trait(remark) or may_state_fact(remark):
        cues.add(STATEMENT)
    if may_tell_outcome(remark):
        cues.add(OUTCOME)
    return cues


def _describes(phrase: RolePhrase) -> bool:
    """ "What a client!" and "best sister in town" say what someone is to the writer; "a good father" does not."""
    relation = KINDS[phrase.role].relation
    if phrase.whose not in ("a", "none", "the") or phrase.former or relation == "other":
        return False
    return phrase.praised or (phrase.whose != "the" and relation not in {*FAMILY, "partner", "manager"})
