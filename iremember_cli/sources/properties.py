"""The "Name: value" lines that journal apps put above a text, and the date among them."""

import re
from collections.abc import Mapping
from itertools import dropwhile, takewhile

from iremember_cli.sources.columns import find_column
from iremember_cli.sources.dates import Readings, leading_date, read_date
from iremember_cli.sources.markers import is_marker

PROPERTY = re.compile(r"\s*(?P<name>[^\W\d][^:\n]{0,40}?)\s?:\s+(?P<value>\S.*)")
# Such a line gives the writer's own clock, so its zone must not move it to another day.
_ZONE = re.compile(r"\s\(?(?![AP]M\b)[A-Z]{2,5}(?:[+-]\d\d?(?::?\d\d)?)?\)?$")


def written_date(value: str) -> Readings:
    """Of a range such as "14 March 2024 → 16 March 2024", its start."""
    value = _ZONE.sub("", value.partition("→")[0].strip(" \t'\"[]<>@"))
    if readings := read_date(value):
        return readings
    return date.readings if (date := leading_date(value)) and date.has_time else {}


def date_among(properties: Mapping[str, str], *, by_any_name: bool = False) -> Readings:
    """The day that the text is about, else the day it was created. With `by_any_name`, else any date but of an edit."""
    dated = {name: readings for name, value in properties.items() if (readings := written_date(value))}
    chosen = (find_column(dated, role) for role in ("date", "timestamp", "created"))
    others = (name for name in dated if by_any_name and not is_marker(name, "notes", "other_dates"))
    return next((dated[name] for name in (*chosen, *others) if name), {})


def split_properties(lines: list[str]) -> tuple[str, dict[str, str], list[str]]:
    """A page's "# title", the block of properties right under it, and the rest."""
    rest = list(dropwhile(lambda line: not line.strip(), lines))
    if not rest or not rest[0].startswith("# "):
        return "", {}, lines
    title, rest = rest[0][2:].strip(), list(dropwhile(lambda line: not line.strip(), rest[1:]))
    block = [found for found in takewhile(bool, map(PROPERTY.match, rest)) if found]
    return title, {found["name"]: found["value"] for found in block}, rest[len(block) :]
