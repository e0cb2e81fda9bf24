"""Mail that no person wrote to the owner: lists, newsletters, receipts, automatic replies, spam and drafts."""

import re

from iremember_cli.sources.mail.mime import Mail
from iremember_cli.sources.markers import is_marker

_LIST_HEADERS = ("list-id", "list-unsubscribe", "list-post", "mailing-list", "x-autoreply", "x-autorespond")
# Added by the services through which programs send mail.
_SERVICE_HEADERS = (
    *("x-campaign", "x-campaignid", "x-mc-user", "x-mandrill-user", "x-sg-eid", "x-ses-outgoing", "x-mailgun-sid"),
    *("x-pm-message-id", "x-mailjet-campaign", "x-sfmc-stack", "x-msfbl", "x-csa-complaints"),
)
_EXPUNGED = re.compile(r"[0-9a-f]{3}[89a-f]")  # Thunderbird keeps deleted mail in the file until it is compacted


def is_filed_under(mail: Mail, folder: str, key: str) -> bool:
    """By Gmail's labels, or by the name of the file in which a mail program keeps the folder."""
    labels = mail.header("x-gmail-labels").split(",") if mail.has("x-gmail-labels") else [folder]
    return any(is_marker(label.strip(' "'), "mail", key) for label in labels)


def is_machine(address: str) -> bool:
    return is_marker(address.partition("@")[0], "mail", "machines")


def is_impersonal(mail: Mail, folder: str, address: str, *, is_correspondent: bool) -> bool:
    """`is_correspondent`: the sender is the owner or someone they wrote to, which outweighs the weaker signs."""
    if (
        mail.has(*_LIST_HEADERS)
        or mail.header("precedence").lower() in ("bulk", "list", "junk", "auto_reply")
        or mail.header("auto-submitted").lower() not in ("", "no")
        or mail.header("return-path") == "<>"
        or mail.header("content-type").lower().startswith("multipart/report")
        or _EXPUNGED.fullmatch(mail.header("x-mozilla-status").lower())
        or is_filed_under(mail, folder, "discarded")
        or is_machine(address)
        or is_marker(mail.header("subject"), "mail", "automatic_subjects")
    ):
        return True
    return not is_correspondent and (
        mail.has(*_SERVICE_HEADERS)
        or is_filed_under(mail, folder, "commercial")
        or is_marker(address.partition("@")[0], "mail", "departments")
        or is_marker(mail.header("subject"), "mail", "commercial_subjects")
    )


def has_bulk_footer(text: str) -> bool:
    return any(is_marker(line, "mail", "footers") for line in text.split("\n")[-15:])
