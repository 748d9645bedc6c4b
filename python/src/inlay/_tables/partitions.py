"""The columns in folders named `key=value`."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

import pyarrow as pa

_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
_INTEGER = re.compile("0|-?[1-9][0-9]{0,18}")


def partition_values(folders: Sequence[Sequence[str]]) -> list[dict[str, pa.Scalar]]:
    """For each file's folders, its values by key. Keys match in any letter case."""
    spellings: dict[str, str] = {}
    texts: defaultdict[str, set[str]] = defaultdict(set)
    files = []
    for names in folders:
        pairs = {}
        for key, equals, text in (name.partition("=") for name in names):
            if key and equals:
                key = spellings.setdefault(unquote(key).lower(), unquote(key))
                pairs[key] = unquote(text)
        for key, text in pairs.items():
            texts[key].add(text)
        files.append(pairs)
    typed = {key: _typed(values) for key, values in texts.items()}
    return [{key: typed[key][text] for key, text in pairs.items()} for pairs in files]


def _typed(texts: set[str]) -> dict[str, pa.Scalar]:
    """Numbers and dates are typed only if that changes no spelling."""
    present = [text for text in texts if text != _HIVE_NULL and text.upper() != "NULL"]
    values: dict[str, object]
    if present and all(map(_is_integer, present)):
        kind, values = pa.int64(), {text: int(text) for text in present}
    elif present and all(map(_is_date, present)):
        kind, values = pa.date32(), {text: datetime.date.fromisoformat(text) for text in present}
    else:
        kind, values = pa.string(), {text: text for text in texts - {_HIVE_NULL}}
    return {text: pa.scalar(values.get(text), kind) for text in texts}


def _is_integer(text: str) -> bool:
    return _INTEGER.fullmatch(text) is not None and -(2**63) <= int(text) < 2**63


def _is_date(text: str) -> bool:
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
