"""The limits that a stranger's module must keep before it is compiled."""

from inlay._errors import CorruptFileError, DecoderError
from inlay._format.cursor import Cursor

MAX_MODULE_BYTES = 1 << 20
MAX_OWN_MEMORY = 64 << 20
MAX_TABLE_ELEMENTS = 4096
_MAX_DECLARATIONS = 2048

_TYPES, _IMPORTS, _FUNCTIONS, _TABLES, _ELEMENTS, _CODE, _DATA = 1, 2, 3, 4, 9, 10, 11
_COUNTED = {
    _TYPES: "types",
    _FUNCTIONS: "functions",
    6: "globals",
    7: "exports",
    _ELEMENTS: "segments",
    _DATA: "segments",
}

_BLOCKS = (0x02, 0x03, 0x04)
_END, _BRANCH_TABLE, _PREFIX = 0x0B, 0x0E, 0xFC
_BRANCHES = (*_BLOCKS, 0x0C, 0x0D, _BRANCH_TABLE)
_FLOAT_BYTES = {0x43: 4, 0x44: 8}
# How many numbers follow each instruction that the ABI allows, and each after the prefix.
_OPERANDS = {
    **dict.fromkeys((0x00, 0x01, 0x05, _END, 0x0F, 0x1A, 0x1B, *range(0x43, 0xC5)), 0),
    **dict.fromkeys((*_BRANCHES, 0x10, *range(0x20, 0x25), *range(0x3F, 0x43)), 1),
    **dict.fromkeys((0x11, *range(0x28, 0x3F)), 2),
}
_PREFIXED_OPERANDS = {**dict.fromkeys(range(8), 0), 10: 2, 11: 1}


def survey(module: bytes) -> int:
    """Refuses a module that is past a limit. Returns the work that compiling it counts as."""
    _limit("module-bytes", len(module), MAX_MODULE_BYTES)
    work = 0
    try:
        sections = Cursor(module, "the module")
        sections.take(8)
        while sections.remaining:
            kind, section = sections.byte(), Cursor(sections.sized(), "a section")
            count = section.varint()
            if kind in _COUNTED:
                _limit(_COUNTED[kind], count, _MAX_DECLARATIONS)
                work += 128 * count
            if kind == _IMPORTS and count:
                raise DecoderError("refused: it has imports")
            if kind == _TABLES:
                _limit("tables", count, 1)
            elif kind == _TYPES:
                _survey_types(section, count)
            elif kind == _ELEMENTS:
                _limit("table-elements", section.remaining // 16, MAX_TABLE_ELEMENTS)
            elif kind == _CODE:
                _limit("code-bytes", section.remaining, 192 << 10)
                work += 128 * section.remaining
                complexity = sum(_survey_function(section.sized()) for _ in range(count))
                _limit("complexity", complexity, 2_000_000)
    except CorruptFileError as error:
        raise DecoderError(f"refused: it is not valid WebAssembly: {error}") from error
    return work


def _survey_types(section: Cursor, count: int) -> None:
    for _ in range(count):
        if section.byte() != 0x60:
            raise DecoderError("refused: it uses GC types")
        _limit("parameters", len(section.sized()), 64)
        section.sized()


def _survey_function(body: memoryview) -> int:
    """Returns its locals times its branches, with which a compiler's time grows."""
    _limit("function-bytes", len(body), 16 << 10)
    code = Cursor(body, "a function")
    local_count = depth = branches = 0
    for _ in range(code.varint()):
        local_count += code.varint()
        code.byte()
    _limit("locals", local_count, 512)
    while code.remaining:
        opcode = code.byte()
        count = (
            _PREFIXED_OPERANDS.get(code.varint()) if opcode == _PREFIX else _OPERANDS.get(opcode)
        )
        if count is None:
            feature = "SIMD" if opcode == 0xFD else f"instruction {opcode:#x}"
            raise DecoderError(f"refused: it uses {feature}, which the decoder ABI leaves out")
        for _ in range(count + (code.varint() if opcode == _BRANCH_TABLE else 0)):
            code.varint(64)
        code.position += min(_FLOAT_BYTES.get(opcode, 0), code.remaining)
        branches += opcode in _BRANCHES
        depth += (opcode in _BLOCKS) - (opcode == _END)
        _limit("block-depth", depth, 256)
    return local_count * branches


def _limit(name: str, found: int, most: int) -> None:
    if found > most:
        raise DecoderError(f"refused: {found} is past the limit of {most} ({name})")
