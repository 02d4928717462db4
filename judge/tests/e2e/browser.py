"""Opens a file or an address in a headless browser, and takes the steps on stdin, one on each line.

    click SELECTOR [| TEXT]       with the mouse, on the first match, or the first that has TEXT
    press KEY...                  such as Tab, Enter, n or Control+Enter
    type TEXT
    back
    open PLACE                    @FILE stands for the address in that file
    tab NUMBER                    from 1; one more than there are opens a new one
    width PIXELS                  Chromium only, as are the next two
    screenshot FILE
    paper FILE                    prints it as PDF
    shell COMMAND                 for bash, which has to succeed
    see SELECTOR [| TEXT]...      the matches have just these texts or values; none means no match
    find SELECTOR | TEXT          some match has TEXT in it
    holds EXPRESSION              of JavaScript, in which leftOf(SELECTOR) is a position, and
                                  inView(SELECTOR) says that it can be seen without scrolling

It fails as well if the page has an error. In Chromium it also fails if the page breaks its policy,
opens a dialog or loads anything from elsewhere. $TEST_BROWSER is chromium or firefox.
"""

import json
import os
import pathlib
import signal
import subprocess
import sys
import tempfile
import time

from browser_chromium import Chromium
from browser_firefox import Firefox

PATIENCE_S = 20
HELPERS = """
    const boxOf = selector => document.querySelector(selector).getBoundingClientRect();
    const leftOf = selector => boxOf(selector).x;
    const inView = selector => [boxOf(selector).left + 2, boxOf(selector).right - 2].every(
        (x, end) => (end === 1 && x < innerWidth) || document.querySelector(selector).contains(
            document.elementFromPoint(x, boxOf(selector).top + 8)));"""


class Steps:
    def __init__(self, browser):
        self.browser = browser

    def __getattr__(self, name):
        return getattr(self.browser, name)

    def open(self, place):
        if place.startswith("@"):
            address = pathlib.Path(place[1:]).read_text().strip()
        else:
            path, mark, view = place.partition("#")
            address = pathlib.Path(path).resolve().as_uri() + mark + view
        self.browser.evaluate("document.documentElement.dataset.old = 'yes'")
        self.browser.navigate(address)
        if "#" in address:  # which alone does not load the page again
            self.browser.evaluate("document.documentElement.dataset.old && location.reload()")
        self.holds("!document.documentElement.dataset.old && document.readyState == 'complete'")

    def wait_for(self, expression, accepts):
        """A view is drawn a moment after its link is followed."""
        deadline = time.monotonic() + PATIENCE_S
        while not accepts(value := self.browser.evaluate(expression)):
            if self.browser.faults or time.monotonic() > deadline:
                sys.exit(f"found {value!r}\n" + "\n".join(self.browser.faults))
            time.sleep(0.02)
        return value

    def holds(self, expression):
        self.wait_for(f"(() => {{ {HELPERS} return {expression}; }})()", lambda x: x is True)

    def see(self, selector, *texts):
        self.wait_for(texts_of(selector), lambda found: found == list(texts))

    def find(self, selector, part):
        self.wait_for(texts_of(selector), lambda found: any(part in text for text in found or []))

    def click(self, selector, part=""):
        self.browser.click_at(**self.wait_for(f"""(target => {{
            target?.scrollIntoView({{block: "center"}});
            const box = target?.getClientRects()[0];
            return box && {{x: box.x + box.width / 2, y: box.y + box.height / 2}};
        }})({matches_of(selector)}
            .find(one => one.textContent.includes({json.dumps(part)})))""", bool))

    def press(self, keys):
        for chord in keys.split():
            self.browser.press_key(chord.removeprefix("Control+"), chord.startswith("Control+"))

    def back(self):
        self.browser.evaluate("history.back()")

    def shell(self, *parts):
        subprocess.run(["bash", "-ec", " | ".join(parts)], stdin=subprocess.DEVNULL, check=True)


def matches_of(selector):
    return f"[...document.querySelectorAll({json.dumps(selector)})]"


def texts_of(selector):
    return (f"{matches_of(selector)}.map(one => "
            "(one.matches('input, textarea, select') ? one.value : one.textContent).trim())")


def main():
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("the steps took too long"))
    signal.alarm(12 * PATIENCE_S)
    kind = Firefox if os.environ.get("TEST_BROWSER") == "firefox" else Chromium
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = kind(profile)
        steps = Steps(browser)
        try:
            browser.start()
            steps.open(sys.argv[1])
            for step in filter(None, map(str.strip, sys.stdin)):
                print(step, flush=True)
                verb, _, arguments = step.partition(" ")
                getattr(steps, verb)(*filter(None, arguments.split(" | ")))
            browser.evaluate("new Promise(done => setTimeout(() => done(), 20))")
        finally:
            browser.close()
            try:
                browser.process.wait(PATIENCE_S)
            except subprocess.TimeoutExpired:
                os.killpg(browser.process.pid, signal.SIGKILL)
    sys.exit("\n".join(browser.faults) or None)


if __name__ == "__main__":
    main()
