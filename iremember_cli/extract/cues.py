"""What a text may bear on, whoever it turns out to be about."""

from iremember_cli.extract.commitments import outcome_told
from iremember_cli.extract.facts import may_state_fact
from iremember_cli.extract.remark import Remark
from iremember_cli.extract.traits import may_state_trait
from iremember_cli.store.cues import STATEMENT


def cues_in(text: str) -> set[str]:
    """As the table `cues` holds them."""
    remark = Remark(text)
    cues = {f"hint.{hit.concept}" for hit in remark.find("relations")}
    if may_state_trait(remark) or may_state_fact(remark):
        cues.add(STATEMENT)
    if outcome := outcome_told(remark):
        cues.add(outcome)
    return cues
