"""The calls that open a chunk, and decode or filter its pages."""

import struct
from collections.abc import Sequence

import numpy as np

from inlay._errors import DecoderError
from inlay._format.bodies import Head, Page, expand, expand_all
from inlay._original import Original
from inlay._sandbox.answers import (
    Counts,
    Outputs,
    check_counts,
    collect,
    passing_rows,
    picked_pages,
)
from inlay._sandbox.instance import CALL_BYTES, Instance
from inlay._sandbox.predicate import Predicate
from inlay._vector import RowNumbers, Vector

_OK, _NEED_SPACE, _UNSUPPORTED, _MALFORMED = range(4)
_RETRIES = 8
_MAX_STATE = 256 << 20
_FIRST_STATE = 1 << 17

# Fields that are always 0 on entry are padding here.
_CHUNK_FIELDS = struct.Struct("<4I II4x II4x")
_CALL = struct.Struct("<40s II4x II4x 4I I4xIII II4x II4x II4x II4x 12x")
_NEEDED = struct.Struct("<36xI 20xI 44xI 8xI 8xI 8xI")
_COUNTS = struct.Struct("<148xII4x")
_BUFFERS = ("chunk_state", "page_state", "repetition", "definition", "offsets", "values")


class ChunkDecoder:
    """An instance with one chunk open."""

    def __init__(self, instance: Instance, head: Head, original: Original | None = None) -> None:
        self._original = original
        self.instance = instance
        self._type = head.type
        self._page_state = _FIRST_STATE
        self._predicate = 0
        data = expand(head.payload)
        instance.work.charge(len(data) // 128)
        address = instance.region("head", len(data))
        instance.view[address : address + len(data)] = data
        state, most = _FIRST_STATE, min((16 << 20) + 16 * len(data), _MAX_STATE)
        for _ in range(_RETRIES + 1):
            self._fields = _CHUNK_FIELDS.pack(
                *head.type, address, len(data), instance.region("chunk_state", state), state
            )
            call = instance.region("calls", CALL_BYTES)
            instance.view[call : call + CALL_BYTES] = self._fields.ljust(CALL_BYTES, b"\0")
            status = instance.open(call, len(data))
            if status == _OK:
                self._size = len(data) + state
                return
            state = max(state, self._needed(call, status, chunk_state=most)["chunk_state"])
        raise DecoderError("it keeps asking for more space")

    def decode(self, pages: Sequence[Page]) -> Vector:
        """Decodes adjacent pages whole."""
        counts, outputs = self._run("decode", pages, None, 0)
        if len(counts) < len(pages):
            raise DecoderError(f"it returned status {_UNSUPPORTED}")
        check_counts(pages, counts)
        vector = collect(self.instance.array, self._type, pages, outputs)
        self.instance.work.repay(*_totals(pages))
        return vector

    def select(self, pages: Sequence[Page], rows: Sequence[RowNumbers]) -> Vector | None:
        """These rows of each page. None if the decoder does not support that here."""
        counts, outputs = self._run("select", pages, rows, 0)
        if len(counts) < len(pages):
            return None
        memory = self.instance.array
        picked = picked_pages(memory, self._type, pages, rows, counts, outputs)
        vector = collect(memory, self._type, picked, outputs)
        vector.chosen = np.concatenate(rows)
        self.instance.work.repay(*_totals(pages))
        return vector

    def filter(
        self, pages: Sequence[Page], rows: Sequence[RowNumbers] | None, test: Predicate
    ) -> RowNumbers | None:
        """Those of all rows, or of these, that pass. None if the decoder does not support that here."""
        instance = self.instance
        if not self._predicate:
            size = len(test.laid_out(0))
            self._predicate = at = instance.region("predicate", size)
            instance.view[at : at + size] = test.laid_out(at)
            self._size += size
        counts, outputs = self._run("filter", pages, rows, self._predicate)
        if len(counts) < len(pages):
            return None
        instance.work.repay(*_totals(pages))
        return passing_rows(instance.array, pages, counts, outputs)

    def _run(
        self, export: str, pages: Sequence[Page], rows: Sequence[RowNumbers] | None, predicate: int
    ) -> tuple[list[Counts], list[Outputs]]:
        """Makes a call for each page, up to one that is not supported."""
        instance = self.instance
        all_slots, all_bytes = _totals(pages)
        worth = instance.work.worth(all_slots, all_bytes)
        if self._original is None:
            inputs = expand_all([page.payload for page in pages])
        else:
            instance.work.charge(sum(page.ranges.work for page in pages if page.ranges), worth)
            inputs = [*map(self._original.join, pages)]
        input_bytes = sum(map(len, inputs))
        instance.work.charge(input_bytes // 128 + 16 * len(pages), worth)
        size = self._size + input_bytes + all_slots + all_bytes

        room = input_bytes + (10 if predicate else 6) * all_slots + all_bytes
        room += 0 if rows is None else 4 * sum(map(len, rows))
        calls, outputs = self._lay_out(pages, rows, predicate, inputs, room)
        counts: list[Counts] = []
        retries = 0
        while True:
            first = self._write_calls(calls[len(counts) :])
            passed, status = instance.run(export, first, len(pages) - len(counts), size, worth)
            # A copy, because older Pythons crash on collecting an iterator over a memoryview.
            counts += _COUNTS.iter_unpack(bytes(instance.view[first : first + passed * CALL_BYTES]))
            if status in (_OK, _UNSUPPORTED):
                return counts, outputs
            done = len(counts)
            retries = 1 if passed else retries + 1
            self._make_room(first + passed * CALL_BYTES, status, pages[done], len(inputs[done]))
            if retries > _RETRIES:
                raise DecoderError("it keeps asking for more space")

    def _lay_out(
        self,
        pages: Sequence[Page],
        listed: Sequence[RowNumbers] | None,
        predicate: int,
        inputs: Sequence[memoryview],
        size: int,
    ) -> tuple[list[tuple[int, ...]], list[Outputs]]:
        """Copies the pages in, and gives each buffers that hold all of it, with their slack."""
        at = self.instance.region("pages", size + len(pages) * 6 * 72)
        view = self.instance.view
        calls: list[tuple[int, ...]] = []
        outputs = []
        for (first_row, rows, slots, values, value_bytes, *_), data in zip(
            pages, inputs, strict=True
        ):
            asked, list_at = rows, 0
            if listed is not None:
                chosen = listed[len(calls)]
                asked, list_at, at = len(chosen), at, at + 4 * len(chosen) + 71 & -8
                self.instance.array[list_at : list_at + 4 * asked].view("<u4")[:] = (
                    chosen - first_row
                )
            length = len(data)
            view[at : at + length] = data
            offset_bytes = 4 * slots + 4
            output_bytes = 4 * rows if predicate else value_bytes
            repetition = at + length + 71 & -8
            definition = repetition + slots + 71 & -8
            offsets = definition + slots + 71 & -8
            output = offsets + offset_bytes + 71 & -8
            calls.append((
                at, length, rows, slots, values, value_bytes, 1, asked, list_at, predicate,
                repetition, slots, definition, slots,
                offsets, offset_bytes, output, output_bytes,
            ))  # fmt: skip
            outputs.append((repetition, definition, offsets, output))
            at = output + output_bytes + 71 & -8
        return calls, outputs

    def _write_calls(self, calls: Sequence[tuple[int, ...]]) -> int:
        size, fields = self._page_state, self._fields
        state = self.instance.region("page_state", size)
        data = b"".join([_CALL.pack(fields, *call[:2], state, size, *call[2:]) for call in calls])
        first = self.instance.region("calls", len(data))
        self.instance.view[first : first + len(data)] = data
        return first

    def _make_room(self, call: int, status: int, page: Page, input_bytes: int) -> None:
        needed = self._needed(
            call,
            status,
            page_state=min(
                (1 << 20) + 16 * (input_bytes + page.slots + page.value_bytes), _MAX_STATE
            ),
            repetition=page.slots,
            definition=page.slots,
            offsets=4 * page.slots + 4,
            values=page.value_bytes,
        )
        self._page_state = max(self._page_state, needed["page_state"])

    def _needed(self, call: int, status: int, **most: int) -> dict[str, int]:
        """What a call that did not return OK asks for."""
        if status == _MALFORMED:
            raise DecoderError("it finds its input malformed")
        if status != _NEED_SPACE:
            raise DecoderError(f"it returned status {status}")
        needed = dict(zip(_BUFFERS, _NEEDED.unpack_from(self.instance.view, call), strict=True))
        for name, size in needed.items():
            if size > most.get(name, 0):
                raise DecoderError(
                    f"it asks for {size} bytes of {name}; the limit is {most.get(name, 0)}"
                )
        return needed


def _totals(pages: Sequence[Page]) -> tuple[int, int]:
    """Their slots, and their values' bytes."""
    _, _, slots, _, value_bytes, *_ = zip(*pages, strict=True)
    return sum(slots), sum(value_bytes)
