"""What the C headers declare. Run it to print the record that tests/c/abi-N.txt must hold."""

import functools
import sys
from pathlib import Path

from clang.cindex import CursorKind

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "docs"))
from make_reference import parse  # noqa: E402


@functools.cache
def declarations():
    unit = parse(ROOT / "include/flipbook/flipbook.h", ["-xc", "-std=c99"])
    return [child for child in unit.get_children() if child.spelling.startswith("flipbook_")]


def functions():
    return [child for child in declarations() if child.kind == CursorKind.FUNCTION_DECL]


def record():
    """A line for each function, constant and field, as on a system of 64 bits."""
    lines = [f"{function.spelling}: {function.type.spelling}" for function in functions()]
    for child in declarations():
        parts = list(child.get_children())
        if child.kind == CursorKind.ENUM_DECL:
            lines += [f"{part.spelling} = {part.enum_value}" for part in parts]
        elif child.kind == CursorKind.TYPEDEF_DECL and "struct" not in child.underlying_typedef_type.spelling:
            lines.append(f"{child.spelling}: {child.underlying_typedef_type.spelling}")
        elif child.kind == CursorKind.STRUCT_DECL and parts:
            lines += [f"{child.spelling}.{part.spelling}: {part.type.spelling} at {part.get_field_offsetof() // 8}"
                      for part in parts]
            may_grow = (parts[0].spelling, parts[0].type.spelling) == ("size", "uint32_t")
            lines += [] if may_grow else [f"{child.spelling}: {child.type.get_size()} bytes"]
    return sorted(lines)


def number():
    return next(int(line.split()[-1]) for line in record() if line.startswith("FLIPBOOK_ABI ="))


def calls_with_zeros():
    """A C program that names each function which does not refuse nulls and zeros. A destroy function takes them."""
    calls = []
    for function in functions():
        if function.result_type.spelling == "flipbook_status":
            zeros = ", ".join(f"({argument.type.spelling}){{0}}" for argument in function.get_arguments())
            status = "FLIPBOOK_OK" if function.spelling.endswith("_destroy") else "FLIPBOOK_INVALID_ARGUMENT"
            calls.append(f'if ({function.spelling}({zeros}) != {status}) puts("{function.spelling}");')
    return "\n".join(["#include <flipbook/flipbook.h>", "#include <stdio.h>", "int main(void) {", *calls, "}\n"])


if __name__ == "__main__":
    print("\n".join(record()))
