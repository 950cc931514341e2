"""Turn a method that only its own class calls into a function, which `inline` can then remove.

    self.swap(a, b)   ->   Deck.swap(self, a, b)

That saves a V1 a level of calls, even in a class that `flatten` has to leave.
"""

import ast
from collections import defaultdict

from bitjack.build.compile import tree
from bitjack.build.compile.passes.shake import is_protocol
from bitjack.build.compile.uses import Linked, Uses


def methods_to_functions(linked: Linked) -> None:
    classes = [node for node in linked.body if isinstance(node, ast.ClassDef)]
    if linked.reflective or not classes:
        return
    uses = Uses(linked.body)
    wanted = {f".{word}" for word in linked.outside.words} if linked.outside else set()
    for definition in classes:
        calls = _calls_on_self(definition, uses)
        for method in _methods(definition):
            name = method.name
            mentions = set(uses.attributes[name[1:]])
            is_private = mentions == {call.func for call in calls[name]} and name not in wanted
            is_simple = not tree.defaults(method.args) and "super" not in tree.names(method)
            is_unique = len(uses.writes[name]) == 1 and not uses.reads[name]
            if is_private and is_simple and is_unique and not is_protocol(name[1:]):
                method.name = definition.name.removesuffix("?") + name
                definition.body.remove(method)
                linked.body.insert(linked.body.index(definition), method)
                for call in calls[name]:
                    call.args.insert(0, call.func.value)  # type: ignore[attr-defined]
                    call.func = tree.load(method.name)


def _methods(definition: ast.ClassDef) -> list[ast.FunctionDef]:
    """None for a subclass, whose base may be built in, and call any of them."""
    functions = [member for member in definition.body if isinstance(member, ast.FunctionDef)]
    is_plain = not definition.bases and not definition.decorator_list
    return [one for one in functions if is_plain and one.args.args and not one.decorator_list]


def _calls_on_self(definition: ast.ClassDef, uses: Uses) -> dict[str, list[ast.Call]]:
    selves = {method.args.args[0].arg for method in _methods(definition)}
    calls = defaultdict(list)
    for node in uses.nodes_in[definition]:
        match node:
            case ast.Call(func=ast.Attribute(ast.Name(id=name), attribute)) if name in selves:
                if len(uses.writes[name]) == 1:
                    calls[f".{attribute}"].append(node)
    return calls
