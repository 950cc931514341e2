"""Turn a class that has only one instance into plain functions and globals.

    def hit(self, hand): self.give(hand, self.deck.draw())
    ->   def Table.hit(hand): Table.give(hand, Deck.draw())

We follow the instance from where it is made, through assignments and arguments, to every variable
that holds it. If it goes anywhere else, or one of those variables might hold something else, the
class is left as it is.
"""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects, is_inert
from bitjack.build.compile.passes.arguments import drop_parameter, positional
from bitjack.build.compile.tree import Block
from bitjack.build.compile.unbound import mark_unbound
from bitjack.build.compile.uses import Linked, Uses

# The only nodes through which an instance is followed.
CARRIERS = {ast.Attribute, ast.Assign, ast.Call}


def flatten(linked: Linked) -> None:
    while not linked.reflective:
        classes = [node for node in linked.body if isinstance(node, ast.ClassDef)]
        if not classes:
            return
        uses = Uses(linked.body)
        plans = (_Plan(uses, node) for node in classes if _is_plain(node, uses))
        plan = next((plan for plan in plans if plan.is_safe(linked)), None)
        if plan is None:
            return
        linked.body = plan.carry_out()
        mark_unbound(linked.body)


def _is_plain(definition: ast.ClassDef, uses: Uses) -> bool:
    name = definition.name
    made_once = uses.is_stable(name) and uses.only_called(name) and len(uses.calls[name]) == 1
    return (
        made_once
        and isinstance(uses.hosts[uses.calls[name][0]], (ast.Expr, ast.Assign))
        and not (definition.bases or definition.keywords or definition.decorator_list)
        and "super" not in tree.names(definition)
        and all(
            isinstance(method, ast.FunctionDef)
            and method.args.args
            and not method.decorator_list
            and (method.name == ".__init__" or not method.name.startswith(".__"))
            for method in definition.body
        )
    )


class _Plan:
    """`holders` are the variables that hold the instance.

    `explained` are those mentions of it that flattening knows how to remove.
    """

    def __init__(self, uses: Uses, definition: ast.ClassDef) -> None:
        self.uses, self.definition = uses, definition
        self.methods = {m.name: m for m in definition.body if isinstance(m, ast.FunctionDef)}
        self.creation = uses.calls[definition.name][0]
        self.holders = {method.args.args[0].arg for method in self.methods.values()}
        self.carriers = [node for node in uses.nodes if type(node) in CARRIERS]
        self.explained: set[ast.AST] = {method.args.args[0] for method in self.methods.values()}
        followed = 0
        while followed < len(self.holders):  # each new holder may pass it on to another
            followed = len(self.holders)
            self._follow()

    def holds(self, node: ast.AST) -> bool:
        return node is self.creation or isinstance(node, ast.Name) and node.id in self.holders

    def _follow(self) -> None:
        for node in self.carriers:
            if isinstance(node, ast.Attribute) and self.holds(node.value):
                if not tree.is_special(node.attr):
                    self.explained.add(node.value)
            elif isinstance(node, ast.Assign) and self.holds(node.value):
                match node.targets:
                    case [ast.Name(id=name) as target] if is_inert(tree.load(name)):
                        self.holders.add(name)
                        self.explained |= {target, node.value}
            elif isinstance(node, ast.Call) and any(map(self.holds, node.args)):
                self._follow_call(node)

    def _follow_call(self, call: ast.Call) -> None:
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        function = self.uses.functions.get(name)
        if function and self.uses.only_called(name) and positional(function, self.uses):
            for index, parameter in enumerate(function.args.args):
                passed = [other.args[index] for other in self.uses.calls[name]]
                if self.holds(call.args[index]):
                    self.holders.add(parameter.arg)
                    if all(map(self.holds, passed)):
                        self.explained |= {parameter, *passed}

    def is_safe(self, linked: Linked) -> bool:
        host = self.uses.hosts[self.creation]
        constructor: list[ast.AST] = [self.creation, *self.definition.body]
        mentions: list[ast.AST] = [self.creation]
        mentions += [node for name in self.holders for node in self.uses.reads[name]]
        mentions += [node for name in self.holders for node in self.uses.writes[name]]
        has_arguments = bool(self.creation.args or self.creation.keywords)
        return (
            self.explained.issuperset(mentions)
            and (".__init__" in self.methods or not has_arguments)
            and Effects(linked).can_go_first(host, self.creation, constructor)
        )

    def carry_out(self) -> Block:
        prefix, body = self.definition.name, self.uses.body
        for name, function in self.uses.functions.items():
            for index in reversed(range(len(function.args.args))):
                if function.args.args[index].arg in self.holders:
                    drop_parameter(function, self.uses.calls[name], index)
        for method in self.methods.values():
            drop_parameter(method, [], 0)
            method.name = prefix + method.name
        if ".__init__" in self.methods:
            host = self.uses.hosts[self.creation]
            call = ast.Call(
                tree.load(f"{prefix}.__init__"), self.creation.args, self.creation.keywords
            )
            self.creation.args, self.creation.keywords = [], []
            body.insert(body.index(host), tree.at(host, ast.Expr(call)))
        return tree.rewrite_all(body, self._flat)

    def _flat(self, node: ast.AST) -> ast.AST | Block:
        if node is self.definition:
            return self.definition.body
        if isinstance(node, ast.Attribute) and self.holds(node.value):
            return ast.Name(f"{self.definition.name}.{node.attr}", node.ctx)
        return [] if isinstance(node, ast.Assign) and self.holds(node.value) else node
