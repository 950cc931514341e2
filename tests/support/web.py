"""The web page, as a test uses it."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

TIMEOUT_MS = 300_000  # a build in the page, on a busy machine
expect.set_options(timeout=TIMEOUT_MS)

COUNT_MESSAGES = """
window.sentToWorkers = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...words) { sentToWorkers++; post.apply(this, words); };
"""
NO_ROOM = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') };"
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Tab:
    def __init__(self, page, home):
        self.page, self.home = page, home
        self.log = page.get_by_role("log").first
        self.trouble = page.locator(".status[data-kind=trouble]:visible")
        self.news = page.locator(".status[data-kind=news]:visible")
        self.dialog = page.get_by_role("dialog")
        self.main_button = page.locator("#download")
        self.editor = page.get_by_role("textbox", name="Program")

    def visit(self, rest=""):
        self.page.goto(self.home + rest)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.locator("section:not([hidden])").get_by_label(label, exact=True)

    def go_to(self, section):
        self.page.get_by_role("navigation").get_by_role("link", name=section).click()

    def set_hidden(self, hidden):
        self.page.evaluate(SET_HIDDEN, hidden)

    def lines(self):
        return self.log.inner_text().splitlines()

    def wait_for(self, pattern):
        """Wait until the log matches. `$` is the end of the whole log."""
        expect(self.log).to_contain_text(re.compile(pattern), use_inner_text=True)

    def until(self, condition):
        for _ in range(TIMEOUT_MS // 50):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("it never happened")

    def answer(self, act):
        """Press a key or call `act`, and return the next question."""
        before = len(self.lines())
        act() if callable(act) else self.page.keyboard.press(act)

        def questions():
            return [line for line in self.lines()[before:] if line.startswith("ask ")]

        self.until(questions)
        return questions()[-1].removeprefix("ask what=")

    def play_until_the_bank_changes(self):
        start = self.bank()
        while self.answer("b") != "bet" or self.bank() == start:
            pass
        return self.bank()

    def bank(self):
        return int(re.findall(r"\bbank=(\d+)", self.log.inner_text())[-1])

    def stored(self, key):
        key = f"bitjack:{urlsplit(self.home).path}:{key}"
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", key) or "{}")

    def download(self, control):
        with self.page.expect_download() as download:
            control.click()
        return Path(download.value.path())

    def type_program(self, text):
        self.editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def run(self, text):
        self.type_program(text)
        self.page.locator("#run").click()

    def open_file(self, name, data):
        self.editor.wait_for()  # until then, nothing listens for the file
        self.page.locator("#upload").set_input_files({"name": name, "mimeType": "", "buffer": data})

    def leds(self):
        return self.page.locator(".microbit:visible").first.get_attribute("data-leds")
