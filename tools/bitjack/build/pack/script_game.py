"""What a script has to know of a user's own files: the names that they make, and that they use."""

import ast
import builtins
import symtable
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bitjack.build.pack.script_kit import Kit
from bitjack.errors import UserError
from bitjack.source.board_syntax import for_computer


@dataclass(frozen=True)
class OwnFile:
    module: str
    path: str  # for messages
    text: str
    lines_above: int = 0  # if it comes out of a script

    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(ast.parse(for_computer(self.text))))

    def global_names(self) -> tuple[set[str], set[str]]:
        """Those that it sets other than by an import, and those that it reads."""
        tables = [symtable.symtable(for_computer(self.text), self.path, "exec")]
        for table in tables:
            tables += table.get_children()
        symbols = [s for t in tables for s in t.get_symbols() if t is tables[0] or s.is_global()]
        return (
            {symbol.get_name() for symbol in symbols if symbol.is_assigned()},
            {symbol.get_name() for symbol in symbols if symbol.is_referenced()},
        )

    def imports(self) -> Iterator[tuple[str, str, str]]:
        """Each as a name here, a module, and a name there; which is "" for the whole module."""
        for node in self.nodes():
            if isinstance(node, ast.Import):
                yield from ((alias.asname or alias.name, alias.name, "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield from ((a.asname or a.name, node.module, a.name) for a in node.names)

    def meanings(self) -> dict[str, tuple[str, str]]:
        """Where each of its global names comes from."""
        made, read = self.global_names()
        found = {name: ("builtins", name) for name in read if hasattr(builtins, name)}
        found |= {here: (module, name) for here, module, name in self.imports() if here != "*"}
        return found | {name: (self.module, name) for name in made}


def in_import_order(entry: OwnFile, others: Mapping[str, OwnFile]) -> list[OwnFile]:
    order: list[OwnFile] = []
    waiting = dict(others)

    def visit(file: OwnFile) -> None:
        for _, module, _ in file.imports():
            if module in waiting:
                visit(waiting.pop(module))
        order.append(file)

    visit(entry)
    return order


def check_no_clash(files: list[OwnFile]) -> None:
    """In one script, the files share their global names."""
    seen: dict[str, tuple[tuple[str, str], OwnFile]] = {}
    for file in files:
        for name, meaning in sorted(file.meanings().items()):
            earlier, other = seen.setdefault(name, (meaning, file))
            if earlier != meaning:
                raise UserError(
                    f"`{name}` means one thing in {other.path} and another in {file.path}, "
                    "and a script joins them: rename one"
                )


def use_kit(file: OwnFile, kit: Kit) -> str:
    """Tell `kit` what the file uses. Returns its text, with any `import *` of ours spelt out."""
    nodes = file.nodes()
    for here, module, name in file.imports():
        if module in kit.sources:
            kit.use(module, name.strip("*"))
            if not name:
                for member in _members(nodes, here, kit.names(module)):
                    kit.use(module, member)
    # MicroPython crashes on `import *` from anything but a real module.
    lines = file.text.encode().split(b"\n")
    stars = [node for node in nodes if isinstance(node, ast.alias) and node.name == "*"]
    origins = {n.names[0]: n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module}
    for star in sorted(stars, key=lambda star: (star.lineno, star.col_offset), reverse=True):
        if (module := origins[star]) in kit.sources:
            offered = kit.names(module)
            names = sorted(file.global_names()[1].intersection(offered)) or ["__name__"]
            for name in names:
                kit.use(module, name)
            line = lines[star.lineno - 1]
            spelt = b" " * (line[star.col_offset - 1] != ord(" ")) + ", ".join(names).encode()
            lines[star.lineno - 1] = line[: star.col_offset] + spelt + line[star.col_offset + 1 :]
    return b"\n".join(lines).decode()


def _members(nodes: list[ast.AST], module: str, offered: list[str]) -> list[str]:
    """What is taken from a module. If it is passed around, any name in the file may be."""
    mentions = {node for node in nodes if isinstance(node, ast.Name) and node.id == module}
    dotted = [node for node in nodes if isinstance(node, ast.Attribute) and node.value in mentions]
    if len(dotted) == len(mentions):
        return [node.attr for node in dotted]
    words = {getattr(node, "attr", None) for node in nodes}
    words |= {node.value for node in nodes if isinstance(node, ast.Constant)}
    return [name for name in offered if name in words]
