"""Seeded random tables with every type and nesting that pyarrow writes."""

import decimal
import random
import struct

import pyarrow as pa

SIZES = pa.array(["tiny", "small", "medium", "large"])
LEAVES = [
    pa.bool_(),
    *map(
        pa.type_for_alias,
        ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"],
    ),
    *map(pa.type_for_alias, ["float16", "float32", "float64", "date32", "string", "binary"]),
    pa.large_string(),
    pa.large_binary(),
    pa.binary(3),
    pa.binary(16),
    pa.time32("ms"),
    pa.time64("ns"),
    pa.timestamp("ms"),
    pa.timestamp("ns", "Asia/Kathmandu"),
    pa.duration("us"),
    *(pa.decimal128(digits, 2) for digits in (2, 9, 18, 19, 26, 38)),
    pa.decimal256(40, 1),
    pa.decimal256(76, 3),
    pa.decimal32(7, 2),
    pa.decimal64(15, 2),
]
_ODD_FLOATS = [0.0, -0.0, float("inf"), struct.unpack("<d", b"\x01\x02\0\0\0\0\xf8\xff")[0]]


def value(rng: random.Random, field: pa.Field, nulls: float):
    kind = field.type
    if field.nullable and rng.random() < nulls:
        return None
    if pa.types.is_struct(kind):
        return {child.name: value(rng, child, nulls) for child in kind}
    if pa.types.is_map(kind):
        return [(f"k{n}", value(rng, kind.item_field, nulls)) for n in range(rng.randrange(3))]
    if kind.num_fields:
        return [value(rng, kind.value_field, nulls) for _ in range(rng.choice([0, 0, 1, 2, 5]))]
    if pa.types.is_boolean(kind):
        return rng.random() < 0.3
    if pa.types.is_floating(kind):
        return rng.choice(_ODD_FLOATS) if rng.random() < 0.05 else rng.randint(-9999, 9999) / 100
    if pa.types.is_decimal(kind):
        most = 10 ** rng.randint(1, kind.precision) - 1
        return decimal.Decimal(f"{rng.randint(-most, most)}e-{kind.scale}")
    if pa.types.is_integer(kind):
        low = -(1 << kind.bit_width - 1) if pa.types.is_signed_integer(kind) else 0
        return rng.choice([low, low + (1 << kind.bit_width) - 1, rng.randrange(100)])
    if pa.types.is_temporal(kind):
        return rng.randrange(1_000_000)
    if pa.types.is_fixed_size_binary(kind):
        return rng.randbytes(kind.byte_width)
    text = rng.choice(["", "é", "z\0", "Tromsø"]) * rng.randrange(4)
    return text if kind in (pa.string(), pa.large_string()) else text.encode() + b"\xff"


def nested_field(rng: random.Random, name: str, depth: int) -> pa.Field:
    kind = rng.choice(LEAVES)
    if depth:
        children = [nested_field(rng, f"f{n}", rng.randrange(depth)) for n in range(3)]
        kind = rng.choice(
            [
                pa.struct(children[: rng.randint(1, 3)]),
                pa.list_(children[0]),
                pa.large_list(children[0]),
                pa.map_(pa.string(), children[0].with_name("value")),
            ]
        )
    return pa.field(name, kind, nullable=rng.random() < 0.7)


def every_type(seed: int, rows: int) -> pa.Table:
    rng = random.Random(seed)
    fields = [pa.field(f"flat{n}", kind, rng.random() < 0.8) for n, kind in enumerate(LEAVES)]
    fields += [nested_field(rng, f"nested{n}", 1 + n % 4) for n in range(24)]
    columns = []
    for field in fields:
        nulls = rng.choice([0, 0.02, 0.3, 0.9, 1])
        columns.append(pa.array([value(rng, field, nulls) for _ in range(rows)], field.type))
    return pa.table(columns, pa.schema(fields, {"seed": str(seed)}))


def special_types(rows: int) -> pa.Table:
    """What pyarrow restores from ARROW:schema, or converts on the way."""
    numbers = [None if row % 7 == 3 else row for row in range(rows)]
    codes = pa.array([n and 3 - n % 3 for n in numbers], pa.int8())
    size = pa.DictionaryArray.from_arrays(codes, SIZES, ordered=True)
    pairs = pa.array([[row, -row] for row in range(rows)], pa.list_(pa.float32(), 2))
    texts = [n and f'"{n}"' for n in numbers[1:]] + [None]
    lists = [None if n is None else [n] * (n % 3) for n in numbers]
    return pa.table(
        {
            "size": size,
            "within": pa.StructArray.from_arrays([size, pa.array(numbers)], ["size", "n"]),
            "sizes": pa.ListArray.from_arrays(range(rows + 1), size),
            "coded": pa.array(numbers).dictionary_encode(),
            "pair": pairs,
            "tensor": pa.ExtensionArray.from_storage(
                pa.fixed_shape_tensor(pa.float32(), [2]), pairs
            ),
            "uuid": pa.array([None if n is None else n.to_bytes(16) for n in numbers], pa.uuid()),
            "json": pa.array(texts, pa.json_()),
            "view": pa.array(texts, pa.string_view()),
            "list_view": pa.array(lists, pa.list_view(pa.int32())),
            "seconds": pa.array(numbers, pa.timestamp("s", "UTC")),
            "date64": pa.array([n and n * 86_400_000 for n in numbers], pa.date64()),
            "nothing": pa.nulls(rows),
            "nothings": pa.array([n and [None] for n in numbers[1:]] + [[]], pa.list_(pa.null())),
            "a.b": numbers,
        }
    )
