"""Train the reader's adapter and heads. From the repository root: python -m models.training.train DATA"""

import argparse
from pathlib import Path
from random import Random

import torch

from iremember_cli.models.adapter import ADAPTED_ENCODER, HEADS, WEIGHTS
from iremember_cli.models.catalogue import ENCODER
from iremember_cli.models.download import fetch
from models.training import adapt, finish
from models.training.augment import vary
from models.training.batches import Examples, by_length
from models.training.curriculum import EPOCHS, Curriculum
from models.training.heldout import HeldOut
from models.training.layers import save
from models.training.network import Network

ANCHORED_SHARE = 0.22  # of the project's rows, and all public ones, are held to the original encoder's vector
SEARCH_ROWS = 8000  # on which the map to the original vectors is fitted at the end


def main() -> None:
    options = _options()
    torch.manual_seed(options.seed)
    examples, network, curriculum = Examples(fetch(ENCODER)), Network(), Curriculum(options.data)
    optimizer = adapt.optimizer_for(network)
    options.output.mkdir(parents=True, exist_ok=True)
    checkpoint, done = options.output / "checkpoint.pt", 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["epochs"]

    for epoch in range(done, options.epochs):
        print(f"epoch {epoch + 1} of {len(EPOCHS)}", flush=True)
        random = Random(f"{options.seed} {epoch}")
        torch.manual_seed(random.getrandbits(32))
        rows = curriculum.draw(epoch, random)
        varied = examples([vary(row, curriculum.spare_names, random) for row in rows])
        anchored = [example for example in varied if example.row.is_public or random.random() < ANCHORED_SHARE]
        originals = adapt.vectors(network, anchored, original=True)
        if epoch == 0:
            adapt.fit_search(network, anchored[::3], originals)
        adapt.run_epoch(network, optimizer, by_length(varied, random), originals, EPOCHS[epoch].progress)
        draft = checkpoint.with_suffix(".part")
        torch.save({"network": network.state_dict(), "optimizer": optimizer.state_dict(), "epochs": epoch + 1}, draft)
        draft.replace(checkpoint)

    random = Random(options.seed)
    rows = curriculum.everything(random)
    seen = examples([vary(row, curriculum.spare_names, random) for row in rows])
    anchored = random.sample(seen, SEARCH_ROWS)
    adapt.fit_search(network, anchored, adapt.vectors(network, anchored, original=True))
    heads = finish.fit_heads(network, finish.fit_grams(seen), HeldOut(curriculum, network, examples))
    save(network.adapter(), options.output / ADAPTED_ENCODER.adapter.name)
    save(heads, options.output / HEADS.name)
    print(f"To ship them, copy the two safetensors files from {options.output} to {WEIGHTS}")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder of the public sets; see models/README.md")
    parser.add_argument("--output", type=Path, default=Path("build/reader"), help="a checkpoint there is resumed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=len(EPOCHS), help="stop early, after this many")
    return parser.parse_args()


if __name__ == "__main__":
    main()
