"""Writing an export, readable by its owner alone."""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from iremember_cli.errors import UsageError
from iremember_cli.export import contents, csv_files, json_file, markdown_vault
from iremember_cli.files import refuse_to_overwrite, write_private
from iremember_cli.people.lookup import require_person
from iremember_cli.store.database import Database


def export(database: Database, format_: str, output: Path | None, person: str | None, *, their_words: bool) -> int:
    """Returns the number of memories. With no `output`, a format that is one file goes to standard output."""
    if their_words and not person:
        raise UsageError("--their-words needs --person.")
    if output and output.resolve().parent == database.path.resolve().parent:
        raise UsageError(f"{output.parent} is for encrypted stores only. Export somewhere else.")
    with database.reading() as db:
        held = contents.everything(db)
        if person:
            held = (contents.written_by if their_words else contents.held_on)(held, require_person(db, person).id)
        if format_ == "json":
            if output:
                refuse_to_overwrite(output, partial(json_file.may_replace, whole_store=not person))
            _write_file(output, json_file.render(held, None if person else db))
        elif format_ == "csv" and (not output or output.suffix.lower() == ".csv"):
            if output:
                refuse_to_overwrite(output, lambda start, _: csv_files.is_table_of_memories(start))
            _write_file(output, csv_files.table(held.memories))
        elif not output:
            raise UsageError("A Markdown export is a folder. Name it with --output FOLDER.")
        else:
            _write_folder(output, csv_files.render(held) if format_ == "csv" else markdown_vault.render(held))
        return len(held.memories)


def _write_file(path: Path | None, pieces: Iterable[str]) -> None:
    if path is None:
        sys.stdout.writelines(pieces)
    else:
        # Excel needs the byte-order mark to read CSV as UTF-8.
        write_private(path, pieces, "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8")


def _write_folder(folder: Path, files: Iterable[tuple[str, Iterable[str]]]) -> None:
    # Notes left from an earlier export would outlive a forget.
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists and is not an empty folder. Choose a new one.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name, pieces in files:
        (folder / name).parent.mkdir(mode=0o700, exist_ok=True)
        _write_file(folder / name, pieces)
