"""Decoded rows of one leaf column."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from inlay._format.bodies import ColumnType

Bytes = NDArray[np.uint8]
Offsets = NDArray[np.int32]
Mask = NDArray[np.bool_]
RowNumbers = NDArray[np.int64]

_Element = TypeVar("_Element", bound=np.generic)


def allocate(count: int, element: type[_Element]) -> NDArray[_Element]:
    """Uninitialized memory from Arrow's pool, which aligns it and keeps it for the next read."""
    return np.frombuffer(pa.allocate_buffer(count * np.dtype(element).itemsize), element)


@dataclass(slots=True)
class Vector:
    """Levels and values, laid out as a decoder returns them."""

    type: ColumnType
    first_row: int
    rows: int
    repetition: Bytes | None
    definition: Bytes | None
    """None if no slot is null."""
    offsets: Offsets | None
    values: Bytes
    chosen: RowNumbers | None = None
    """The rows that it holds, if the decoder picked them."""

    def __len__(self) -> int:
        return self.rows

    @property
    def slots(self) -> int:
        return self.rows if self.repetition is None else len(self.repetition)

    def split(self, rows: int) -> tuple["Vector", "Vector"]:
        """The first rows, and the others. Neither part may be empty."""
        repetition, definition, offsets = self.repetition, self.definition, self.offsets
        slot = value = rows if repetition is None else int(np.flatnonzero(repetition == 0)[rows])
        if definition is not None:
            value = int(np.count_nonzero(definition[:slot] == self.type.max_definition))
        byte = value * self.type.width if offsets is None else int(offsets[value])
        first = Vector(
            self.type,
            self.first_row,
            rows,
            None if repetition is None else repetition[:slot],
            None if definition is None else definition[:slot],
            None if offsets is None else offsets[: value + 1],
            self.values[:byte],
        )
        others = Vector(
            self.type,
            self.first_row + rows,
            self.rows - rows,
            None if repetition is None else repetition[slot:],
            None if definition is None else definition[slot:],
            None if offsets is None else offsets[value:] - np.int32(byte),
            self.values[byte:],
        )
        return first, others
