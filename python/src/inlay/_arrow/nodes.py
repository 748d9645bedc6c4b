"""pyarrow's schema of a file, with the Parquet levels and leaves of each field."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True, slots=True)
class Node:
    field: pa.Field
    storage: pa.DataType
    """The field's type, or what an extension type is stored as."""
    children: tuple["Node", ...]
    leaves: range
    """The numbers of the Parquet columns below it."""
    repetition: int
    """A slot starts an element of this array if its repetition level is at most this..."""
    reached: int
    """...and its definition level at least this."""
    defined: int
    """The definition level from which that element is not null."""

    def leaf_nodes(self) -> Iterator["Node"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaf_nodes()


def top_nodes(schema: pa.Schema) -> list[Node]:
    return _siblings(list(schema), 0, 0, 0, 0)


def _siblings(
    fields: list[pa.Field], leaf: int, repetition: int, reached: int, above: int
) -> list[Node]:
    nodes = []
    for field in fields:
        storage = field.type
        while isinstance(storage, pa.BaseExtensionType):
            storage = storage.storage_type
        defined = above + field.nullable
        inner = [storage.field(index) for index in range(storage.num_fields)]
        if not inner:
            children = []
        elif pa.types.is_struct(storage):
            children = _siblings(inner, leaf, repetition, reached, defined)
        else:
            children = _siblings(inner, leaf, repetition + 1, defined + 1, defined + 1)
        leaves = range(leaf, children[-1].leaves.stop if children else leaf + 1)
        nodes.append(Node(field, storage, tuple(children), leaves, repetition, reached, defined))
        leaf = leaves.stop
    return nodes
