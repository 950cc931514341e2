"""Turn the parts of the kit that a game uses into classes, which a single file can hold.

`draw.text` becomes `_draw.text`, and a function reaches its module's names through that class. So
the kit takes none of the names that a game might want. The source is edited as text, to keep its
comments and its layout.
"""

import ast
import re
import textwrap
import tokenize
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from io import StringIO

Member = tuple[str, str]  # a module, and a name in it
Edit = tuple[int, int, str]  # where some bytes of source start and end, and what replaces them

IMPORTS = (ast.Import, ast.ImportFrom)
DOCSTRING = re.compile(r'(?m)^( +"""[^"\n]*)\n(?s:.*?)"""\n')  # of more than one line
FOR_CHECKERS = re.compile(r" *# (type: ignore|noqa|ruff:).*")


@dataclass
class _Module:
    source: bytes
    docstring: str
    body: list[ast.stmt] = field(default_factory=list)
    defined: dict[str, list[ast.stmt]] = field(default_factory=dict)
    borrowed: dict[str, Member] = field(default_factory=dict)  # a whole module has the name ""
    built_in: dict[str, tuple[str, str]] = field(default_factory=dict)  # how each is imported
    used: set[str] = field(default_factory=set)

    def span(self, node: ast.stmt | ast.expr | ast.arg) -> tuple[int, int]:
        starts = [0, *(found.end() for found in re.finditer(b"\n", self.source))]
        end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        return starts[node.lineno - 1] + node.col_offset, end

    def lines(self, node: ast.stmt) -> tuple[int, int]:
        """The span of a statement's whole lines, with the comments just above."""
        start, end = self.span(node)
        start = self.source.rfind(b"\n", 0, start) + 1
        above = re.search(rb"(?m)(^ *#.*\n)*\Z", self.source[:start])
        return above.start() if above else start, self.source.index(b"\n", end) + 1


class Kit:
    """Call `use` for each thing that a game wants, and then take the `text`."""

    def __init__(
        self,
        sources: Mapping[str, str],
        flags: Mapping[str, bool],
        hidden: Collection[str],
        prefix: str,
    ) -> None:
        """`flags` settle some `if`s. `hidden` has the built-in names that the game reuses."""
        self.sources, self.flags, self.hidden, self.prefix = sources, flags, hidden, prefix
        self.modules: dict[str, _Module] = {}  # each comes after those that it imports

    def names(self, module: str) -> list[str]:
        found = self._read(module)
        return [*found.defined, *found.borrowed, *found.built_in]

    def use(self, module: str, name: str = "") -> None:
        found = self._read(module)
        if name not in found.used:
            found.used.add(name)
            self.use(module)
            if name in found.borrowed:
                self.use(*found.borrowed[name])
            for statement in found.defined.get(name, []):
                self._edited(module, statement)  # which uses all that it mentions

    def text(self) -> str:
        wanted = [name for name, module in self.modules.items() if module.used]
        return "\n\n".join(self._class(name) for name in wanted)

    def _read(self, name: str) -> _Module:
        if name not in self.modules:
            source = FOR_CHECKERS.sub("", self.sources[name]) + "\n"
            tree = ast.parse(source)
            module = _Module(source.encode(), (ast.get_docstring(tree) or "").partition("\n")[0])
            for statement in self._top_level(tree.body):
                self._note(module, statement)
            self.modules[name] = module
        return self.modules[name]

    def _top_level(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in body:
            match statement:
                case ast.If(test=test) if (taken := self.flags.get(ast.unparse(test))) is not None:
                    yield from self._top_level(statement.body if taken else statement.orelse)
                case ast.Try(body=[ast.Import()]):
                    yield from statement.body
                case ast.Expr(value=ast.Constant()):
                    pass
                case _:
                    yield statement

    def _note(self, module: _Module, statement: ast.stmt) -> None:
        if not isinstance(statement, IMPORTS):
            module.body.append(statement)
            # A statement that defines nothing is there for its effect, so it is always used.
            for name in _defined(statement) or [""]:
                module.defined.setdefault(name, []).append(statement)
            return
        origin = getattr(statement, "module", None)
        for alias in statement.names:
            name = alias.asname or alias.name
            if (origin or alias.name) not in self.sources:
                start = f"from {origin} import" if origin else "import"
                module.built_in[name] = start, ast.unparse(alias)
            elif origin and name == "*":
                module.borrowed |= {each: (origin, each) for each in self.names(origin)}
            else:
                self._read(origin or alias.name)
                module.borrowed[name] = (origin, alias.name) if origin else (alias.name, "")

    def _class(self, name: str) -> str:
        module = self.modules[name]
        imports: dict[str, list[str]] = {}
        for each in sorted(module.used & module.built_in.keys()):
            start, alias = module.built_in[each]
            imports.setdefault(start, []).append(alias)
        lines = [f"{start} {', '.join(aliases)}\n" for start, aliases in imports.items()]
        for each in sorted(module.used & module.borrowed.keys()):
            lines.append(f"{each} = {self._spelling(module.borrowed[each])}\n")
        for statement in module.body:
            if module.used.intersection(_defined(statement) or [""]):
                gap = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
                lines.append("\n" * gap + self._edited(name, statement))
        body = f'"""{module.docstring}"""\n' + "".join(lines)
        return f"class {self.prefix}{name}:\n" + textwrap.indent(body, "    ")

    def _spelling(self, member: Member) -> str:
        return self.prefix + ".".join(filter(None, member))

    def _edited(self, name: str, statement: ast.stmt) -> str:
        module = self.modules[name]
        start, end = module.lines(statement)
        text = module.source[:end]
        for first, last, new in sorted(self._edits(name, statement, None), reverse=True):
            text = text[:first] + new.encode() + text[last:]
        return textwrap.dedent(text[start:].decode())

    def _edits(self, name: str, node: ast.AST, local: set[str] | None) -> Iterator[Edit]:
        """`local` has the names of the function that `node` is in, if it is in one."""
        module = self.modules[name]
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.FunctionDef():
                yield from _without_annotations(module, node)
                for default in node.args.defaults:
                    yield from self._edits(name, default, local)
                children, local = list(node.body), (local or set()) | _locals(node)
            case ast.AnnAssign(target=target, annotation=annotation):
                yield module.span(target)[1], module.span(annotation)[1], ""
                children.remove(annotation)
            case ast.Global():
                yield (*module.lines(node), "")
            case ast.If(test=test, orelse=[]) if self._is_off(test):
                yield (*module.lines(node), "")
                return
            case ast.IfExp(test=test, orelse=orelse) if self._is_off(test):
                yield module.span(node)[0], module.span(orelse)[0], ""
                children = [orelse]
            case ast.Attribute(value=ast.Name(id=word), attr=attr) if word not in (local or ()):
                if (origin := module.borrowed.get(word)) and not origin[1]:
                    self.use(origin[0], attr)
            case ast.Name(id=word) if word not in (local or ()):
                if local is not None and word in self.hidden and word not in self.names(name):
                    module.built_in[word] = "from builtins import", word
                if word in self.names(name):
                    member = module.borrowed.get(word, (name, word))
                    self.use(*member)
                    if local is not None or member[0] != name:
                        yield (*module.span(node), self._spelling(member))
        for child in children:
            yield from self._edits(name, child, local)

    def _is_off(self, test: ast.expr) -> bool:
        match test:
            case ast.BoolOp(op=ast.And(), values=[first, *_]):
                return self._is_off(first)
        return self.flags.get(ast.unparse(test)) is False


def _defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return [statement.name]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _locals(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    found = {name for statement in function.body for name in _defined(statement)}
    found |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    found |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return found - {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def _without_annotations(module: _Module, function: ast.FunctionDef) -> Iterator[Edit]:
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg) and argument.annotation:
            start, end = module.span(argument)
            has_default = module.source.startswith(b" = ", end)
            yield start, end + 3 * has_default, argument.arg + "=" * has_default
    if function.returns:
        start, end = module.span(function.returns)
        yield module.source.rindex(b" ->", 0, start), end, ""


def without_comments(source: str) -> str:
    """A little shorter: each docstring keeps its first line, and an indent is two spaces."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            lines[line - 1] = lines[line - 1][:column].rstrip() or "#"
    source = "\n".join(line for line in lines if line != "#")
    return re.sub(r"(?m)^ +", lambda indent: indent[0][::2], DOCSTRING.sub(r'\1"""\n', source))


def without_docstrings(source: str) -> str:
    """Shorter again. A class keeps its own, since it may have nothing else."""
    return re.sub(r'(?m)^ {4,}""".*"""\n', "", without_comments(source))
