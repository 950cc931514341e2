"""The real runtimes' drivers, talking to the shared device models."""

import pytest

from host_sim.devices import Air
from host_sim.driver import Driver, LockStep
from support.emulated import bare_board, execute, finish, start

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "picture", ["01234:56789:98765:43210:90909", "44444:44444:44444:44444:44444"]
)
def test_every_led_shows_its_own_brightness(board, picture):
    execute(board, f"display.show(Image('{picture}')); sleep(50)")
    assert str(board.hardware.leds) == picture


def test_the_leds_hold_steady_while_the_bus_is_busy(board):
    picture = "12345:67891:23456:78912:34567"
    start(board, f"display.show(Image('{picture}'))\nwhile True: i2c.write(0x3C, bytes(200))")
    board.run(100)
    for _ in range(20):
        board.run(7)
        assert str(board.hardware.leds) == picture


def test_a_display_that_is_switched_off_goes_dark(board):
    execute(board, "display.show(Image.HEART); sleep(50); display.off(); sleep(200)")
    assert not any(board.hardware.leds.pixels)


def test_buttons_are_debounced_and_counted(board):
    driver = Driver(board)
    for names in "A", "AB", "A":
        driver.press(names)
    driver.press("B", hold_ms=10)
    assert execute(board, "print(button_a.get_presses(), button_b.get_presses())") == "3 1"


def test_the_logo_feels_a_finger():
    board = bare_board("v2")
    felt = []
    for names in "", "L", "":
        board.hardware.buttons.hold(names)
        felt.append(execute(board, "sleep(200); print(pin_logo.is_touched())"))
    assert felt == ["False", "True", "False"]


def test_every_byte_crosses_the_serial_link_both_ways(board):
    source = """
        import micropython
        micropython.kbd_intr(-1)
        got = b''
        while len(got) < 256:
            got += uart.read() or b''
        uart.write(got)
    """
    start(board, source)
    board.run(60)
    for first in range(0, 256, 32):
        board.hardware.serial.send(bytes(range(first, first + 32)))
        board.run(5)
    board.run(50)
    assert bytes(range(256)) in board.hardware.serial.take()


def test_printing_takes_as_long_as_the_baud_rate_says(board):
    source = "t = running_time(); print('x' * 1150); print(running_time() - t)"
    assert 95 <= int(execute(board, source).split()[1]) <= 125


def test_i2c_reaches_the_oled(board):
    source = r"""
        i2c.write(0x3C, b'\x00\x8d\x14\xa1\xc8\xaf\xb0\x00\x10')
        i2c.write(0x3C, b'\x40\x01\x02')
        print(0x3C in i2c.scan(), 0x3D in i2c.scan(), len(i2c.read(0x3C, 3)))
    """
    assert execute(board, source) == "True False 3"
    oled = board.hardware.oled
    assert [oled.lit(x, y) for x in (0, 1) for y in (0, 1)] == [1, 0, 0, 1]
    assert board.hardware.i2c.bytes_written == 12


@pytest.mark.parametrize(("hz", "wire_ms"), [(100_000, 90), (400_000, 22.5)])
def test_i2c_takes_nine_bits_a_byte(board, hz, wire_ms):
    source = f"""
        import utime
        i2c.init(freq={hz})
        data = bytes(999)
        t = utime.ticks_us()
        i2c.write(0x3C, data)
        print(utime.ticks_us() - t)
    """
    # V1's processor handles each byte itself.
    assert wire_ms <= int(execute(board, source)) / 1000 <= wire_ms + 7


def test_an_unplugged_oled_is_an_error_until_it_is_back(board):
    source = "try: i2c.write(0x3C, b'\\0\\xe3'); print('sent')\nexcept OSError: print('failed')"
    board.hardware.plug_oled(False)
    assert execute(board, source) == "failed"
    board.hardware.plug_oled(True)
    assert execute(board, source) == "sent"


def test_the_board_lies_flat_in_a_warm_room(board):
    source = "print(accelerometer.get_values(), compass.get_y(), temperature())"
    assert execute(board, source) == "(0, 0, -1024) 30000 21"


def test_a_tune_is_heard_note_by_note():
    board = bare_board("v2")
    start(board, "import music; music.play(['a4:1', 'a4:1', 'a6:1', 'r:1', 'a2:1']); sleep(100)")
    heard = [0]
    for _ in range(400):
        board.run(2)
        if board.hardware.speaker.hz != heard[-1]:
            heard.append(board.hardware.speaker.hz)
    assert [hz for hz in heard if hz] == pytest.approx([440, 440, 1760, 110], rel=0.01)
    assert (board.hardware.speaker.notes_started, heard[-1]) == (4, 0)


def test_the_radio_joins_a_v1_and_a_v2_but_not_another_group():
    boards = caller, answerer, outsider = [bare_board(m) for m in ("v2", "v1", "v1")]
    air = Air()
    for board in boards:
        air.join(board.hardware.radio)
    tune = "import radio; radio.on(); radio.config(group={})\n"
    listen = "sleep(200); print([radio.receive() for _ in range(3)])\n"
    start(outsider, tune.format(2) + listen)
    start(answerer, tune.format(1) + listen + "radio.send('pong')")
    start(caller, tune.format(1) + "sleep(99); radio.send('a'); radio.send('b')\n" + listen)
    LockStep(boards).run(400)
    assert finish(answerer) == "['a', 'b', None]"
    assert finish(caller) == "['pong', None, None]"
    assert finish(outsider) == "[None, None, None]"
