"""Nothing is lost to a second tab, a second site, a new release or a lost connection."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from bench.chromium import serving
from bitjack.site.assemble import RELEASE, RELEASE_CHECK, publish
from support.web import Tab

pytestmark = pytest.mark.slow

AT_THE_BET = r"ask what=bet\s*$"
SAVE = "save:blackjack:500:board1"
NO_PYTHON = "delete WebAssembly.Suspending"


def publish_again(host, work, edit=lambda text: text):
    """A new release, with "New" in its title, and `edit` made to its scripts."""
    [old] = (path for path in host.iterdir() if RELEASE.fullmatch(path.name))
    new = shutil.copytree(old, work / "new")
    for script in new.glob("*.js"):
        script.write_text(edit(script.read_text("utf-8")), "utf-8")
    page = (host / "index.html").read_text("utf-8").replace(old.name, "release")
    (new / "index.html").write_text(page.replace("<title>", "<title>New "), "utf-8")
    worker = (host / "service-worker.js").read_bytes().partition(b"\n")[2]
    (new / "service-worker.js").write_bytes(worker)
    shutil.copy(host / RELEASE_CHECK, new)
    publish(new, host)
    assert not old.exists()
    return new


def cards_in_play(tab):
    return re.findall(r"\w+[♠♥♦♣]", tab.page.locator(".caption").inner_text())


def test_a_hand_of_a_ride_survives_a_second_tab_and_another_game(tab):
    tab.visit().wait_for(AT_THE_BET)
    tab.answer(tab.button("The Ride").click)
    while tab.answer("b") != "move":
        pass
    cards, saved = cards_in_play(tab), tab.stored(SAVE)
    assert cards

    second = Tab(tab.page.context.new_page(), tab.home).visit()
    expect(second.news).to_contain_text("running in another tab")
    assert not second.lines()
    second.button("Play here").click()
    second.wait_for(r"ask what=move\s*$")
    expect(tab.news).to_contain_text("running in another tab")
    second.field("Game").select_option("higher-lower")
    second.wait_for("ask what=guess")
    expect(tab.news).to_have_count(0)
    assert tab.stored(SAVE) == saved

    tab.set_hidden(True)
    second.page.go_back()
    second.wait_for(r"boot [\s\S]*boot [\s\S]*ask what=move\s*$")
    assert cards_in_play(second) == cards


def test_a_tab_that_comes_back_carries_on_from_the_other_ones_play(tab):
    tab.visit().wait_for(AT_THE_BET)
    tab.set_hidden(True)
    second = Tab(tab.page.context.new_page(), tab.home).visit()
    second.wait_for(AT_THE_BET)
    bank = second.play_until_the_bank_changes()
    second.page.close()
    tab.set_hidden(False)
    tab.wait_for(rf"bank={bank}\s+" + AT_THE_BET)


def test_two_sites_keep_apart_and_a_new_default_hides_no_bankroll(new_tab, site, tmp_path):
    host = tmp_path / "host"
    for name in ("one", "two"):
        shutil.copytree(site, host / name)
    with serving(host) as home:
        tab = new_tab(home).visit("one/")
        tab.wait_for(AT_THE_BET)
        bank = tab.play_until_the_bank_changes()
        tab.visit("two/").wait_for(r"bank=500\s+" + AT_THE_BET)

        new = publish_again(host / "one", tmp_path, lambda js: js.replace("bank:500", "bank:1000"))
        assert any("bank:1000" in script.read_text("utf-8") for script in new.glob("*.js"))
        expect(tab.visit("one/").page).to_have_title(re.compile("^New "))
        tab.wait_for(AT_THE_BET)
        assert tab.bank() == bank


def test_a_cached_page_of_a_deleted_release_is_replaced(new_tab, site, tmp_path):
    host = shutil.copytree(site, tmp_path / "host")
    os.utime(host / "index.html", (0, 0))  # so old that a browser trusts its cached copy
    with serving(host) as home:
        tab = new_tab(home, script=NO_PYTHON).visit()
        expect(tab.trouble).to_be_visible()
        tab.page.goto("about:blank")
        publish_again(host, tmp_path)
        expect(tab.visit().page).to_have_title(re.compile("^New "))


def test_it_works_offline_and_a_new_release_keeps_the_bankroll(new_tab, site, tmp_path):
    host = shutil.copytree(site, tmp_path / "host")
    with serving(host) as home:
        tab = new_tab(home, service_workers="allow").visit()
        tab.wait_for(AT_THE_BET)
        bank = tab.play_until_the_bank_changes()
        expect(tab.page.locator("#offline")).to_be_visible()

        new = publish_again(host, tmp_path)
        tab.page.reload()
        assert tab.page.title().startswith("New ")
        installed = """async () => {
          const releases = await caches.keys();
          const { installing, waiting } = await navigator.serviceWorker.ready;
          return releases.length == 2 && !installing && !waiting;
        }"""
        tab.until(lambda: tab.page.evaluate(installed))

    tab.visit("?game=blackjack")  # the host has gone
    assert tab.page.title().startswith("New ")
    tab.wait_for(AT_THE_BET)
    assert tab.bank() == bank
    assert tab.download(tab.main_button).read_bytes() == (new / "bitjack.hex").read_bytes()
