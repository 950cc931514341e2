"""Record boards as an animated GIF that plays at the speed of board time.

recorder = Recorder(board.hardware)
clock = LockStep([board])
clock.watchers.append(lambda: recorder.watch(clock.now_ms))
...
Path("game.gif").write_bytes(recorder.gif())
"""

from collections.abc import Iterator
from itertools import chain, product

from PIL import GifImagePlugin, Image, ImageChops

from host_sim.board import Hardware
from host_sim.devices.oled import HEIGHT, WIDTH
from host_sim.pictures import draw_boards, room_for
from host_sim.snapshot import Snapshot

TICK_MS = 20  # GIF counts in hundredths of a second, and browsers slow down anything under two
LONGEST_FRAME_MS = 600_000  # a frame's delay has 16 bits
FINAL_HOLD_MS = 1500  # a pause before the recording starts again
MOST_FRAMES = 10_000
NEOPIXEL_LEVELS = (0, 64, 128, 192, 255)  # every mixture of these takes half of a GIF's colours
END_OF_FILE = b";"

Scene = tuple[Snapshot, ...]


class Recorder:
    """Keeps a frame each time that something visible changes, up to MOST_FRAMES."""

    def __init__(self, *hardware: Hardware) -> None:
        self._hardware = hardware
        self._frames: list[tuple[int, Scene]] = [(0, self._scene())]
        self._now_ms = 0

    @property
    def full(self) -> bool:
        return len(self._frames) >= MOST_FRAMES

    def watch(self, now_ms: float) -> None:
        """Call this at least every TICK_MS, with the time since the recorder was made."""
        tick = int(now_ms // TICK_MS) * TICK_MS
        if tick > self._now_ms and not self.full:
            self._now_ms = tick
            self._keep(self._scene())

    def gif(self) -> bytes:
        """Encode the recording one frame at a time.

        Pillow's `save_all` would hold every frame at once, which is 3.5 GB for a full recording.
        """
        if not self.full:
            self._keep(self._scene())
        with_oled, rows = room_for([one for _, scene in self._frames for one in scene])
        palette = _palette(with_oled, with_neopixels=bool(rows))
        parts: list[bytes] = []
        shown = None
        for scene, duration in self._timed_scenes():
            picture = draw_boards(scene, with_oled, rows)
            if shown is None:
                parts += GifImagePlugin.getheader(_index(picture, palette), info={"loop": 0})[0]
                changed = (0, 0, *picture.size)
            else:
                changed = ImageChops.difference(picture, shown).getbbox() or (0, 0, 1, 1)
            patch = _index(picture.crop(changed), palette)
            parts += GifImagePlugin.getdata(patch, changed[:2], duration=duration, disposal=1)
            shown = picture
        return b"".join(parts) + END_OF_FILE

    def _scene(self) -> Scene:
        return tuple(Snapshot.of(hardware) for hardware in self._hardware)

    def _keep(self, scene: Scene) -> None:
        if scene != self._frames[-1][1]:
            self._frames.append((self._now_ms, scene))

    def _timed_scenes(self) -> Iterator[tuple[Scene, int]]:
        ends = [start for start, _ in self._frames[1:]] + [self._now_ms + FINAL_HOLD_MS]
        for (start, scene), end in zip(self._frames, ends, strict=True):
            for part in range(start, end, LONGEST_FRAME_MS):
                yield scene, min(end - part, LONGEST_FRAME_MS)


def _palette(with_oled: bool, with_neopixels: bool) -> Image.Image:
    """One set of colours for the whole recording, from boards that show all there is to show."""
    every_brightness = bytes(place % 10 for place in range(25))
    stripes = b"\0\1" * (WIDTH * HEIGHT // 2)
    samples = [Snapshot(every_brightness, stripes, a=True), Snapshot(every_brightness, None)]
    spread = bytes(chain(*product(NEOPIXEL_LEVELS, repeat=3))) if with_neopixels else b""
    palette = draw_boards(samples, with_oled).quantize(256 - len(spread) // 3)
    palette.putpalette(bytes(palette.getpalette() or []) + spread)
    return palette


def _index(picture: Image.Image, palette: Image.Image) -> Image.Image:
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)
