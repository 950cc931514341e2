"""Each board has its own modules, and only those that a micro:bit has."""

import sys

import pytest

from host_sim.board import Hardware, SimError
from host_sim.shim import ShimBoard
from support.shim import boot, output, printed


def test_the_shim_is_in_use_although_the_stubs_are_loaded():
    import microbit as stubs

    with boot("import microbit\nmicrobit.display.set_pixel(1, 0, 7)") as board:
        board.run(100)
        assert board.hardware.leds.rows()[0] == [0, 7, 0, 0, 0]
    assert sys.modules["microbit"] is stubs


def test_a_programs_modules_stay_out_of_the_hosts():
    source = "import dealer, radio, sys, utime\nprint(list(sys.modules))"
    before = dict(sys.modules)
    assert output(source, dealer="") == ["['dealer']"]
    assert sys.modules == before


def test_boards_share_no_state():
    source = """
        import builtins, counter, sys
        from microbit import sleep
        print("mark" in sys.argv, hasattr(builtins, "mark"))
        sys.argv.append("mark")
        builtins.mark = True
        for _ in range(2):
            counter.n += 1
            print(counter.n)
            sleep(100)
    """
    with boot(source, counter="n = 0") as first, boot(source, counter="n = 0") as second:
        for board in (first, second) * 3:
            board.run(60)
        assert printed(first) == printed(second) == ["False False", "1", "2"]


@pytest.mark.parametrize("name", ["json", "typing", "__future__", "os.path", "host_sim"])
def test_host_modules_cannot_be_imported(name):
    assert output(f"import {name}")[-1] == f"ImportError: no module named '{name}'"


def test_from_import_does_not_find_the_hosts_submodules():
    assert output("from os import path")[-1].startswith("ImportError")


def test_a_file_comes_before_a_u_module_but_not_before_a_built_in_one():
    source = "import random, math\nprint(random.mine, hasattr(math, 'mine'))"
    assert output(source, random="mine = 1", math="mine = 1") == ["1 False"]


def test_exec_sees_the_boards_builtins_in_any_namespace():
    source = """
        file = open("parts.py")
        exec(file.read(10))
        space = {}
        exec(file.read(), space)
        print(chips, space["now"] < 100, eval("chips + 1"))
    """
    parts = "chips = 5\nimport microbit\nnow = microbit.running_time()"
    assert output(source, parts=parts) == ["5 True 6"]


def test_the_blank_flash_reads_as_erased():
    source = "from machine import *\nprint(mem8[0x6CFFF], mem16[0x68000], mem32[0x68000])"
    assert output(source) == ["255 65535 -1"]


def test_the_noise_source_decides_the_random_numbers_and_the_id():
    def draw(seed: int) -> list[str]:
        source = "import machine, random\nprint(random.random())\nprint(machine.unique_id())"
        with boot(source, Hardware.create(seed=seed)) as board:
            board.run(100)
            return printed(board)

    assert draw(1) == draw(1)
    assert len(set(draw(1) + draw(2))) == 4


def test_the_files_must_fit_a_v2_but_the_rom_need_not():
    ShimBoard({"main.py": b"#" * 20_150}, rom={"big.py": b"#" * 99_999}).close()
    with pytest.raises(SimError, match="need 161 chunks"):
        ShimBoard({"main.py": b"#" * 20_151})
