"""Everything in the store, unencrypted, as JSON, Markdown or CSV; and a store from such JSON."""

FORMAT_VERSION = 1
