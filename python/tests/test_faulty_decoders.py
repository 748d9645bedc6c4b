"""The modules of dev.inlay.pages.faulty, the Java reader's tests of its sandbox."""

import gc
import hashlib
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import wasmtime
from craft import BOOLEAN, BYTE_ARRAY, COUNTS, Column, module, store, text
from support import FIXTURES, read_in_sandbox

import inlay
from inlay._sandbox import compiler

INTEGERS = Column()
STRINGS = Column(BYTE_ARRAY, rows=3, value_bytes=12)
LISTS = Column(rows=3, slots=10, nulls=2)
REPETITION, DEFINITION = "0 1 1 1 0 1 1 1 1 0", "2 2 2 2 2 2 2 2 1 0"
SPIN = "(loop (br 0))"
END = "(i32.shl (memory.size) (i32.const 16))"
TABLE = "(type $none (func)) (table 2 funcref) (elem (i32.const 0) $f)"
GROW = "(loop (if (i32.lt_s (memory.grow (i32.const 1)) (i32.const 0)) (then unreachable)) (br 0))"


def counts(slots, values):
    return f"({{slot_count=}} (i32.const {slots})) ({{value_count=}} (i32.const {values}))"


def indirect(index):
    return f"(call_indirect (type $none) (i32.const {index}))"


def asking(buffer, size):
    return f"({{{buffer}.needed=}} {size}) (return (i32.const 1))"


def lists(repetition, definition, values=8):
    levels = store("repetition", 1, repetition) + store("definition", 1, definition)
    return module(levels + counts(10, values))


def strings(offsets):
    return module(store("offsets", 4, offsets) + COUNTS)


def raw(section):
    return b"\0asm\1\0\0\0" + bytes.fromhex(section)


def edited(old, new):
    return bytes(wasmtime.wat2wasm(text().replace(old, new)))


DOUBLING = """(func $f (param $n i32) (br_if 0 (i32.eqz (local.get $n)))
    (call $f (i32.sub (local.get $n) (i32.const 1))) (call $f (i32.sub (local.get $n) (i32.const 1))))"""
ENDLESS = [
    module(SPIN),
    module(opening=SPIN),
    module(more=f"(func $f {SPIN}) (start $f)"),
    module("(loop (br_table 0 0 (local.get $at)))"),
    module(f"(loop {indirect(0)} (br 0))", more="(func $f)" + TABLE),
    module("(call $f (i32.const 100))", more=DOUBLING),
    *(
        module(
            f"(loop (memory.{op} (i32.const 1) (i32.const 0) (i32.const 0xffffff)) (br 0))",
            memory="256",
        )
        for op in ("fill", "copy")
    ),
    module("(loop (drop (memory.grow (i32.const 9))) (br 0))", memory="1 40"),
]
FAULTS = {
    "work budget": ENDLESS,
    "stack": [
        module("(call $f)", more="(func $f (call $g)) (func $g (call $f))"),
        module("(call $f)", more=f"(func $f {indirect(0)})" + TABLE),
        module(more="(func $f (call $f)) (start $f)"),
        module("(call $f)", more=f"(func $f (local {'i64 ' * 500}) (call $f))"),
    ],
    "unreachable": [
        module("unreachable"),
        module(GROW),
        module(more=f"(func $f {GROW}) (start $f)"),
    ],
    "out of bounds": [
        module(f"(drop (i32.load8_u {END}))"),
        module(f"(i32.store16 (i32.sub {END} (i32.const 1)) (i32.const 1))"),
        module("(drop (i32.load offset=0xfffffff8 (i32.const 16)))"),
        module("(i64.store offset=0x80000000 (i32.const 0x80000000) (i64.const 1))"),
        module("(memory.fill (i32.const -8) (i32.const 0) (i32.const 16))"),
        module(f"(memory.copy {END} (i32.const 0) (i32.const 1))"),
        module(more='(data (i32.const 65535) "ab")'),
        module(more="(func $f) (table 1 funcref) (elem (i32.const 1) $f)"),
        module(indirect(2), more="(func $f)" + TABLE),
    ],
    "divide by zero": [module("(drop (i32.div_u (i32.const 1) (local.get $at)))")],
    "uninitialized element": [module(indirect(1), more="(func $f)" + TABLE)],
    "type mismatch": [module(indirect(0), more="(func $f (param i64))" + TABLE)],
    "bytes of chunk_state": [module(opening=asking("chunk_state", "(i32.const 0x7fffffff)"))],
    "bytes of page_state": [module(asking("page_state", "(i32.const -1)"))],
    "bytes of values": [module(asking("values", "(i32.const 0x10000000)"))],
    "keeps asking": [
        module(asking("page_state", "(i32.add {page_state.size} (i32.const 1))")),
        module("(return (i32.const 1))"),
        module(opening="(return (i32.const 1))"),
    ],
    "malformed": [module("(return (i32.const 3))")],
    "status": [module(f"{COUNTS} (return (i32.const {status}))") for status in (-1, 2, 4)],
    "counts": [
        module(counts(*pair)) for pair in [(0, 0), (9, 9), (8, 7), (8, -1), (0x40000008, 8)]
    ],
    "imports": [module(more='(import "env" "f" (func))')],
    "SIMD": [
        module(more="(func (drop (v128.const i64x2 0 0)))"),
        module(more="(func (local v128))"),
    ],
    "refused": [
        module(more="(table 1 externref)"),
        module(more="(func (drop (ref.null extern)))"),
        module(more="(func (result i32 i32) (i32.const 0) (i32.const 0))"),
        module(
            more="(table 1 funcref) (func (table.copy (i32.const 0) (i32.const 0) (i32.const 1)))"
        ),
        module(more="(func $f (return_call $f))"),
        module(more="(memory 1)"),
        module(more="(table 4097 funcref)"),
        module(memory="1 1 shared"),
        module(memory="1025"),
        edited("(i32.const 1)", "(i32.const 0)"),
        text().encode(),
        *map(raw, ["0105015f017f00", "0d03010000", "0105ffffffff0f", "00ffffffff07"]),
        *(module()[:length] for length in range(0, len(module()), 7)),
    ],
    "inlay_decode": [edited('(export "inlay_decode")', "")],
    "inlay_open": [edited("(param $call i32)", "(param $call i32) (param i64)")],
    "no memory": [edited('(export "memory")', "")],
    "module-bytes": [module(more=f'(data (i32.const 0) "{"x" * 1_048_000}") {"(func)" * 200}')],
    "functions": [module(more="(func)" * 2049)],
    "globals": [module(more="(global i32 (i32.const 0))" * 2049)],
    "parameters": [module(more=f"(func (param {'i32 ' * 65}))")],
    "locals": [module(more=f"(func (local {'i32 ' * 513}))")],
    "block-depth": [module("(block " * 257 + ")" * 257)],
    "function-bytes": [module("nop " * 16_385)],
    "code-bytes": [module(more=f"(func {'f64.const 0 drop ' * 1000})" * 20)],
    "complexity": [module(more=f"(func (local {'i32 ' * 500}) {'(block)' * 100})" * 41)],
}
CASES = [(INTEGERS, decoder, cause) for cause, some in FAULTS.items() for decoder in some]
CASES += [
    (STRINGS, strings(offsets), "offsets")
    for offsets in [
        "1 4 8 12",
        "0 8 4 12",
        "0 4 8 13",
        "0 4 8 11",
        "0 -4 8 12",
        "0 0x80000000 8 12",
    ]
]
CASES += [
    (LISTS, lists(f"{start} 1 0 1 1 1 1 0", DEFINITION), "repetition level")
    for start in ["1 0 1", "0 0 1", "0 2 1", "0 255 1"]
]
CASES += [
    (LISTS, lists(REPETITION, f"2 2 2 2 2 2 2 {end}"), "definition level")
    for end in ["2 2 0", "1 1 0", "2 3 0", "2 1 255"]
]
CASES += [(Column(BOOLEAN, rows=3), module(store("values", 1, "0 2 1") + COUNTS), "boolean")]


@pytest.mark.parametrize(("column", "decoder", "cause"), CASES, ids=[case[2] for case in CASES])
def test_fault_is_an_error_that_names_place_and_cause(column, decoder, cause):
    with pytest.raises(inlay.DecoderError, match=f"row group 0, column x: decoder .*{cause}"):
        inlay.read_table(column.compact(decoder))


def test_errors_that_are_left_to_the_garbage_collector_cause_no_crash():
    for _ in range(20):
        with pytest.raises(inlay.DecoderError, match="counts") as caught:
            inlay.read_table(Column(payloads=(b"",) * 3).compact(module(counts(1, 1))))
        caught.value.cycle = caught.value
    del caught
    assert gc.collect() > 0


def test_honest_answers_that_the_lies_vary_are_accepted():
    honest = lists("0 1 1 1 1 1 1 1 0 0", DEFINITION)
    assert read_in_sandbox(LISTS.compact(honest))["x"].to_pylist() == [[0] * 8, [], None]
    found = read_in_sandbox(STRINGS.compact(strings("0 4 4 12")))
    assert [*map(len, found["x"].to_pylist())] == [4, 0, 8]


def test_levels_must_not_continue_an_empty_list():
    with pytest.raises(inlay.CorruptFileError, match="null or empty"):
        inlay.read_table(LISTS.compact(lists(REPETITION, DEFINITION)))


def test_request_for_more_state_is_granted_in_the_middle_of_a_run():
    lacks = "(i32.lt_u {page_state.size} (i32.load {page}))"
    body = f"(if {lacks} (then {asking('page_state', '(i32.load {page})')}))"
    sizes = [1, 500_000, 2, 1_000_000]
    column = Column(rows=1, payloads=tuple(size.to_bytes(4, "little") for size in sizes))
    decoder = module(body + "(i32.store {values} (i32.load {page}))" + COUNTS)
    assert read_in_sandbox(column.compact(decoder))["x"].to_pylist() == sizes


def test_host_does_not_follow_a_pointer_that_the_decoder_rewrote():
    decoder = module("(i32.store {values} (i32.const 7)) ({values=} (i32.const -4))" + COUNTS)
    assert read_in_sandbox(INTEGERS.compact(decoder))["x"][0].as_py() == 7


def test_nothing_of_one_file_is_left_for_the_next():
    hoard = "(i32.store {values} (i32.load (i32.const 8))) (i32.store (i32.const 8) (i32.const 7))"
    shareable = '(func (export "inlay_shareable") (result i32) (i32.const 1))'
    decoder = module(hoard + COUNTS, more=shareable)
    for _ in range(2):
        assert read_in_sandbox(Column(rows=1).compact(decoder, decoder))["x"].to_pylist() == [0, 7]


def test_built_in_decoders_spare_instances_are_wiped(orders):
    read_in_sandbox(orders["compact"])
    spares = [spare for decoder in compiler._cache.values() for spare in decoder.spares]
    assert spares and not any(spare.array[1 << 16 :].any() for spare in spares)


def test_newer_abi_is_a_newer_format():
    with pytest.raises(inlay.NewerFormatError, match="version 2"):
        inlay.read_table(INTEGERS.compact(edited("(i32.const 1)", "(i32.const 2)")))


def test_module_under_another_hash_does_not_run():
    with pytest.raises(inlay.DecoderError, match="another hash"):
        inlay.read_table(INTEGERS.compact(module(), digest=bytes(32)))


def test_policy_binds_a_module_that_is_compiled_already():
    file, digest = INTEGERS.compact(module()), hashlib.sha256(module()).hexdigest()
    assert len(read_in_sandbox(file, decoders=[digest.upper()])) == 8
    for policy in "none", ["0" * 64], []:
        with pytest.raises(inlay.DecoderError, match=f"policy.*{digest}"):
            read_in_sandbox(file, decoders=policy)


def test_limits_hold_across_a_file():
    many = [module(more=f"(global i32 (i32.const {number}))") for number in range(17)]
    with pytest.raises(inlay.DecoderError, match=r"row group 16.*\(decoders\)"):
        inlay.read_table(INTEGERS.compact(*many))
    with pytest.raises(inlay.DecoderError, match="memory_limit"):
        read_in_sandbox(INTEGERS.compact(module(memory="400")), memory_limit=10 << 20)
    long_values = Column(BYTE_ARRAY, rows=1, value_bytes=30 << 20, payloads=(b"",) * 200)
    with pytest.raises(inlay.DecoderError, match="work budget"):
        inlay.read_table(long_values.compact(strings(f"0 {30 << 20}")))
    step = "(local.tee $at (i32.add (local.get $at) (i32.const 1)))"
    dawdler = module(f"(loop (br_if 0 (i32.lt_u {step} (i32.const 700000))))" + COUNTS)
    with inlay.open(INTEGERS.compact(dawdler)) as reader:
        assert [len(reader.read()) for _ in range(9)] == [8] * 9
    with pytest.raises(inlay.DecoderError, match="work budget"):
        inlay.read_table(INTEGERS.compact(*[dawdler] * 9))


@pytest.mark.parametrize("decoder", ENDLESS[:3], ids=["decode", "open", "start"])
@pytest.mark.parametrize("use_threads", [True, False])
def test_ctrl_c_stops_endless_work_and_is_no_reason_to_fall_back(decoder, use_threads):
    options = inlay.ReadOptions(work_factor=3000)  # Tens of seconds, and then it would fall back.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        inlay.read_table(INTEGERS.dual(decoder), use_threads=use_threads, options=options)
    assert len(read_in_sandbox(FIXTURES / "types.compact.parquet")) == 300


def test_another_reads_interrupt_does_no_harm():
    step = "(local.tee $at (i32.add (local.get $at) (i32.const 1)))"
    slow = module(f"(loop (br_if 0 (i32.lt_u {step} (i32.const 300000000))))" + COUNTS)
    with ThreadPoolExecutor() as pool:
        read = pool.submit(read_in_sandbox, INTEGERS.compact(slow), work_factor=1000)
        time.sleep(0.05)
        compiler.interrupt_strangers()
        assert len(read.result()) == 8
