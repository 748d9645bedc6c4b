"""Files, their partitions and their united schema."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import pyarrow as pa

from inlay._errors import TableError
from inlay._file import InlayFile
from inlay._options import ReadOptions, ReadStats
from inlay._tables.partitions import partition_values
from inlay._tables.sources import Source
from inlay._tables.union import Conflict, conform, positions, unite


@dataclass
class Member:
    source: Source
    schema: pa.Schema
    rows: int
    partition: dict[str, pa.Scalar]
    stored: list[int | None] = field(default_factory=list)
    """For each column of the table, the file's column that holds it."""

    def fields(self) -> list[pa.Field]:
        """The stored fields, but for those that the path overrides."""
        keys = {key.lower() for key in self.partition}
        return [each for each in self.schema if each.name.lower() not in keys]


class Table:
    """A lone file stays open. Each of several is opened again while it is read."""

    def __init__(self, sources: list[Source], options: ReadOptions) -> None:
        self.stats = ReadStats()
        self.members: list[Member] = []
        self._options = options
        self._resources = ExitStack()
        self._lone: InlayFile | None = None
        self._closed = False
        partitions = partition_values([source.folders for source in sources])
        for source, partition in zip(sources, partitions, strict=True):
            with ExitStack() as opened:
                file = opened.enter_context(self._open(source))
                self.members.append(Member(source, file.schema, sum(file.group_rows), partition))
                if len(sources) == 1:
                    self._lone, self._resources = file, opened.pop_all()
        self.schema = self._unite()

    @contextmanager
    def open(self, member: Member) -> Iterator[InlayFile]:
        if self._closed:
            raise ValueError("the reader is closed")
        if self._lone is not None:
            yield self._lone
            return
        with self._open(member.source) as file:
            if file.schema != member.schema or sum(file.group_rows) != member.rows:
                raise TableError(f"{file.name} has changed since the table was opened")
            yield file

    def close(self) -> None:
        self._closed = True
        self._resources.close()

    def constant(self, member: Member, column: int) -> pa.Scalar:
        """The value of a column that the file does not store."""
        target = self.schema.field(column)
        for key, value in member.partition.items():
            if key.lower() == target.name.lower():
                return value.cast(target.type)
        return pa.nulls(1, target.type)[0]

    def column(
        self, member: Member, column: int, found: Mapping[int, pa.ChunkedArray], rows: int
    ) -> pa.ChunkedArray:
        """A column of the table, given the same rows of the file's columns."""
        stored, target = member.stored[column], self.schema.field(column)
        if stored is None:
            return pa.chunked_array([pa.repeat(self.constant(member, column), rows)])
        if found[stored].type == target.type:
            return found[stored]
        try:
            return pa.chunked_array([conform(each, target.type) for each in found[stored].chunks])
        except pa.ArrowInvalid as error:
            raise TableError(f"{member.source.name}, column {target.name}: {error}") from error

    @contextmanager
    def _open(self, source: Source) -> Iterator[InlayFile]:
        with ExitStack() as resources:
            handle = source.open()
            if source.borrowed is None:
                resources.enter_context(handle)
            neighbour = functools.partial(source.neighbour, resources)
            file = InlayFile(source.name, handle, self._options, self.stats, neighbour)
            resources.callback(file.decoders.close)
            yield file

    def _unite(self) -> pa.Schema:
        first = self.members[0]
        if not any(member.partition or member.schema != first.schema for member in self.members):
            for member in self.members:
                member.stored = list(range(len(first.schema)))
            return first.schema
        fields = first.fields()
        for number, member in enumerate(self.members):
            if len(set(member.schema.names)) < len(member.schema):
                raise TableError(f"{member.source.name} has two columns of one name")
            try:
                fields = unite(fields, member.fields())
            except Conflict as conflict:
                raise self._explain(conflict, self.members[:number], member) from None
        keys = {
            key: pa.field(key, value.type)
            for member in self.members
            for key, value in member.partition.items()
        }
        try:
            # A key that some files store and others have in their path is one column.
            united = unite(fields, list(keys.values()))
        except Conflict as conflict:
            raise TableError(
                f"column {conflict.path[0]} is stored as {conflict.types[0]},"
                f" but is {conflict.types[1]} in the names of folders"
            ) from None
        shared = {key.lower() for key in keys}
        kept = [field for field in fields if field.name.lower() not in shared]
        fields = kept + [field for field in united if field.name.lower() in shared]
        schema = pa.schema(fields, first.schema.metadata)
        for member in self.members:
            overridden = {key.lower() for key in member.partition}
            places = positions(schema.names, member.schema.names)
            member.stored = [
                None if name.lower() in overridden else place
                for name, place in zip(schema.names, places, strict=True)
            ]
        return schema

    @staticmethod
    def _explain(conflict: Conflict, earlier: list[Member], member: Member) -> TableError:
        other = "the files before it"
        for candidate in earlier:
            try:
                unite(candidate.fields(), member.fields())
            except Conflict as direct:
                other, conflict = candidate.source.name, direct
                break
        return TableError(
            f"column {'.'.join(conflict.path)} is {conflict.types[0]} in {other},"
            f" but {conflict.types[1]} in {member.source.name}"
        )
