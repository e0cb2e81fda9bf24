"""A store from its JSON export."""

import json
import re
from pathlib import Path
from typing import Any

from iremember_cli.errors import InputError, NewerStoreError, UsageError
from iremember_cli.export import FORMAT_VERSION
from iremember_cli.store import dump
from iremember_cli.store.database import Database, transaction
from iremember_cli.store.migrate import FORMAT

_FIRST_KEY = re.compile(
    rb'(\xef\xbb\xbf)?\s*\{\s*"(format_version|commitments)"\s*:'
)  # as written, or with sorted keys


def is_export(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_FIRST_KEY.match(file.read(200)))


def read_export(path: Path) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(path.read_text(encoding="utf-8-sig"))
        if document["format_version"] > FORMAT_VERSION or document.get("store", {}).get("format", 0) > FORMAT:
            raise NewerStoreError(f"{path.name} was exported by a newer iRemember. Upgrade irem to restore it.")
        if "store" not in document:
            raise InputError(f"{path.name} holds one person only. Restoring needs an export made without --person.")
        if document["store"]["format"] not in range(1, FORMAT + 1):
            raise KeyError("format")
        listed, stored = (
            {it["id"]: it["text"] for it in rows}
            for rows in (document["memories"], document["store"]["tables"]["memories"])
        )
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path.name}, line {error.lineno}: the export is cut short or broken. Export it again."
        ) from None
    except (KeyError, TypeError, AttributeError, UnicodeDecodeError, RecursionError):
        raise InputError(f"{path.name} is not an export as irem writes them. Export it again.") from None
    if listed != stored:
        raise InputError(f"{path.name} has been edited. Restore the original, then remove things with `irem forget`.")
    return document


def restore(database: Database, document: dict[str, Any], name: str) -> None:
    with database.writing() as db, transaction(db):
        if not dump.is_blank(db):
            raise UsageError(
                f"An export is restored into a new store only. Try `irem --profile restored restore {name}`."
            )
        try:
            dump.load(db, document["store"]["tables"], document["store"]["format"])
        except ValueError as error:
            raise InputError(f"{name} cannot be restored: {error}. Nothing was stored; export it again.") from None
