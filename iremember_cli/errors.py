"""Failures a user can act on. Each message names the cause and the remedy; each class has its own exit status."""


class IremError(Exception):
    exit_status = 1


class UsageError(IremError):
    """The command cannot run as typed."""

    exit_status = 2


class InputError(IremError):
    """A file cannot be read."""

    exit_status = 3


class PassphraseError(IremError):
    """No passphrase, or one that does not open the store."""

    exit_status = 4


class DamagedStoreError(IremError):
    exit_status = 5


class NewerStoreError(IremError):
    exit_status = 6


class BusyStoreError(IremError):
    exit_status = 7


class ModelError(IremError):
    """A model cannot be fetched or loaded."""

    exit_status = 8


class NotFoundError(IremError):
    """No such store, person, memory or source, or a name that fits several people."""

    exit_status = 9


class DiskError(IremError):
    """The disk is full or cannot be written."""

    exit_status = 10
