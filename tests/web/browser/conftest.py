"""These tests drive the built site in Chromium. `make test-web` runs them.

BITJACK_SITE may name a site that is already built, to save the time.
"""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from bench.chromium import launch_chromium, serving
from bitjack.site.assemble import write_site
from support.web import TIMEOUT_MS, Tab

SUB_PATH = "school/year 8/"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / SUB_PATH
    if built := os.environ.get("BITJACK_SITE"):
        shutil.copytree(Path(built), folder)
    else:
        write_site(folder)
    return folder


@pytest.fixture(scope="session")
def address(site):
    with serving(site.parents[1]) as host:
        yield host + SUB_PATH.replace(" ", "%20")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_tab(browser, address):
    """Each tab is in a new profile. It fails the test if it has an error, or leaves the site."""
    profiles, faults = [], []

    def make(home=address, script="", **options):
        profile = browser.new_context(**{"service_workers": "block"} | options)
        profiles.append(profile)
        profile.set_default_timeout(TIMEOUT_MS)
        profile.add_init_script(script)
        profile.on("weberror", lambda error: faults.append(error.error))
        ours = (home, "blob:", "data:")
        profile.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        return Tab(profile.new_page(), home)

    yield make
    for profile in profiles:
        for page in profile.pages:  # pytest shows this if the test failed
            print(page.url, page.locator(".status:visible, dialog[open]").all_inner_texts())
        profile.close()
    assert not faults


@pytest.fixture
def tab(new_tab):
    return new_tab()
