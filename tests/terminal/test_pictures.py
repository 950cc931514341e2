from io import BytesIO

from PIL import Image, ImageChops, ImageSequence

from host_sim import recording
from host_sim.board import Hardware
from host_sim.colours import OLED_DARK, OLED_LIT
from host_sim.pictures import (
    ALONE,
    FIRST_LED,
    FIRST_PIXEL,
    LED_PITCH,
    MICROBIT,
    NEOPIXEL_PITCH,
    OLED_SCALE,
    photograph,
)
from host_sim.recording import FINAL_HOLD_MS, Recorder


def glowing():
    hardware = Hardware.create()
    hardware.oled.write(b"\x00\x8d\x14\xaf")  # switched on, it shows its noise
    return hardware


def durations(recorder):
    recording = Image.open(BytesIO(recorder.gif()))
    return [frame.info["duration"] for frame in ImageSequence.Iterator(recording)]


def test_the_oled_is_true_to_the_pixel():
    hardware = glowing()
    picture, (left, top) = photograph(hardware), FIRST_PIXEL
    for place, lit in enumerate(hardware.oled.picture()):
        y, x = divmod(place, 128)
        colour = picture.getpixel((left + x * OLED_SCALE, top + y * OLED_SCALE))
        assert colour == (OLED_LIT if lit else OLED_DARK)


def test_each_brightness_is_redder_than_the_last():
    hardware = Hardware.create(oled=False)
    hardware.leds.pixels[:10] = range(10)
    picture = photograph(hardware)
    left, top = (edge + LED_PITCH // 2 for edge in FIRST_LED)
    middles = [(left + n % 5 * LED_PITCH, top + n // 5 * LED_PITCH) for n in range(10)]
    reds = [picture.getpixel(middle)[0] for middle in middles]
    assert reds == sorted(set(reds))
    assert picture.size == ALONE


def test_a_recording_keeps_board_time_and_ends_on_the_true_picture():
    hardware = glowing()
    recorder = Recorder(hardware)
    for now in range(10, 2010, 10):
        hardware.leds.pixels[0] = 9 * (300 <= now < 340)
        hardware.buttons.b = now >= 1000
        recorder.watch(now)
    assert durations(recorder) == [300, 40, 660, 1000 + FINAL_HOLD_MS]
    recording = Image.open(BytesIO(recorder.gif()))
    recording.seek(3)
    error = ImageChops.difference(recording.convert("RGB"), photograph(hardware))
    assert max(highest for _, highest in error.getextrema()) < 60  # a GIF has only 256 colours


def test_neopixels_appear_under_the_board_in_a_picture_and_in_a_recording():
    hardware = Hardware.create(oled=False)
    recorder = Recorder(hardware)
    recorder.watch(100)
    hardware.neopixels.write(0, bytes(3 * 16) + b"\0\0\xff")
    recording = Image.open(BytesIO(recorder.gif()))
    recording.seek(1)
    second_row = (MICROBIT[0] + 9, ALONE[1] + NEOPIXEL_PITCH + 9)
    for picture in (photograph(hardware), recording.convert("RGB")):
        assert picture.getpixel(second_row) == (0, 0, 255)


def test_a_wait_too_long_for_one_frame_is_split():
    recorder = Recorder(Hardware.create(oled=False))
    recorder.watch(1_000_000)
    assert sum(durations(recorder)) == 1_000_000 + FINAL_HOLD_MS


def test_a_recording_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", 3)
    hardware = Hardware.create(oled=False)
    recorder = Recorder(hardware)
    for turn in range(1, 10):
        hardware.leds.pixels[0] = turn
        recorder.watch(turn * 100)
    assert recorder.full
    assert durations(recorder) == [100, 100, FINAL_HOLD_MS]
