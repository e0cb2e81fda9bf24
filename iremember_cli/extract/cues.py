"""What a text may bear on, whoever it turns out to be about."""

from iremember_cli.extract.facts import may_state_fact
from iremember_cli.extract.outcomes import may_tell_outcome
from iremember_cli.extract.remark import Remark
from iremember_cli.extract.traits import may_state_trait
from iremember_cli.store.cues import OUTCOME, STATEMENT


def cues_in(text: str) -> set[str]:
    """As the table `cues` holds them."""
    remark = Remark(text)
    cues = {f"hint.{hit.concept}" for hit in remark.find("relations") if not hit.concept.startswith("group.")}
    if may_state_trait(remark) or may_state_fact(remark):
        cues.add(STATEMENT)
    if may_tell_outcome(remark):
        cues.add(OUTCOME)
    return cues
