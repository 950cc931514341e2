"""Give every variable and attribute of the program's own the cheapest name there is.

On a V2 that is the shortest. A V1 stores each new name on its heap for good, but the names in
its ROM are free, and the first 128 of them even take a byte less in bytecode. So there the
bankroll may well be called HEART.

Strings, classes, keyword arguments and the runtime's own names are never renamed.
"""

import ast
import keyword
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice, product
from string import ascii_letters, digits

from bitjack.build.compile import tree
from bitjack.build.compile.passes.shake import is_protocol
from bitjack.build.compile.slots import share_slots
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses

ONE_BYTE_NAMES = 128
LETTERS_FOR_LOCALS = 10  # if every function uses the same ones, the text compresses better


def free_kept_names(linked: Linked) -> None:
    """Classes and keyword parameters keep their spellings. See that those hide nothing else."""
    nodes = tree.walk(*linked.body)
    spellings = Counter(map(tree.spelling, _classes(nodes) | _kept_parameters(linked, nodes)))
    aliases: dict[str, ast.stmt] = {}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in spellings:  # a built-in
            alias = f"<built-in>.{node.id}"
            aliases[alias] = tree.assign(alias, tree.load(node.id), ast.Pass())
            node.id = alias

    def by_another_name(node: ast.stmt) -> ast.stmt | Block:
        if not _classes([node]) or spellings[spelled := tree.spelling(tree.named(node) or "")] == 1:
            return node
        copy = tree.assign(tree.named(node) or "", tree.load(spelled), node)
        tree.set_name(node, spelled)
        return [node, copy]

    linked.body = [*aliases.values(), *tree.rewrite_statements(linked.body, by_another_name)]


def _classes(nodes: list[ast.AST]) -> set[str]:
    """A class's name shows when it is printed, and when one of its objects is."""
    names = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    return {name for name in names if tree.is_variable(name) and "<" not in name}


def _kept_parameters(linked: Linked, nodes: list[ast.AST]) -> set[str]:
    """Those that a call may give by keyword."""
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    kept = {name for name in parameters if None in keywords or tree.spelling(name) in keywords}
    if linked.outside:
        uses = Uses(linked.body)
        hidden = [function.args for n, function in uses.functions.items() if uses.only_called(n)]
        exposed = parameters.difference(tree.names(*hidden))
        kept |= {name for name in exposed if tree.spelling(name) != "self"}
    return kept


def rename(
    steps: Block, linked: Linked, fixed: dict[str, str], *, from_rom: bool, shortest: int = 0
) -> None:
    """Rename in place. Those in `fixed` are given theirs.

    Even with `from_rom`, the `shortest` most used get short names, since those pack smaller.
    """
    renamer = _Renamer(replace(linked, body=steps), set(fixed.values()), from_rom, shortest)
    global_names = renamer.name_globals(fixed)
    members = renamer.name_attributes(global_names, linked.reflective or bool(linked.outside))
    for step in steps:
        new = global_names | members | renamer.name_locals(step, global_names)
        for node in renamer.uses.nodes_in[step]:
            if name := tree.named(node):
                tree.set_name(node, new.get(name, name.removeprefix(".")))
            elif isinstance(node, ast.Attribute):
                node.attr = members.get(f".{node.attr}", node.attr)
            elif isinstance(node, (ast.Global, ast.Nonlocal)):
                node.names = [new.get(name, name) for name in node.names]


def _short_names() -> Iterator[str]:
    for length in count():
        for letters in product(ascii_letters, *[ascii_letters + digits] * length):
            yield "".join(letters)


class _Renamer:
    def __init__(self, linked: Linked, reserved: set[str], from_rom: bool, shortest: int) -> None:
        self.runtime = runtime = linked.runtime
        self.uses = Uses(linked.body)
        self.nodes = self.uses.nodes
        self.mentions = Counter(tree.names_among(self.nodes))
        self.kept = _kept_parameters(linked, self.nodes) | _classes(self.nodes)
        # The built-ins stay clear even if unused, for whoever stops the program to use the REPL.
        self.taken = reserved | runtime.builtins | set(runtime.modules) | set(keyword.kwlist)
        self.taken.add("const")  # the parser takes a call of this for a declaration
        self.taken |= {tree.spelling(name) for name in self.kept}
        self.taken |= {node.arg or "" for node in self.nodes if isinstance(node, ast.keyword)}
        self.taken |= {name for name in self.mentions if not tree.is_variable(name)}
        rom = [name for name in runtime.names if name.isidentifier() and from_rom]
        cheap = set(runtime.names[:ONE_BYTE_NAMES])
        self.cheapest = sorted(rom, key=lambda name: (name not in cheap, len(name)))
        if shortest:
            self.cheapest = [*islice(_short_names(), shortest), *sorted(rom, key=len)]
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
        names = {name: tree.spelling(name) for name in self.kept} | fixed
        members = {name[1:] for name in self.mentions if name[0] == "."}
        for_locals = set(self.for_locals[:LETTERS_FOR_LOCALS])
        fresh = self._fresh(self.cheapest, members | for_locals)
        by_use = [name for name, _ in self.mentions.most_common() if tree.is_global(name)]
        return {name: names.get(name) or next(fresh) for name in by_use}

    def name_attributes(self, global_names: dict[str, str], reflective: bool) -> dict[str, str]:
        mentions = Counter({name: len(nodes) for name, nodes in self.uses.attributes.items()})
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
        names = {name: tree.spelling(name) for name in self.kept}
        is_class = isinstance(step, ast.ClassDef)
        for unit in tree.children(step) if is_class else [step]:
            mentioned = set(tree.names(unit))
            if not any(map(tree.is_local, mentioned)):
                continue
            taken = {global_names.get(name, name) for name in mentioned}
            if any(map(tree.may_be_unbound, mentioned)):  # with no write left, it is a global
                taken.update(global_names.values())
            fresh = self._fresh(self.for_locals, taken)
            for sharers in share_slots(unit, alone=self.kept):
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
