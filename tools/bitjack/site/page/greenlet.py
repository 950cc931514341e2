"""As much of the greenlet package as the shim uses, on WebAssembly's stack switching.

Each greenlet is a call from JavaScript. All but one are suspended, each on a future of its own.
"""

from asyncio import Future
from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy, run_sync


class error(Exception):
    pass


class GreenletExit(BaseException):
    pass


class _AtOnce:
    """An event loop that runs callbacks at once. The real one would make each switch slow."""

    def call_soon(self, callback: Callable[..., object], *given: object, **_: object) -> None:
        callback(*given)

    def get_debug(self) -> bool:
        return False


_LOOP: Any = _AtOnce()


class greenlet:
    def __init__(self, run: Callable[[], object] | None = None) -> None:
        self.parent: greenlet = _current if run else self
        self._run = run
        self._alive = run is None
        self._turn: Future[None]
        self._thrown: BaseException | type[BaseException] | None = None

    def __bool__(self) -> bool:
        return self._alive

    def switch(self) -> None:
        global _current
        leaving, _current = _current, self
        turn = leaving._turn = Future(loop=_LOOP)
        if self._alive:
            self._turn.set_result(None)
        else:
            self._alive = True
            self._entry = create_proxy(self._live)
            self._entry.callPromising()
        run_sync(turn)
        thrown, leaving._thrown = leaving._thrown, None
        if thrown:
            raise thrown

    def throw(self, kind: type[BaseException]) -> None:
        self._thrown = kind
        self.switch()

    def _live(self) -> None:
        global _current
        try:
            assert self._run
            self._run()
        except BaseException as ending:
            self.parent._thrown = ending
        self._alive, self._run = False, None
        _current = self.parent
        self.parent._turn.set_result(None)


_current = greenlet()


def getcurrent() -> greenlet:
    return _current
