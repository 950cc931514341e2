"""Lets numba run plain classes unchanged: an object becomes a NumPy record, and keeps its methods.

The layout is read from an example object, so it follows the classes as they change. Attributes may
be numbers, bytes, one-dimensional arrays, or other such objects. Compiled code sees a record
through the two pointer types here rather than through numba's own record type, for two reasons:

- A byte reads as an ordinary integer, as it does in Python, so arithmetic on it cannot wrap.
- Each access is labelled with its attribute. The compiler then knows that writing `hard[hand]`
  cannot change `phase`, and keeps values in registers.

Indexes are not checked, and may not be negative.
"""

import inspect
import operator
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

import numba.extending
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate

# numba's declared types for its extension interface are narrower than what it documents.
extending: Any = numba.extending
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic

OPTIONS = {
    "_nrt": False,  # nothing allocates, so there are no references to count
    "error_model": "numpy",  # no check for division by zero
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
BYTE, WORD = ir.IntType(8), ir.IntType(64)
FEW = 8  # a bytearray up to this long is stored as 64-bit numbers, which update faster

_helpers: set[Callable[..., Any]] = set()


# Records


def layout(example: object) -> np.dtype[Any]:
    if isinstance(example, int):
        return np.dtype(np.int64)
    if isinstance(example, float):
        return np.dtype(np.float64)
    if isinstance(example, bytes | bytearray):
        return np.dtype((np.int64 if len(example) <= FEW else np.uint8, (len(example),)))
    if isinstance(example, np.ndarray):
        return np.dtype((example.dtype, example.shape))
    return np.dtype([(name, layout(value)) for name, value in vars(example).items()], align=True)


def store(source: object, record: Any) -> None:
    """Copy an object into a record, whose bytes may be longer than the object's."""
    for name, value in vars(source).items():
        if isinstance(value, bytes | bytearray):
            record[name][: len(value)] = np.frombuffer(value, np.uint8)
        elif isinstance(value, int | float | np.ndarray):
            record[name] = value
        else:
            store(value, record[name])


# Their types in compiled code


class Instance(types.Type):
    """The address of a record. Each mirrored class gets a subclass, which holds its methods."""

    fields: dict[str, tuple[Any, int]]  # each attribute's type, and its offset in the record


class Items(types.Type):
    """The address of an attribute that is an array."""

    def __init__(self, label: str, stored: Any) -> None:
        super().__init__(label)
        self.stored = stored
        self.value = types.int64 if isinstance(stored, types.Integer) else stored


extending.register_model(Items)(extending.models.OpaqueModel)


def mirror(example: object, label: str) -> Any:
    """The compiled type for objects like `example`."""
    dtype = layout(example)
    if dtype.subdtype:
        return Items(label, numba.from_dtype(dtype.base))
    if not dtype.fields:
        return numba.from_dtype(dtype)
    fields = {
        name: (mirror(value, f"{label}.{name}"), dtype.fields[name][1])
        for name, value in vars(example).items()
    }
    kind = type(type(example).__name__, (Instance,), {"fields": fields})
    extending.register_model(kind)(extending.models.OpaqueModel)
    for name, method in inspect.getmembers(type(example), inspect.isfunction):
        if not name.startswith("__"):
            extending.overload_method(kind, name, jit_options=OPTIONS, strict=False)(_use(method))
    return kind(label)


def _use(function: Callable[..., Any]) -> Callable[..., Any]:
    """What numba's `overload` needs in order to compile `function`, and the functions it calls."""
    for helper in inspect.getclosurevars(function).globals.values():
        if inspect.isfunction(helper) and helper not in _helpers:
            substitute(helper, helper)
    # numba imports a function's module to load cached code, and the firmware's cannot be imported.
    adopted = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    adopted.__module__ = __name__
    return wraps(function)(lambda *_: adopted)  # numba matches arguments to its signature


def substitute(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    """Where a method calls `plain`, compiled code runs `compiled`."""
    _helpers.add(plain)
    extending.overload(plain, jit_options=OPTIONS, strict=False)(_use(compiled))


def caster(kind: Instance) -> Any:
    """A compiled function from a record's address to the object that it mirrors."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], BYTE.as_pointer())

    return intrinsic(lambda context, address: (kind(types.intp), lower))


# Reading and writing


class _Attributes(AttributeTemplate):
    key = Instance

    def generic_resolve(self, owner: Instance, name: str) -> Any:  # type: ignore[override]
        return owner.fields[name][0] if name in owner.fields else None


def _get_attribute(context: Any, builder: Any, owner: Instance, base: Any, name: str) -> Any:
    kind, offset = owner.fields[name]
    address = builder.gep(base, [WORD(offset)], inbounds=True)
    if isinstance(kind, Instance | Items):
        return address
    pointer = builder.bitcast(address, context.get_data_type(kind).as_pointer())
    return _labelled(builder.load(pointer), f"{owner.name}.{name}")


def _set_attribute(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    owner, given = signature.args
    kind, offset = owner.fields[name]
    address = builder.gep(args[0], [WORD(offset)], inbounds=True)
    pointer = builder.bitcast(address, context.get_data_type(kind).as_pointer())
    value = context.cast(builder, args[1], given, kind)
    _labelled(builder.store(value, pointer), f"{owner.name}.{name}")


def _type_get_item(context: Any) -> Any:
    return lambda items, index: items.value if isinstance(items, Items) else None


def _type_set_item(context: Any) -> Any:
    return lambda items, index, value: types.none if isinstance(items, Items) else None


def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    items = signature.args[0]
    stored = _labelled(builder.load(_item(context, builder, signature, args)), items.name)
    return context.cast(builder, stored, items.stored, items.value)


def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    items, _, given = signature.args
    value = context.cast(builder, args[2], given, items.stored)
    _labelled(builder.store(value, _item(context, builder, signature, args)), items.name)
    return context.get_dummy_value()


def _item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    first = builder.bitcast(args[0], context.get_data_type(signature.args[0].stored).as_pointer())
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    return builder.gep(first, [index], inbounds=True)


def _labelled(access: Any, label: str) -> Any:
    """Promise LLVM, as type-based alias analysis, that no other label shares this memory."""
    module = access.module
    node = module.add_metadata([label, module.add_metadata(["mirror"]), WORD(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, WORD(0)]))
    return access


extending.infer_getattr(_Attributes)
extending.lower_getattr_generic(Instance)(_get_attribute)
extending.lower_setattr_generic(Instance)(_set_attribute)
extending.type_callable(operator.getitem)(_type_get_item)
extending.type_callable(operator.setitem)(_type_set_item)
extending.lower_builtin(operator.getitem, Items, types.Integer)(_get_item)
extending.lower_builtin(operator.setitem, Items, types.Integer, types.Any)(_set_item)
