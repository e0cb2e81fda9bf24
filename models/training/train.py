"""Train the shipped adapter and heads. From the repository root: python -m models.training.train DATA"""

import argparse
from pathlib import Path
from random import Random

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file

from iremember_cli.models.adapter import ADAPTER, HEADS
from iremember_cli.models.catalogue import ENCODER
from models.training import corpus
from models.training.adapt import adapt, original_vectors
from models.training.augment import vary
from models.training.batches import Example, Examples, by_length
from models.training.corpus import NAME_SETS, SENTIMENT_SETS, Row, split_of
from models.training.finish import heads
from models.training.network import Network

LONGEST_PUBLIC_ROW = 64  # tokens
LOOKALIKE_REPEATS = 4  # further copies an epoch, each with other names, so that only the context can tell
ANCHORED_SHARE = 0.15  # of the rows are never varied, and keep the vector that the original encoder gave them


def main() -> None:
    options = _options()
    torch.manual_seed(options.seed)
    random = Random(options.seed)
    base = Path(snapshot_download(ENCODER.repository, revision=ENCODER.revision, allow_patterns=list(ENCODER.files)))
    examples, network = Examples(base), Network(base)

    own = corpus.own_sentences()
    named = [row for source in NAME_SETS for row in corpus.name_rows(options.data, source)]
    moods = [row for source in SENTIMENT_SETS for row in corpus.sentiment_rows(options.data, source)]
    tune = examples([row for row in own + named[::3] if split_of(row) == "tune"])
    own, named = ([row for row in rows if split_of(row) == "train"] for rows in (own, named))
    named, moods = (list(map(corpus.presumed_harmless, rows)) for rows in (named, moods))
    spare_names = corpus.spare_names(options.data, own)
    print(
        f"{len(own):,} sentences, {len(named):,} rows of names, {len(moods):,} of sentiment, {len(tune):,} to tune on"
    )

    public = [example.row for example in examples(named + moods) if len(example.ids) <= LONGEST_PUBLIC_ROW]
    lookalikes = [row for row in own if row.lookalikes]
    draws = [own + lookalikes * LOOKALIKE_REPEATS + _draw(public, random) for _ in range(options.epochs)]
    drawn = list({row.text: row for draw in draws for row in draw if not row.lookalikes}.values())
    anchored = examples(random.sample(drawn, int(ANCHORED_SHARE * len(drawn))))
    originals = original_vectors(network, tune[::8] + anchored)

    def varied(rows: list[Row]) -> list[Example]:
        return examples([row if row.text in originals else vary(row, spare_names, random) for row in rows])

    options.output.mkdir(parents=True, exist_ok=True)
    if options.resume:
        network.load_state_dict(load_file(options.resume))
    if draws:
        for epoch in adapt(network, [by_length(varied(draw), random) for draw in draws], originals):
            save_file(network.state_dict(), options.output / f"epoch-{epoch}.safetensors")

    random.seed(options.seed)
    seen = examples([vary(row, spare_names, random) for row in own + named] + moods)
    for file, tensors in {ADAPTER: network.adapter(), HEADS: heads(network, seen, tune, originals)}.items():
        halved = {name: tensor.detach().half().contiguous() for name, tensor in tensors.items()}
        save_file(halved, options.output / file.name)
    print(f"To ship them, copy {ADAPTER.name} and {HEADS.name} from {options.output} to {ADAPTER.parent}")


def _draw(public: list[Row], random: Random) -> list[Row]:
    """One epoch's public rows. Half of those from a name set hold a name, as far as it has enough."""
    drawn = []
    for source, count in (NAME_SETS | SENTIMENT_SETS).items():
        with_names = [row for row in public if row.source == source and row.names]
        with_names = random.sample(with_names, min(count // 2, len(with_names)))
        others = [row for row in public if row.source == source and not row.names]
        drawn += with_names + random.sample(others, count - len(with_names))
    return drawn


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder of the public sets; see models/README.md")
    parser.add_argument("--output", type=Path, default=Path("build/reader"), help="folder for weights and checkpoints")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--resume", type=Path, help="start from this epoch-N file; with --epochs 0, only calibrate")
    return parser.parse_args()


if __name__ == "__main__":
    main()
