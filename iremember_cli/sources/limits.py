"""Limits on input, set well above what the apps write. docs/exports.md states them."""

FILES = 500_000  # in one folder or zip, media aside
FOLDER_DEPTH = 40
ZIP_DEPTH = 3  # zips within zips, the outermost included
UNPACKED_BYTES = 50 * 10**9  # of one zip, media aside
PACKING_RATIO = 500  # chats pack 5 to 50 times; only checked past RECORD_BYTES
NESTING = 100  # of JSON values
RECORD_BYTES = 100 * 10**6  # one line, JSON record or SMS
PAGE_BYTES = 30 * 10**6  # of HTML, which is parsed whole; the apps start a new page long before
MAIL_BYTES = 10**7  # attachments aside
MESSAGE_CHARACTERS = 1_000_000
NAME_CHARACTERS = 300
