"""Streams of consecutive rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from inlay._vector import RowNumbers, Vector

Piece = Any
"""A `Vector`, an Arrow array or a record batch."""


def cut(pieces: list[Piece | None], rows: int) -> list[Piece]:
    """Takes the first rows of each piece, and leaves the rest, or None, in its place."""
    taken = []
    for index, piece in enumerate(pieces):
        assert piece is not None
        if len(piece) == rows:
            first, pieces[index] = piece, None
        elif isinstance(piece, Vector):
            first, pieces[index] = piece.split(rows)
        else:
            first, pieces[index] = piece.slice(0, rows), piece.slice(rows)
        taken.append(first)
    return taken


def aligned(streams: Sequence[Iterator[Piece]]) -> Iterator[list[Piece]]:
    """Pieces of equal length from streams that each have the same rows in all."""
    if len(streams) == 1:
        yield from ([piece] for piece in streams[0])
        return
    pieces: list[Piece] = [None] * len(streams)
    while True:
        for index, stream in enumerate(streams):
            if pieces[index] is None:
                pieces[index] = next(stream, None)
        if any(piece is None for piece in pieces):
            return
        yield cut(pieces, min(map(len, pieces)))


def as_arrow(rows: RowNumbers) -> pa.Array:
    return pa.Array.from_buffers(pa.int64(), len(rows), [None, pa.py_buffer(rows)])


def pick(piece: Piece, first_row: int, wanted: RowNumbers | None) -> Piece:
    """The wanted rows of an array or batch. They ascend strictly."""
    if wanted is None:
        return piece
    start, stop = np.searchsorted(wanted, (first_row, first_row + len(piece)))
    if stop - start == len(piece):
        return piece
    return piece.take(as_arrow(wanted[start:stop] - first_row))
