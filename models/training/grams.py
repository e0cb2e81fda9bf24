"""Logistic regression on hashed n-grams. Trained apart from the adapter, it makes different mistakes."""

import warnings
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from models.training.batches import UNLABELLED


def as_matrix(rows: list[list[int]], buckets: int) -> Tensor:
    """One sparse row of unit length for each list of grams, as reader/heads.py weighs them."""
    lengths = torch.tensor([len(row) for row in rows])
    places = torch.stack([torch.repeat_interleave(lengths), torch.tensor([gram for row in rows for gram in row])])
    values = torch.repeat_interleave(lengths**-0.5, lengths)
    return torch.sparse_coo_tensor(places, values, (len(rows), buckets), check_invariants=False).coalesce()


def regress(matrix: Tensor, labels: Tensor, importance: Tensor, penalty: float) -> Tensor:
    """Weights for each column of labels. The intercept is left out, since blending fits its own."""
    with warnings.catch_warnings(action="ignore"):  # "sparse CSR support is in beta"
        forward, backward = matrix.to_sparse_csr(), matrix.T.coalesce().to_sparse_csr()
    rarity = (len(labels) / (1 + backward.crow_indices().diff())).log()[:, None]
    rarity /= rarity[matrix.indices()[1]].mean()
    weights = torch.zeros(matrix.shape[1], labels.shape[1])
    intercept = torch.zeros(labels.shape[1])
    counted = importance[:, None] * (labels != UNLABELLED)

    def loss() -> Tensor:
        logits = forward @ (weights * rarity) + intercept
        errors = (logits.sigmoid() - labels) * counted
        weights.grad, intercept.grad = (backward @ errors) * rarity + penalty * weights, errors.sum(0)
        fit = binary_cross_entropy_with_logits(logits, labels.clamp(min=0), counted, reduction="sum")
        return fit + penalty / 2 * weights.square().sum()

    _minimize([weights, intercept], loss)
    return weights * rarity


def blend(from_network: Tensor, from_grams: Tensor, labels: Tensor) -> Tensor:
    """The share of each model's logit, and an intercept, that give calibrated probabilities on held-out rows."""
    inputs = torch.stack([from_network, from_grams, torch.ones_like(labels)], 1)[labels != UNLABELLED]
    shares = torch.zeros(3, requires_grad=True)

    def loss() -> Tensor:
        shares.grad = None
        fit = binary_cross_entropy_with_logits(inputs @ shares, labels[labels != UNLABELLED])
        fit.backward()
        return fit

    _minimize([shares], loss)
    return shares.detach()


def _minimize(parameters: list[Tensor], loss: Callable[[], Tensor]) -> None:
    torch.optim.LBFGS(parameters, max_iter=120, history_size=8, line_search_fn="strong_wolfe").step(loss)
