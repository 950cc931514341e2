"""Give every variable and attribute of the program's own the cheapest name there is.

On a V2 that is the shortest. A V1 stores each new name on its heap for good, but the names in
its ROM are free, and the first 128 of them even take a byte less in bytecode. So there the
bankroll may well be called HEART.

Strings, keyword arguments and the runtime's own names are never renamed.
"""

import ast
import keyword
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, product
from string import ascii_letters, digits

from bitjack.build.compile import tree
from bitjack.build.compile.passes.shake import is_protocol
from bitjack.build.compile.slots import share_slots
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Uses
from bitjack.build.runtime import Runtime

ONE_BYTE_NAMES = 128
LETTERS_FOR_LOCALS = 10  # if every function uses the same ones, the text compresses better


def rename(
    steps: Block, runtime: Runtime, fixed: dict[str, str], *, from_rom: bool, reflective: bool
) -> dict[str, str]:
    """Rename in place, and return each global's new name. Those in `fixed` are given theirs."""
    renamer = _Renamer(steps, runtime, set(fixed.values()), from_rom)
    global_names = renamer.name_globals(fixed)
    members = renamer.name_attributes(global_names, reflective)
    for step in steps:
        new = global_names | members | renamer.name_locals(step, global_names)
        for node in tree.walk(step):
            if name := tree.named(node):
                tree.set_name(node, new.get(name, name.removeprefix(".")))
            elif isinstance(node, ast.Attribute):
                node.attr = members.get(f".{node.attr}", node.attr)
            elif isinstance(node, (ast.Global, ast.Nonlocal)):
                node.names = [new.get(name, name) for name in node.names]
    return global_names


def _short_names() -> Iterator[str]:
    for length in count():
        for letters in product(ascii_letters, *[ascii_letters + digits] * length):
            yield "".join(letters)


class _Renamer:
    def __init__(self, steps: Block, runtime: Runtime, reserved: set[str], from_rom: bool) -> None:
        self.runtime, self.uses, self.nodes = runtime, Uses(steps), tree.walk(*steps)
        self.mentions = Counter(filter(None, map(tree.named, self.nodes)))
        keywords = [node.arg for node in self.nodes if isinstance(node, ast.keyword)]
        self.kept_parameters = {
            node.arg
            for node in self.nodes
            if isinstance(node, ast.arg)
            and (None in keywords or tree.spelling(node.arg) in keywords)
        }
        # The built-ins stay clear even if unused, for whoever stops the program to use the REPL.
        self.taken = reserved | runtime.builtins | set(runtime.modules) | set(keyword.kwlist)
        self.taken.add("const")  # the parser takes a call of this for a declaration
        self.taken |= {tree.spelling(name) for name in self.kept_parameters}
        self.taken |= {name for name in self.mentions if not tree.is_variable(name)}
        rom = [name for name in runtime.names if name.isidentifier() and from_rom]
        cheap = set(runtime.names[:ONE_BYTE_NAMES])
        self.cheapest = sorted(rom, key=lambda name: (name not in cheap, len(name)))
        # Locals get names that are not in the ROM. A board looks for a name among the few on its
        # heap before the many in its ROM, so these compile fastest.
        letters = [name for name in ascii_letters if name not in runtime.names]
        self.cheapest += letters
        self.for_locals = letters[:LETTERS_FOR_LOCALS] + sorted(rom, key=len)

    def _fresh(self, preferred: list[str], taken: set[str]) -> Iterator[str]:
        offered = set(taken)
        for name in chain(preferred, _short_names()):
            if name not in offered and not is_protocol(name) and name not in self.taken:
                offered.add(name)
                yield name

    def name_globals(self, fixed: dict[str, str]) -> dict[str, str]:
        names = dict(fixed)
        if "__name__" in self.uses.attributes_read or self._has_subclasses():
            # A class's name shows in a traceback, so programs that may care keep theirs.
            classes = [node.name for node in self.nodes if isinstance(node, ast.ClassDef)]
            for name in filter(tree.is_global, classes):
                if (spelled := tree.spelling(name)).isidentifier() and spelled not in self.taken:
                    names[name] = spelled
                    self.taken.add(spelled)
        members = {name[1:] for name in self.mentions if name[0] == "."}
        for_locals = set(self.for_locals[:LETTERS_FOR_LOCALS])
        fresh = self._fresh(self.cheapest, members | for_locals)
        by_use = [name for name, _ in self.mentions.most_common() if tree.is_global(name)]
        return {name: names.get(name) or next(fresh) for name in by_use}

    def _has_subclasses(self) -> bool:
        return any(isinstance(node, ast.ClassDef) and node.bases for node in self.nodes)

    def name_attributes(self, global_names: dict[str, str], reflective: bool) -> dict[str, str]:
        mentions = Counter(node.attr for node in self.nodes if isinstance(node, ast.Attribute))
        mentions.update(name[1:] for name in self.mentions if name[0] == ".")
        built_in = set(self.runtime.names).union(*self.runtime.modules.values())
        ours = [
            name
            for name, _ in mentions.most_common()
            if (name in self.uses.attributes_written or f".{name}" in self.mentions)
            and not (reflective or name in built_in or is_protocol(name))
        ]
        # In a class's body, a member would hide a global of the same name.
        classes = [node for node in self.nodes if isinstance(node, ast.ClassDef)]
        hidden = {global_names.get(name, name) for c in classes for name in _read_by_class(c)}
        fresh = self._fresh(self.cheapest, (mentions.keys() - set(ours)) | hidden)
        return {f".{name}": next(fresh) for name in ours}

    def name_locals(self, step: ast.stmt, global_names: dict[str, str]) -> dict[str, str]:
        names = {name: tree.spelling(name) for name in self.kept_parameters}
        is_class = isinstance(step, ast.ClassDef)
        for unit in tree.children(step) if is_class else [step]:
            taken = {global_names.get(name, name) for name in tree.names(unit)}
            fresh = self._fresh(self.for_locals, taken)
            for sharers in share_slots(unit, alone=self.kept_parameters):
                if sharers[0] not in names:
                    names |= dict.fromkeys(sharers, next(fresh))
        return names


def _read_by_class(definition: ast.ClassDef) -> list[str]:
    """The names that a class's body reads while the class is being made."""
    parts: list[ast.AST] = []
    for member in definition.body:
        is_method = isinstance(member, ast.FunctionDef)
        parts += [p for p in tree.children(member) if not (is_method and isinstance(p, ast.stmt))]
    return tree.names(*parts)
