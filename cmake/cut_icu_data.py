"""cut_icu_data.py PACKAGE OUTPUT: writes the part of ICU's data that flipbook needs, as C++ for ICU to link."""

import struct
import sys
from pathlib import Path

# The rules for lines, the words of the scripts that have no spaces, and which characters are emoji.
WANTED = {"brkitr/root.res", "brkitr/res_index.res", "brkitr/line.brk", "brkitr/thaidict.dict", "brkitr/laodict.dict",
          "brkitr/khmerdict.dict", "brkitr/burmesedict.dict", "uemoji.icu"}
ALIGNMENT = 16


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % ALIGNMENT)


def cut(package: bytes) -> bytes:
    """A package is a header, a count, the offsets of each item's name and bytes, the names, and then the items."""
    start = struct.unpack_from("<H", package)[0]
    body = package[start:]
    count = struct.unpack_from("<I", body)[0]
    entries = list(struct.iter_unpack("<II", body[4:4 + 8 * count]))
    ends = [offset for _, offset in entries[1:]] + [len(body)]
    items = [(body[name:body.index(0, name) + 1], body[offset:end]) for (name, offset), end in zip(entries, ends)]
    kept = [(name, padded(item)) for name, item in items if name[:-1].decode().partition("/")[2] in WANTED]
    if len(kept) != len(WANTED):
        sys.exit("ICU's data lacks some of " + ", ".join(sorted(WANTED)))
    names = b"".join(name for name, _ in kept)
    table = struct.pack("<I", len(kept))
    name_offset = len(table) + 8 * len(kept)
    item_offset = len(padded(bytes(name_offset) + names))
    for name, item in kept:
        table += struct.pack("<II", name_offset, item_offset)
        name_offset += len(name)
        item_offset += len(item)
    return package[:start] + padded(table + names) + b"".join(item for _, item in kept)


def main(package: str, output: str) -> None:
    data = cut(Path(package).read_bytes())
    words = ",\n".join(str(word) + "u" for word, in struct.iter_unpack("<I", data))
    Path(output).write_text(f'#include "unicode/utypes.h"\nextern "C" {{\n'
                            f"alignas({ALIGNMENT}) extern const uint32_t U_ICUDATA_ENTRY_POINT[] = {{\n"
                            f"{words}}};\n}}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
