"""How the shim's own functions, devices and modules look to a program: as a V2's do."""

from collections.abc import Mapping
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any, NoReturn

MODULE_FUNCTION = "<module>"  # marks, in an error's text, a method that poses as a plain function


def _bare_repr(value: object) -> str:
    return f"<{type(value).__name__}>"


def no_attribute(value: object, name: str, *_: object) -> NoReturn:
    owner = type(value).__name__
    described = (
        f"type object '{value.__name__}'" if isinstance(value, type) else f"'{owner}' object"
    )
    raise AttributeError(f"{described} has no attribute '{name}'")


def _built_in_type(name: str, base: type, **members: object) -> Any:
    return type(name, (base,), {"__module__": "builtins", **members})


# A `partial` with no arguments passes a call on at the speed of C.
Function = _built_in_type("function", partial, __repr__=_bare_repr)
BoundMethod = _built_in_type("bound_method", partial, __repr__=_bare_repr)
BuiltInModule = _built_in_type("module", ModuleType, __setattr__=no_attribute)

DEVICES: set[type] = set()  # the classes of such things as `display`, once they are disguised
FUNCTIONS = {FunctionType, Function, BoundMethod}


def public(api: object) -> dict[str, Any]:
    return {name: getattr(api, name) for name in dir(api) if not name.startswith("_")}


def disguise_all(contents: Mapping[str, object]) -> dict[str, object]:
    """A built-in module's contents, with no sign of how the shim makes them."""
    return {name: _disguise(name, value) for name, value in contents.items()}


def disguise_class(kind: type, name: str = "") -> None:
    type.__setattr__(kind, "__module__", "builtins")
    for attribute in ("__name__", "__qualname__"):
        type.__setattr__(kind, attribute, name or kind.__name__)
    if not any("__repr__" in vars(base) for base in kind.__mro__[:-1]):
        type.__setattr__(kind, "__repr__", _bare_repr)


def _disguise(name: str, value: Any) -> object:
    if isinstance(value, MethodType):
        value.__func__.__qualname__ = f"{MODULE_FUNCTION}.{name}"
        return Function(value)
    if isinstance(value, FunctionType):
        value.__qualname__ = name
        return Function(value)
    if isinstance(value, type):
        if value.__module__.startswith("host_sim"):
            disguise_class(value)
    elif type(value).__module__.startswith("host_sim") or type(value) in DEVICES:
        disguise_class(type(value))
        DEVICES.add(type(value))
        for key, member in public(value).items():
            if isinstance(member, MethodType):
                setattr(value, key, BoundMethod(member))
            elif isinstance(member, type):
                disguise_class(member)
    return value
