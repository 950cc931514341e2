"""The terminal interface: takes keys, keeps the boards running, and shows them."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.theme import Theme
from textual.widgets import Footer

from host_sim.colours import ACCENT, CIRCUIT_BOARD, DESK, WHITE
from host_sim.devices import CONTROLS
from host_sim.pace import Pace
from host_sim.signals import on_ending_signals
from host_sim.terminal.board_view import BoardView
from host_sim.terminal.controls import KEYS, TOUCH_KEYS
from host_sim.terminal.layout import share_window
from host_sim.terminal.panel import BoardPanel, place
from host_sim.terminal.widgets import LOG_PAPER

FRAME_S = 1 / 30
BREATH_S = 0.003  # the least between frames, for keys and drawing
KILLED = 128  # a shell adds the signal's number to this

# Tab needs priority, or Textual takes it. Keys with priority are handled before keys without, so
# every key has it, to keep them in the order typed.
Key = partial(Binding, priority=True)

THEME = Theme(
    "card-table",
    primary=f"rgb{ACCENT}",
    accent=f"rgb{ACCENT}",
    foreground=f"rgb{WHITE}",
    background=f"rgb{DESK}",
    surface=f"rgb{LOG_PAPER}",
    panel=f"rgb{CIRCUIT_BOARD}",
)


class BoardsApp(App[None]):
    """`run(ms)` lets board time pass for all the boards together."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    CSS = """
    Screen { overflow: hidden; }
    SerialLog { height: 1fr; background: $surface; }
    .caption, .notice { height: auto; text-align: center; }
    .notice { background: #8c1c18; }
    ControlsView, NeoPixelView { height: 1; background: $panel; }
    Tabs { background: $panel; }
    """
    BINDINGS = [
        # A key with two bindings does the first one that `check_action` allows.
        Key("left", "slide('tilt_x', -1)", show=False),
        Key("right", "slide('tilt_x', 1)", show=False),
        Key("up", "slide('tilt_y', -1)", show=False),
        Key("down", "slide('tilt_y', 1)", show=False),
        Key("a", "tap_while_tilting('A')", "A"),
        Key("b", "tap_while_tilting('B')", "B"),
        Key("a,A,left", "tap('A')", "A", key_display="a/←"),
        Key("b,B,right", "tap('B')", "B", key_display="b/→"),
        Key("space", "tap('AB')", "A+B"),
        Key("l,L", "tap('L')", show=False),
        Key("r,R", "reset", "Reset"),
        Key("o,O", "plug", "Plug OLED"),
        Key("o,O", "unplug", "Unplug OLED"),
        Key("tab", "next_board", "Board"),
        Key("q,Q", "quit", "Quit"),
        Key("right_square_bracket", "choose_control(1)", "Choose", key_display="[ ]"),
        Key("left_square_bracket", "choose_control(-1)", show=False),
        Key("plus,equals_sign", "change_control(1)", "Change", key_display="- +"),
        Key("minus", "change_control(-1)", show=False),
        *(
            Key(f"{key},{key.upper()}", f"slide('{name}', 1)", show=False)
            for name, key in KEYS.items()
        ),
        *(
            Key(f"{key},{key.upper()}", f"tap('{name[-1]}')", show=False)
            for name, key in TOUCH_KEYS.items()
        ),
        Key("enter", "start_typing", show=False),
        Key("escape", "stop_typing", "Back to the buttons"),
        Key("ctrl+c", "interrupt", show=False),
        *(Key(str(index + 1), f"choose({index})", show=False) for index in range(9)),
    ]

    def __init__(
        self, title: str, boards: Sequence[BoardView], run: Callable[[float], None], braille: bool
    ) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self.failure: Exception | None = None
        self.signals: list[int] = []
        self._pace = Pace(run)
        self._braille = braille
        self._chosen = 0
        self._arranged: object = None
        self._keys: object = None
        self._panels = [
            BoardPanel(board, title, index, self.action_choose)
            for index, board in enumerate(boards)
        ]

    def compose(self) -> ComposeResult:
        yield from self._panels
        yield Footer()

    def on_mount(self) -> None:
        self._arrange()
        self.run_worker(self._keep_running())

    @property
    def _panel(self) -> BoardPanel:
        return self._panels[self._chosen]

    @property
    def _board(self) -> BoardView:
        return self._panel.board

    def action_tap(self, buttons: str) -> None:
        self._board.tap(buttons)

    action_tap_while_tilting = action_tap  # its keys are shown without the arrows

    def action_slide(self, name: str, steps: int) -> None:
        self._panel.controls.change(steps, CONTROLS[name])

    def action_choose_control(self, places: int) -> None:
        self._panel.controls.choose(places)

    def action_change_control(self, steps: int) -> None:
        self._panel.controls.change(steps)

    def action_start_typing(self) -> None:
        self._panel.start_typing()

    def action_stop_typing(self) -> None:
        self._panel.stop_typing()

    def action_interrupt(self) -> None:
        self.exit()

    def action_reset(self) -> None:
        self._board.reset()

    def action_plug(self) -> None:
        self._board.hardware.plug_oled(True)

    def action_unplug(self) -> None:
        self._board.hardware.plug_oled(False)

    def action_choose(self, index: int) -> None:
        if index < len(self._panels):
            self._chosen = index

    def action_next_board(self) -> None:
        self._chosen = (self._chosen + 1) % len(self._panels)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Hides the keys that have nothing to do."""
        if self._panel.typing:
            return action in ("stop_typing", "interrupt")
        plugged, used = self._board.hardware.oled_plugged, self._board.hardware.inputs.used
        if action == "slide":
            return CONTROLS[str(parameters[0])].part in used
        useful = {
            "plug": not plugged,
            "unplug": plugged,
            "next_board": len(self._panels) > 1,
            "tap_while_tilting": "tilt" in used,
            "choose_control": bool(used),
            "change_control": bool(used),
            "start_typing": "serial" in used,
            "stop_typing": False,
        }
        return useful.get(action, True)

    async def _keep_running(self) -> None:
        """A timer would sit out the next beat after a long frame, just when time is short."""
        while not (self.signals or self.failure):
            due = time.monotonic() + FRAME_S
            self._frame()
            await asyncio.sleep(max(BREATH_S, due - time.monotonic()))
        self.exit()

    def _frame(self) -> None:
        try:
            self._pace.catch_up(budget_s=FRAME_S)
        except Exception as error:
            self.failure = error  # raised again once the terminal has been put back
        self._arrange()
        for panel in self._panels:
            panel.catch_up(self._chosen)
        hardware = self._board.hardware
        keys = (self._panel.typing, len(hardware.inputs.used), hardware.oled_plugged)
        if keys != self._keys:
            self._keys = keys
            self.refresh_bindings()

    def _arrange(self) -> None:
        oleds = [panel.wants_oled for panel in self._panels]
        if (self.size, oleds, self._chosen) == self._arranged:
            return
        self._arranged = (self.size, oleds, self._chosen)
        window = Size(self.size.width, self.size.height - 1)  # the keys take a line
        count = len(self._panels)
        places = share_window(window, count, any(oleds), self._braille) if count > 1 else []
        for index, panel in enumerate(self._panels):
            region = places[index] if places else window.region
            place(panel, region if places or index == self._chosen else None)
            panel.arrange_in(region.size, titled=count > 1, braille=self._braille)
            panel.tabs.boards = [index] if places else range(count)
        self.refresh_bindings()


def show(
    title: str, boards: Sequence[BoardView], run: Callable[[float], None], braille: bool = True
) -> int:
    """Run the interface until the user quits, and return an exit status."""
    app = BoardsApp(title, boards, run, braille)
    with on_ending_signals(app.signals.append):
        app.run()
    if app.failure:
        raise app.failure
    return KILLED + app.signals[0] if app.signals else app.return_code or 0
