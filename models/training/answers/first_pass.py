"""Fit the first pass of a search: the weights of its signals, and the map that aims a question's vector at answers."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from iremember_cli.answer.search.hybrid import Signals
from iremember_cli.answer.search.meaning import AIM
from iremember_cli.models.transformer import WIDTH
from models.training.answers.candidates import Searches
from models.training.layers import save

# Where training starts, and what it is drawn back to: tuned on long public conversations, which people wrote.
_PRIOR = Signals(9.5, -2, 2.2, 1.5, 1, 2.1, 0.8, 4, 2.6, 0.7, 2.5, 2.3, 0.7, -0.9, -1.1, 1.6, 1.6)
_PULL = 0.02
_EPOCHS, _RANK = 15, 96
_MISLABELLED = 0.002


class _Life:
    def __init__(self, life: Searches) -> None:
        searches = [it for it in life.searches if it.answering.any()]

        def padded(rows: list[object]) -> Tensor:
            return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)

        self.memories = torch.tensor(life.vectors)
        self.questions = torch.tensor(np.array([it.vector for it in searches]))
        self.ids, self.signals = padded([it.memory_ids for it in searches]), padded([it.signals for it in searches])
        self.answering = padded([it.answering for it in searches])


def train(found: Sequence[Searches], random: Random) -> dict[str, float]:
    """Writes the map, and returns the weights."""
    torch.manual_seed(random.getrandbits(32))
    lives = [_Life(it) for it in found if it.searches]
    centre, prior = torch.cat([life.questions for life in lives]).mean(0), torch.tensor(_PRIOR)
    weights, turn, shift = map(nn.Parameter, (prior.clone(), torch.zeros(WIDTH, WIDTH), torch.zeros(WIDTH)))
    groups = [{"params": [turn, shift], "lr": 1e-3, "weight_decay": 4}, {"params": [weights], "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, 0.02)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _EPOCHS * len(lives))
    for life in (it for _ in range(_EPOCHS) for it in random.sample(lives, len(lives))):
        aimed = life.questions + nn.functional.dropout(life.questions - centre, 0.3) @ turn + shift
        cosines = (nn.functional.normalize(aimed) @ life.memories.T).gather(1, life.ids)
        scores = (weights[0] * cosines + life.signals[..., 1:] @ weights[1:]).masked_fill(life.ids == 0, -1e4)
        loss = -((scores.softmax(1) * life.answering).sum(1) + _MISLABELLED).log().mean()
        (loss + _PULL * ((weights - prior)[1:] ** 2 / (1 + prior[1:].abs())).sum()).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    left, sizes, right = torch.linalg.svd(turn.detach())
    down, up = left[:, :_RANK] * sizes[:_RANK], right[:_RANK]
    save({"down": down, "up": up, "shift": shift - centre @ down @ up}, AIM)
    return dict(zip(Signals._fields, weights.tolist(), strict=True))
