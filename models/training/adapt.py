"""Train the adapter and heads together, holding the search vector close to the original encoder's."""

import time
from collections.abc import Iterator
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, normalize

from models.training.batches import UNLABELLED, Batch, Example, by_length
from models.training.network import WIDTH, Network

LEARNING_RATE = 1.5e-3
WARM_UP = 0.05
SMOOTHING = 0.02  # the labels are a model's, and some are wrong
READING_WEIGHTS = torch.tensor([0.7, 1.5, 1.5, 0.7])
CATEGORY_WEIGHT, NAME_WEIGHT, SEARCH_WEIGHT = 0.3, 0.35, 6.0


@torch.no_grad()
def original_vectors(untrained: Network, examples: list[Example]) -> dict[str, Tensor]:
    untrained.eval()
    vectors = {}
    for group in by_length(examples, Random(0)):
        batch = Batch(group)
        sums = (untrained.encode(batch) * batch.present[..., None]).sum(1)
        vectors.update(zip((example.row.text for example in group), normalize(sums), strict=True))
    return vectors


def adapt(network: Network, epochs: list[list[list[Example]]], originals: dict[str, Tensor]) -> Iterator[int]:
    """Yields after each epoch, with its number."""
    others = [parameter for parameter in network.parameters() if parameter is not network.search]
    groups = [{"params": others}, {"params": [network.search], "lr": LEARNING_RATE / 10, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps))
    )
    for number, epoch in enumerate(epochs, 1):
        network.train()
        for step, group in enumerate(epoch):
            loss = _loss(network, Batch(group), originals)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            if step % 100 == 0:
                print(f"epoch {number}, step {step} of {len(epoch)}, {time.process_time():.0f} s of CPU", flush=True)
        yield number


def _loss(network: Network, batch: Batch, originals: dict[str, Tensor]) -> Tensor:
    output = network(batch)
    labelled = batch.labels != UNLABELLED
    softened = batch.labels.clamp(SMOOTHING / 2, 1 - SMOOTHING)
    total = binary_cross_entropy_with_logits(output.readings, softened, labelled * READING_WEIGHTS, reduction="sum")
    is_own = labelled[:, :1].float()
    total += CATEGORY_WEIGHT * binary_cross_entropy_with_logits(
        output.categories, batch.categories, is_own, reduction="sum"
    )
    total += NAME_WEIGHT * binary_cross_entropy_with_logits(output.names, batch.is_name, reduction="sum")
    wanted = torch.stack([originals.get(example.row.text, torch.zeros(WIDTH)) for example in batch.examples])
    total -= SEARCH_WEIGHT * cosine_similarity(output.means @ network.search.T, wanted).sum()
    return total / 32
