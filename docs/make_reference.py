"""Writes the two reference pages from the headers. With --check, fails if they are out of date.

It fails too if a public name is undocumented. A name is documented by its own comment, by that of the overload before
it, or by being named in backticks in the comment of its type or of the declaration before it.
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Iterator

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Diagnostic, Index  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[1]
HEADERS = ROOT / "include/flipbook"
ORDER = """art sheet sheet_options time clip playback animator sprite sprite_extras sprite_list group motion emitter
           renderer draw_options lighting crowd camera render_target text text_layout nine_slice shapes triangles
           tiles doll level level_parts property geometry image error window""".split()
C_ORDER = "status values sheets playing camera drawing targets lists shapes motion crowds text tiles levels".split()
UMBRELLAS = {"flipbook", "compose", "export"}
TYPES = (CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.CLASS_TEMPLATE, CursorKind.ENUM_DECL)
NAMED = (*TYPES, CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR,
         CursorKind.CONVERSION_FUNCTION, CursorKind.FIELD_DECL, CursorKind.VAR_DECL, CursorKind.ENUM_CONSTANT_DECL,
         CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPEDEF_DECL)


@dataclass
class Entry:
    """Declarations that share a comment."""

    name: str
    comment: str
    declarations: list[str]
    members: list["Entry"] = field(default_factory=list)


def parse(header: Path, language: list[str]) -> Cursor:
    builtins = subprocess.run(["clang", "-print-resource-dir"], capture_output=True, text=True, check=True).stdout
    unit = Index.create().parse(str(header), [*language, f"-I{HEADERS.parent}", f"-resource-dir={builtins.strip()}"])
    errors = [str(found) for found in unit.diagnostics if found.severity >= Diagnostic.Error]
    if errors:
        sys.exit("\n".join(errors))
    return unit.cursor


def first_line_of(cursor: Cursor) -> int:
    """libclang knows no start for a function with `auto` parameters."""
    return int(cursor.extent.start.line or cursor.location.line)


def declaration_of(cursor: Cursor) -> str:
    if cursor.kind == CursorKind.FIELD_DECL and cursor.location.file.name.endswith(".h"):
        return re.sub(r"(.*?)(\[.*\])?$", rf"\1 {cursor.spelling}\2", cursor.type.spelling, count=1)
    source = Path(cursor.location.file.name).read_bytes()
    start = cursor.extent.start.offset or source.rindex(b"\n", 0, cursor.location.offset)
    end = cursor.extent.end.offset or source.index(b"\n", cursor.location.offset)
    if cursor.kind == CursorKind.CLASS_TEMPLATE:
        return f"struct {cursor.spelling}"
    if cursor.kind in TYPES:
        return " ".join(source[start:end].decode().replace("FLIPBOOK_WINDOW_API", "").replace("FLIPBOOK_API", "")
                        .split()[:3 if source[start:].startswith(b"enum class") else 2])
    bodies = [child.extent.start.offset for child in cursor.get_children() if child.kind == CursorKind.COMPOUND_STMT]
    text = " ".join(source[start:min([end, *bodies])].decode().split())
    text = re.sub(r"(\)(?: noexcept)?) : .*", r"\1", text) if cursor.kind != CursorKind.FIELD_DECL else text
    return re.sub(r"FLIPBOOK_API |\[\[nodiscard\]\] | = default$|^(?:friend )?constexpr ", "", text)


def is_routine(cursor: Cursor) -> bool:
    """Copying, moving, comparing and default construction do what they always do, and what is deleted does nothing."""
    own_type = cursor.semantic_parent.spelling
    takes = [re.sub(r"const |flipbook::| &+", "", argument.type.spelling) for argument in cursor.get_arguments()]
    is_deleted = [token.spelling for token in cursor.get_tokens()][-1:] == ["delete"]
    return is_deleted or cursor.spelling in ("operator=", "operator==") or (
        cursor.kind == CursorKind.CONSTRUCTOR and takes in ([], [own_type]))


def public_children(parent: Cursor) -> Iterator[Cursor]:
    for child in parent.get_children():
        if child.kind == CursorKind.FRIEND_DECL:
            yield from (friend for friend in child.get_children() if friend.kind == CursorKind.FUNCTION_DECL)
        elif child.kind in NAMED and child.access_specifier not in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED):
            names_a_struct = child.kind == CursorKind.TYPEDEF_DECL and any(
                part.kind == CursorKind.STRUCT_DECL for part in child.get_children())
            if not (is_routine(child) or names_a_struct or (child.kind in TYPES and not child.is_definition())):
                yield child


def comment_of(cursor: Cursor) -> str:
    """From the text, since libclang gives no comment for a function with `auto` parameters."""
    lines = Path(cursor.location.file.name).read_text(encoding="utf-8").splitlines()
    first = first_line_of(cursor) - 1
    if "///<" in lines[first]:
        return lines[first].split("///<")[1].strip()
    if cursor.semantic_parent.kind in TYPES and cursor.semantic_parent.extent.start.line == first + 1:
        return ""
    above = takewhile(lambda line: line.startswith("///") and not line.startswith("///<"),
                      (line.strip() for line in reversed(lines[:first])))
    return " ".join(line[3:].strip() for line in reversed(list(above))).strip()


def entries_of(cursors: list[Cursor], outer_comment: str, undocumented: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    for cursor in cursors:
        name, comment = cursor.spelling, comment_of(cursor)
        last = entries[-1] if entries else Entry("", "", [])
        named = re.compile(f"`{re.escape(name.removeprefix('operator'))}`")
        if comment in ("", last.comment) and (name == last.name or named.search(last.comment)):
            last.declarations.append(declaration_of(cursor))
            continue
        if not comment and not named.search(outer_comment):
            undocumented.append(f"{Path(cursor.location.file.name).name}:{cursor.location.line}: {name}")
        members = entries_of(list(public_children(cursor)), comment, undocumented) if cursor.kind in TYPES else []
        if entries and not comment and not last.comment:
            last.declarations.append(declaration_of(cursor))
        else:
            entries.append(Entry(name, comment, [declaration_of(cursor)], members))
    return entries


def rows_of(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        cells = "<br>".join(f"`{declaration}`" for declaration in entry.declarations), entry.comment
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        yield from rows_of(entry.members)


def section(title: str, entries: list[Entry]) -> Iterator[str]:
    def table(heading: str, listed: list[Entry]) -> list[str]:
        return [f"| {heading} | |", "|---|---|", *rows_of(listed), ""] if listed else []

    yield from (f"## {title}", "")
    yield from table("Name", [entry for entry in entries if not entry.members])
    for entry in entries:
        if entry.members:
            yield from (f"### {entry.declarations[0]}", "", entry.comment, "")
            yield from table("Member", entry.members)


def opening(title: str, guide: str) -> list[str]:
    return [f"# {title}", "", f"`docs/make_reference.py` writes this page from the headers. {guide}", ""]


def cpp_page(undocumented: list[str]) -> list[str]:
    if {path.stem for path in HEADERS.glob("*.hpp")} != {*ORDER, *UMBRELLAS}:
        sys.exit("ORDER does not list the headers that there are")
    includes = [word for name in ORDER for word in ("-include", str(HEADERS / f"{name}.hpp"))]
    unit = parse(HEADERS / "flipbook.hpp", ["-xc++", "-std=c++20", *includes])
    spaces = [space for space in unit.get_children() if space.spelling == "flipbook"]
    cursors = [child for space in spaces for child in public_children(space)]
    lines = opening("C++ reference", "[API](api.md) is the overview. All is in the namespace `flipbook`.")
    for name in ORDER:
        own = [cursor for cursor in cursors if Path(cursor.location.file.name).stem == name]
        lines += section(f"{name}.hpp", entries_of(own, "", undocumented))
    return lines


def c_page(undocumented: list[str]) -> list[str]:
    if {path.stem for path in HEADERS.glob("c/*.h")} != {*C_ORDER}:
        sys.exit("C_ORDER does not list the headers that there are")
    cursors = list(public_children(parse(HEADERS / "flipbook.h", ["-xc", "-std=c99"])))
    lines = opening("C reference", "[C and other languages](c.md) is the guide.")
    for header in (HEADERS / f"c/{name}.h" for name in C_ORDER):
        title = next(line[3:] for line in header.read_text(encoding="utf-8").splitlines() if line.startswith("// "))
        own = [cursor for cursor in cursors if cursor.location.file.name == str(header)]
        lines += section(title, entries_of(own, "", undocumented))
    return lines


def main() -> None:
    undocumented: list[str] = []
    pages = {"reference.md": cpp_page(undocumented), "reference-c.md": c_page(undocumented)}
    if undocumented:
        sys.exit("Undocumented:\n" + "\n".join(undocumented))
    for name, lines in pages.items():
        path, text = ROOT / "docs" / name, "\n".join(lines)
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of date: run docs/make_reference.py")


if __name__ == "__main__":
    main()
