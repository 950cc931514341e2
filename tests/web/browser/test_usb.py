"""Sending, with a stand-in for the Foundation's library and an emulated board behind it."""

import json

import pytest
from playwright.sync_api import expect

from bitjack.build import build
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.cable import Cable

pytestmark = pytest.mark.slow


def test_the_save_is_kept_even_through_a_failed_flash(tab):
    board = EmulatedBoard(build(Settings(bank=770), ["v1"]).hex, "v1")
    driver = Driver(board)
    driver.wait_for("ask")
    while driver.answer("B") != "ask what=bet":
        pass
    bank = driver.lines[-2].partition("bank=")[2]
    cable = Cable(tab, "v1", board)

    cable.comes_loose = True
    tab.visit("#put").button("Send to micro:bit").click()
    expect(tab.trouble).to_contain_text("unplugged")

    cable.comes_loose = False
    tab.page.reload()
    tab.button("Send to micro:bit").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text(f"a copy with {bank} chips")
    tab.button("Put the copy back").click()
    expect(tab.news).to_contain_text("Sent to the micro:bit V1, and kept its save")
    tab.wait_for(rf"offer stake=10 bank={bank}\s+ask what=bet")
    assert tab.stored("usb:1234") == {}

    stale = {"save0": "1 2 3"}
    tab.page.evaluate("text => localStorage.setItem('bitjack:usb:1234', text)", json.dumps(stale))
    tab.button("Send to micro:bit").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text(f"This micro:bit has {bank} chips")
    tab.button("Leave it alone").click()
    expect(tab.news).to_contain_text("nothing was erased")
    assert (cable.flashes, tab.stored("usb:1234")) == (2, stale)


def test_a_board_that_cannot_be_read_is_erased_only_after_asking(tab):
    cable = Cable(tab, "v2")
    tab.visit("?game=higher-lower#put").button("Send to micro:bit").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("is silent")
    tab.button("Leave it alone").click()
    expect(tab.news).to_contain_text("nothing was erased")
    assert cable.flashes == 0

    tab.button("Send to micro:bit").click()
    tab.button("Erase and send").click()
    tab.wait_for("ask what=guess")


def test_the_real_library_with_no_board_chosen(new_tab):
    none_chosen = """if (navigator.usb) navigator.usb.requestDevice = async () => {
      throw new DOMException("No device selected.", "NotFoundError");
    }"""
    tab = new_tab(script=none_chosen).visit("#put")
    tab.button("Send to micro:bit").click()
    expect(tab.trouble).to_contain_text("No micro:bit was chosen")
