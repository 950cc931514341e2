"""What the host sees of a program, beyond the serial output that tests/conformance compares."""

import pytest

from host_sim.board import Hardware
from host_sim.devices import Air
from support.shim import boot, output, printed


def test_a_background_animation_reaches_the_leds_after_the_program_ends():
    source = "from microbit import *\ndisplay.show([Image('1:'), Image('2:')], 100, wait=False)"
    with boot(source) as board:
        board.run(50)
        assert board.hardware.leds.pixels[0] == 1
        board.run(100)
        assert board.hardware.leds.pixels[0] == 2


def test_a_button_held_through_a_reset_counts_once():
    with boot("from microbit import *\nsleep(200)\nprint(button_a.get_presses())") as board:
        board.hardware.buttons.hold("A")
        board.run(300)
        assert printed(board) == ["1"]


def test_the_logo_and_the_button_pins_are_bare_levels():
    with boot("""
        from microbit import *
        for _ in range(2):
            print(pin_logo.is_touched(), pin5.read_digital(), pin11.read_digital())
            sleep(100)
    """) as board:
        board.hardware.buttons.hold("AL")
        board.run(50)
        board.hardware.buttons.hold("")
        board.run(100)
        assert printed(board) == ["True 0 1", "False 1 1"]


def test_a_fault_on_the_bus_is_one_oserror():
    with boot(r"""
        from microbit import i2c
        for _ in range(2):
            try:
                print(i2c.write(0x3C, b"\x00\xe3"))
            except OSError as error:
                print(error.args)
    """) as board:
        board.hardware.i2c.fail_next(1)
        board.run(100)
        assert printed(board) == ["(19,)", "None"]


def test_a_tune_sounds_its_notes_and_rests():
    with boot("import music\nmusic.play(['a4:2', 'r', 'c#5'], wait=False)") as board:
        heard = []
        for ms in (125, 250, 250, 250):
            board.run(ms)
            heard.append(board.hardware.speaker.hz)
        assert heard == [440, 0, 554, 0]
        assert board.hardware.speaker.notes_started == 2


@pytest.mark.parametrize("mute", ["speaker.off()", "set_volume(0)"])
def test_a_muted_speaker_is_silent(mute):
    with boot(f"from microbit import *\nimport music\n{mute}\nmusic.pitch(440)") as board:
        board.run(100)
        assert board.hardware.speaker.notes_started == 0


def test_deep_sleep_is_dark_until_its_own_button_wakes_it():
    with boot("""
        import power
        from microbit import *
        display.show(Image.HAPPY)
        power.deep_sleep(wake_on=button_b)
        print("awake")
        power.deep_sleep(1000)
        print("rested")
    """) as board:
        board.hardware.buttons.hold("A")
        board.run(5000)
        assert printed(board) == [] and not any(board.hardware.leds.pixels)
        board.hardware.buttons.hold("B")
        board.run(500)
        assert printed(board) == ["awake"]
        board.run(600)
        assert printed(board) == ["rested"] and any(board.hardware.leds.pixels)


def test_power_off_ignores_even_ctrl_c():
    with boot("import power\npower.off()\nprint('on')") as board:
        board.run(100)
        board.hardware.serial.send(b"\x03")
        board.run(100)
        assert board.hardware.serial.output == b""


def test_run_every_calls_back_until_an_error():
    lines = output("""
        from microbit import *
        calls = []
        @run_every(ms=100)
        def tick():
            calls.append(running_time() // 100)
            1 / (3 - len(calls))
        sleep(450)
        print(calls)
    """)
    assert lines[-2:] == ["ZeroDivisionError: divide by zero", "[1, 2, 3]"]


def test_a_wrong_keyword_is_reported_without_the_shims_own_classes():
    lines = output("print(1, flush=True)")
    assert lines[-1] == "TypeError: print() got an unexpected keyword argument 'flush'"


def test_two_boards_talk_over_the_air():
    air, hardware = Air(), [Hardware.create(), Hardware.create()]
    for each in hardware:
        air.join(each.radio)
    source = """
        import radio
        from microbit import sleep
        sleep(20)
        radio.send(%r)
        sleep(20)
        print(radio.receive(), radio.receive())
    """
    with boot(source % "hit", hardware[0]) as one, boot(source % "stand", hardware[1]) as other:
        for board in (one, other) * 20:
            board.run(5)
        assert (printed(one), printed(other)) == (["stand None"], ["hit None"])
