"""Train the ranker's adapter: of a few memories that the search found, to pick the one that answers."""

import time
from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from iremember_cli.models.adapter import ADAPTED_RANKER
from iremember_cli.models.ranker import HEAD
from models.training.answers.candidates import Search
from models.training.layers import Layers, save

_RANK, _FROZEN = 8, 4
_EPOCHS, _RATE, _WARM_UP = 2, 1.2e-3, 0.02
_QUESTIONS_A_STEP, _MEMORIES_A_QUESTION, _PAIRS_AT_ONCE = 8, 6, 16
_ALONE = 0.25  # the weight of judging each memory by itself, which lets a score say that none answers
_PADDING = 1


class Network(Layers):
    def __init__(self) -> None:
        super().__init__(ADAPTED_RANKER, _RANK, _FROZEN)
        self.head = nn.ParameterList(self.base[name].float() for name in HEAD)

    def forward(self, pairs: Sequence[list[int]]) -> Tensor:
        by_length = torch.tensor([len(pair) for pair in pairs]).argsort(stable=True)
        firsts = []
        for group in by_length.split(_PAIRS_AT_ONCE):
            ids = nn.utils.rnn.pad_sequence([torch.tensor(pairs[index]) for index in group], True, _PADDING)
            firsts.append(self.encode(ids, ids != _PADDING)[:, 0].float())
        hidden = functional.linear(torch.cat(firsts)[by_length.argsort()], *self.head[:2]).tanh()
        return functional.linear(hidden, *self.head[2:])


def train(searches: Sequence[Search], random: Random) -> None:
    torch.manual_seed(random.getrandbits(32))
    network = Network().train()
    usable = [it for it in searches if len(it.wrong) >= _MEMORIES_A_QUESTION]
    drawn = [it for _ in range(_EPOCHS) for it in random.sample(usable, len(usable))]
    groups = [
        {"params": [*network.downs, *network.ups, *network.head[2:]]},
        {"params": network.head[:2], "lr": _RATE / 10},
    ]
    optimizer = torch.optim.AdamW(groups, _RATE, weight_decay=0.05, fused=True)
    steps = len(drawn) // _QUESTIONS_A_STEP
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda it: min((it + 1) / steps / _WARM_UP, 1 - it / steps))
    for step in range(steps):
        _loss(network, drawn[step * _QUESTIONS_A_STEP :][:_QUESTIONS_A_STEP], random).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 100 == 0:
            print(f"ranker: step {step} of {steps}, {time.process_time():.0f} s of CPU", flush=True)
    save(network.adapter() | dict(zip(HEAD, network.head, strict=True)), ADAPTED_RANKER.adapter)


def _loss(network: Network, searches: Sequence[Search], random: Random) -> Tensor:
    pairs = []
    for search in searches:
        right = random.sample(search.right, min(len(search.right), 1))
        # Half from the search's very best, which the ranker must overrule, and half from the rest.
        hardest = random.sample(search.wrong[:8], _MEMORIES_A_QUESTION // 2)
        others = [it for it in search.wrong if not any(it is chosen for chosen in hardest)]
        pairs += right + hardest + random.sample(others, len(hardest) - len(right))
    scores = network(pairs).view(len(searches), _MEMORIES_A_QUESTION)
    wanted = torch.zeros_like(scores)
    wanted[:, 0] = torch.tensor([bool(search.right) for search in searches])
    total = -(scores.log_softmax(1) * wanted).sum()
    total += _ALONE * functional.binary_cross_entropy_with_logits(scores, wanted, reduction="sum")
    return total / len(searches)
