"""Make locals of the globals that only the main loop uses, since it is entered just once.

A global costs a V1 eight bytes and more, and each use of it costs a byte more than a local's.
"""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.effects import is_inert
from bitjack.build.compile.tree import SCOPES, Block


def localise(body: Block) -> None:
    """The main loop is the last statement. The statements that set them move down to it."""
    if not body or isinstance(body[-1], SCOPES):
        return
    main_loop = body[-1]
    enclosed = [node for node in tree.walk(main_loop) if isinstance(node, SCOPES)]
    setters = [step for step in body[:-1] if _sets_constants(step)]
    elsewhere = set(tree.names(*(step for step in body[:-1] if step not in setters), *enclosed))
    private = [n for n in tree.names(main_loop) if tree.is_global(n) and n not in elsewhere]
    private = [name for name in private if not tree.may_be_unbound(name)]
    renamed = {name: tree.new_local(name) for name in private}
    moved: Block = []
    for setter in setters:
        assert isinstance(setter, ast.Assign)
        ours = [target for target in setter.targets if tree.named(target) in renamed]
        if ours:
            moved.append(tree.at(setter, ast.Assign(ours, tree.clone(setter.value))))
            setter.targets = [target for target in setter.targets if target not in ours]
            if not setter.targets:
                body.remove(setter)
    body[-1:] = [*moved, main_loop]
    tree.rename(tree.walk(*moved, main_loop), renamed)


def _sets_constants(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=targets, value=ast.Constant() as value):
            return is_inert(value) and all(isinstance(target, ast.Name) for target in targets)
    return False
