"""Tests that only a real browser can do. `make test-browser` runs them."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.serving.hosting import PATIENCE_SECONDS


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.fail("chromium is not on PATH.", pytrace=False)
    with sync_playwright() as playwright:
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not as_root, args=flags)


@pytest.fixture
def page(browser):
    with browser.new_context(ignore_https_errors=True) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []
