"""Copies a decoder's output out of its memory, and checks every count, level, offset and row."""

from collections.abc import Sequence

import numpy as np

from inlay._errors import DecoderError
from inlay._format.bodies import BOOLEAN, BYTE_ARRAY, ColumnType, Page
from inlay._vector import Bytes, Offsets, RowNumbers, Vector, allocate

Outputs = tuple[int, int, int, int]
"""The addresses of a page's repetition levels, definition levels, offsets and values."""


Counts = tuple[int, int]
"""The slots and values that a call reports."""


def check_counts(pages: Sequence[Page], counts: Sequence[Counts]) -> None:
    for page, (slots, values) in zip(pages, counts, strict=True):
        if (slots, values) != (page.slots, page.values):
            raise _miscounted(slots, values, page)


def picked_pages(
    memory: Bytes,
    column: ColumnType,
    pages: Sequence[Page],
    rows: Sequence[RowNumbers],
    counts: Sequence[Counts],
    outputs: Sequence[Outputs],
) -> list[Page]:
    """The rows that were selected from each page, as if they were all of it."""
    picked = []
    for page, chosen, (slots, values), at in zip(pages, rows, counts, outputs, strict=True):
        if not (
            0 <= slots - len(chosen) <= page.slots - page.rows
            and 0 <= slots - values <= page.slots - page.values
            and values <= page.values
        ):
            raise _miscounted(slots, values, page)
        size = values * column.width
        if column.physical == BYTE_ARRAY:
            size = int(memory.view(np.uint32)[(at[2] >> 2) + values])
        if size > page.value_bytes:
            raise _wrong("offsets pass the bytes", page)
        picked.append(Page(page.first_row, len(chosen), slots, values, size, page.payload))
    return picked


def passing_rows(
    memory: Bytes, pages: Sequence[Page], counts: Sequence[Counts], outputs: Sequence[Outputs]
) -> RowNumbers:
    words = memory.view(np.uint32)
    parts = []
    for page, (_, count), (_, _, _, at) in zip(pages, counts, outputs, strict=True):
        part = words[at >> 2 : (at >> 2) + count]
        if count > page.rows or (count and part[-1] >= page.rows):
            raise _wrong("passing rows are not those", page)
        parts.append(np.add(part, page.first_row, dtype=np.int64))
    rows = np.concatenate(parts)
    if (rows[1:] <= rows[:-1]).any():
        raise DecoderError("it returned rows that do not ascend")
    return rows


def collect(
    memory: Bytes, column: ColumnType, pages: Sequence[Page], outputs: Sequence[Outputs]
) -> Vector:
    repetition_at, definition_at, offsets_at, values_at = zip(*outputs, strict=True)
    _, rows, slots, counts, sizes, *_ = zip(*pages, strict=True)
    values = allocate(sum(sizes), np.uint8)
    np.concatenate(
        [memory[at : at + size] for at, size in zip(values_at, sizes, strict=True)], out=values
    )
    if column.physical == BOOLEAN and values.max(initial=0) > 1:
        raise DecoderError("it returned a boolean that is neither 0 nor 1")
    return Vector(
        column,
        pages[0].first_row,
        sum(rows),
        _repetition(memory, column, pages, repetition_at) if column.max_repetition else None,
        _definition(memory, column, pages, definition_at) if counts != slots else None,
        _offsets(memory, pages, offsets_at, sum(counts)) if column.physical == BYTE_ARRAY else None,
        values,
    )


def _repetition(
    memory: Bytes, column: ColumnType, pages: Sequence[Page], addresses: Sequence[int]
) -> Bytes:
    parts = [memory[at : at + page.slots] for page, at in zip(pages, addresses, strict=True)]
    for page, part in zip(pages, parts, strict=True):
        if part[0] or page.slots - np.count_nonzero(part) != page.rows:
            raise _wrong("repetition levels do not make the rows", page)
    return _within(np.concatenate(parts), column.max_repetition, "repetition")


def _definition(
    memory: Bytes, column: ColumnType, pages: Sequence[Page], addresses: Sequence[int]
) -> Bytes:
    most = column.max_definition
    parts = []
    for page, at in zip(pages, addresses, strict=True):
        part = memory[at : at + page.slots]
        if page.values == page.slots:
            part = np.full(page.slots, most, np.uint8)
        elif np.count_nonzero(part if most == 1 else part == most) != page.values:
            raise _wrong("definition levels do not make the values", page)
        parts.append(part)
    return _within(np.concatenate(parts), most, "definition")


def _within(levels: Bytes, most: int, kind: str) -> Bytes:
    if levels.max() > most:
        raise DecoderError(f"it returned a {kind} level above {most}")
    return levels


def _offsets(memory: Bytes, pages: Sequence[Page], addresses: Sequence[int], count: int) -> Offsets:
    words = memory.view(np.int32)
    offsets = allocate(count + 1, np.int32)
    done = base = 0
    for page, at in zip(pages, addresses, strict=True):
        part = words[at >> 2 : (at >> 2) + page.values + 1]
        if part[0] or part[-1] != page.value_bytes:
            raise _wrong(f"offsets do not span the {page.value_bytes} bytes", page)
        np.add(part, base, out=offsets[done : done + page.values + 1])
        done += page.values
        base += page.value_bytes
    # A sum that wrapped is negative, so it shows as a fall too.
    if (offsets[1:] < offsets[:-1]).any():
        raise DecoderError("it returned offsets that fall")
    return offsets


def _wrong(fault: str, page: Page) -> DecoderError:
    return DecoderError(f"its {fault} of the page at row {page.first_row}")


def _miscounted(slots: int, values: int, page: Page) -> DecoderError:
    return DecoderError(
        f"it counts {slots} slots and {values} values in the page at row"
        f" {page.first_row}, which has {page.slots} and {page.values}"
    )
