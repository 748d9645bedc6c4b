"""Copies a decoder's output out of its memory, and checks every level, offset and boolean."""

from collections.abc import Sequence

import numpy as np

from inlay._errors import DecoderError
from inlay._format.bodies import BOOLEAN, BYTE_ARRAY, ColumnType, Page
from inlay._vector import Bytes, Offsets, Vector, allocate

Outputs = tuple[int, int, int, int]
"""The addresses of a page's repetition levels, definition levels, offsets and values."""


def collect(
    memory: Bytes, column: ColumnType, pages: Sequence[Page], outputs: Sequence[Outputs]
) -> Vector:
    repetition_at, definition_at, offsets_at, values_at = zip(*outputs, strict=True)
    _, rows, slots, counts, sizes, _ = zip(*pages, strict=True)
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
