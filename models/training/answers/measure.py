"""How the search does on the held-out lives' questions."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from iremember_cli.answer import fitted
from iremember_cli.answer.search.answered import LIKELY_ANSWERED
from iremember_cli.answer.search.who_did import SURE_ENOUGH
from models.training.answers.judgements import Searched, judgements_of


def report(searched: Sequence[Searched]) -> None:
    shares: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for it in searched:
        for model, features, is_right, _ in judgements_of(it):
            chance = fitted.chance(model, features)
            if model.startswith("who"):
                shares[model, "named, and right"] += [is_right] * (chance >= SURE_ENOUGH)
            elif it.answering:
                shares[model, "answer among five"].append(is_right)
                shares[model, "found, and not doubted"] += [chance >= LIKELY_ANSWERED] * is_right
            else:
                shares[model, "no answer, and says so"].append(chance < LIKELY_ANSWERED)
    for (model, figure), hits in sorted(shares.items()):
        print(f"{model:16} {figure:24} {mean(hits or [0]):.2f} of {len(hits)}")
