"""iRemember: a local, encrypted memory of the people in your journal and chats."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from iremember_cli.api import Store, open_store

__all__ = ["Store", "open_store"]


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that `irem --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from iremember_cli import api

    return getattr(api, name)
