"""Sending, through the Foundation's real library, to a faked DAPLink with the emulator behind."""

import pytest
from playwright.sync_api import expect

from bitjack.build import build
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.daplink import PluggedIn
from support.web import NO_ROOM

pytestmark = pytest.mark.slow

SEND = "Send to micro:bit"


def v1_with_a_save():
    board = EmulatedBoard(build(Settings(bank=770), ["v1"]).hex, "v1")
    driver = Driver(board)
    driver.wait_for("ask")
    return board, driver, win_or_lose(driver, 770)


def win_or_lose(driver, bank):
    """Returns the new bank."""
    while driver.answer("B") != "ask what=bet" or driver.lines[-2].endswith(f"bank={bank}"):
        pass
    return int(driver.lines[-2].partition("bank=")[2])


def test_a_save_survives_play_during_the_build_and_two_failed_flashes(tab):
    board, driver, bank = v1_with_a_save()
    usb = PluggedIn(tab, "v1", board)
    tab.visit("#put").button(SEND).wait_for()
    usb.set_fault("unplug")
    tab.button(SEND).click()
    expect(tab.page.get_by_role("progressbar", name="Building for a V1")).to_be_visible()
    bank = win_or_lose(driver, bank)
    expect(tab.trouble).to_contain_text("unplugged")

    tab.page.reload()
    expect(tab.news).to_contain_text("may hold the only copy")
    usb.set_fault("write error")  # which the library ignores
    tab.button(SEND).click()
    expect(tab.dialog).to_contain_text(f"a copy with {bank} chips")
    tab.button("Put the copy back").click()
    expect(tab.trouble).to_contain_text("The game did not start")
    expect(tab.news).to_contain_text("may hold the only copy")
    assert not usb.is_held

    usb.set_fault("")
    tab.button(SEND).click()
    tab.button("Put the copy back").click()
    expect(tab.news).to_have_text(
        f"Sent bitjack to the micro:bit V1, and kept its save ({bank} chips)."
    )
    tab.wait_for(rf"bank={bank}\s+ask what=bet")
    assert tab.stored("usb:1234") == {}

    for hidden in (True, False):
        tab.set_hidden(hidden)
        tab.until(lambda hidden=hidden: usb.is_held != hidden)
    tab.button("Disconnect").click()
    tab.until(lambda: not usb.is_held)


def test_a_save_is_put_at_risk_or_erased_only_after_asking(new_tab):
    board, _, bank = v1_with_a_save()
    tab = new_tab(script=NO_ROOM)
    usb = PluggedIn(tab, "v1", board)
    tab.visit("?bank=1230#put").button(SEND).click()
    expect(tab.dialog).to_contain_text(f"has {bank} chips. It gets 1,230 chips only if")
    tab.button("Keep the board's").click()
    expect(tab.dialog).to_contain_text("cannot keep a copy")
    tab.button("Leave it alone").click()
    expect(tab.news).to_have_text("Nothing was sent, and nothing was erased.")
    tab.wait_for(rf"bank={bank}\s+ask what=bet")  # its game is running again
    assert usb.erasures == 0

    tab.button("Send afresh").click()
    expect(tab.dialog).to_contain_text(f"has {bank} chips")
    tab.button("Start afresh").click()
    expect(tab.news).to_have_text("Sent blackjack-1230chips to the micro:bit V1.")
    tab.wait_for(r"bank=1230\s+ask what=bet")


def test_a_silent_v2_is_erased_only_after_asking(tab):
    usb = PluggedIn(tab, "v2")
    tab.visit("?game=higher-lower#put").button(SEND).click()
    expect(tab.dialog).to_contain_text("is silent")
    assert usb.erasures == 0
    tab.button("Erase and send").click()
    expect(tab.news).to_have_text("Sent higher-lower to the micro:bit V2.")
    tab.wait_for("ask what=guess")


def test_each_failure_has_its_own_cure_and_lets_go_of_the_board(tab):
    usb = PluggedIn(tab, "v1")
    tab.visit("?game=radio#put")
    expect(tab.page.locator("#works-on")).to_have_text("a V2")
    for fault, cure in (
        ("none chosen", "try another USB cable"),
        ("click expired", "Press Send again"),
        ("denied", "udev rule"),
        ("in use", "Another tab or program"),
        ("", "needs a micro:bit V2, and this is a V1"),
    ):
        usb.set_fault(fault)
        tab.button(SEND).click()
        expect(tab.trouble).to_contain_text(cure)
        tab.until(lambda: not usb.is_held)
    assert usb.erasures == 0
