"""Opens a file in headless Chromium, and takes the steps on stdin, one on each line.

    click SELECTOR [| TEXT]       with the mouse, on the first match, or the first that has TEXT
    press KEY...                  such as Tab, Enter or ArrowDown
    type TEXT
    back
    open FILE
    see SELECTOR [| TEXT]...      the matches have just these texts; none means no match
    find SELECTOR | TEXT          some match has TEXT in it
    holds EXPRESSION              of JavaScript, in which leftOf(SELECTOR) is a position

It fails as well if the page logs an error, breaks its policy, opens a dialog or loads anything.
DevTools are reached over a pipe, so no port is opened.
"""

import fcntl
import json
import os
import pathlib
import signal
import subprocess
import sys
import tempfile
import time

PATIENCE_S = 20
KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowUp": 38, "ArrowDown": 40, "Backspace": 8, "/": 191}
LEFT_OF = "selector => document.querySelector(selector).getBoundingClientRect().x"
FLAGS = [
    "--headless", "--remote-debugging-pipe", "--window-size=1280,900", "--disable-gpu",
    "--disable-dev-shm-usage", "--no-first-run", "--disable-quic", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Browser:
    def __init__(self, profile):
        commands, self.commands = os.pipe()
        replies, replies_end = os.pipe()
        self.replies = os.fdopen(replies, "rb")

        def put_pipes_in_place():
            spares = [fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (commands, replies_end)]
            os.dup2(spares[0], 3)
            os.dup2(spares[1], 4)

        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
        self.process = subprocess.Popen(
            [os.environ.get("CHROMIUM", "chromium"), *flags, f"--user-data-dir={profile}"],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            preexec_fn=put_pipes_in_place, close_fds=False, start_new_session=True)
        os.close(commands)
        os.close(replies_end)
        self.unread = b""
        self.session = None
        self.address = None
        self.faults = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        os.close(self.commands)  # on which it ends
        try:
            self.process.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)

    def receive(self):
        while b"\0" not in self.unread:
            self.unread += self.replies.read1() or sys.exit("Chromium has ended")
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method, details = message.get("method"), message.get("params")
        if method == "Page.javascriptDialogOpening":
            sys.exit(f"the page opened a dialog: {details}")
        if method == "Network.requestWillBeSent":
            address = details["request"]["url"]
            if address != self.address and not address.startswith("data:"):
                self.faults.append(f"the page loaded {address}")
        elif method in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.faults.append(json.dumps(details))
        return message

    def call(self, method, **parameters):
        request = {"id": 1, "method": method, "params": parameters}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"] if "result" in reply else sys.exit(f"{method}: {reply}")

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        return reply["result"].get("value")

    def open(self, path):
        self.address = pathlib.Path(path).resolve().as_uri()
        self.call("Page.navigate", url=self.address)
        address = json.dumps(self.address)
        self.holds(f"location.href == {address} && document.readyState == 'complete'")

    def wait_for(self, expression, accepts):
        """A view is drawn a moment after its link is followed."""
        deadline = time.monotonic() + PATIENCE_S
        while not accepts(value := self.evaluate(expression)):
            if self.faults or time.monotonic() > deadline:
                sys.exit(f"found {value!r}\n" + "\n".join(self.faults))
            time.sleep(0.02)
        return value

    def holds(self, expression):
        self.wait_for(f"(leftOf => {expression})({LEFT_OF})", lambda value: value is True)

    def see(self, selector, *texts):
        self.wait_for(texts_of(selector), lambda found: found == list(texts))

    def find(self, selector, part):
        self.wait_for(texts_of(selector), lambda found: any(part in text for text in found))

    def click(self, selector, part=""):
        place = self.wait_for(f"""(target => {{
            target?.scrollIntoView({{block: "center"}});
            const box = target?.getClientRects()[0];
            return box && {{x: box.x + box.width / 2, y: box.y + box.height / 2}};
        }})({matches_of(selector)}
            .find(one => one.textContent.includes({json.dumps(part)})))""", bool)
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def press(self, keys):
        for key in keys.split():
            text = {"Enter": "\r", "/": "/"}.get(key, "")
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES[key])

    def type(self, text):
        self.call("Input.insertText", text=text)

    def back(self):
        self.evaluate("history.back()")


def matches_of(selector):
    return f"[...document.querySelectorAll({json.dumps(selector)})]"


def texts_of(selector):
    return f"{matches_of(selector)}.map(one => one.textContent.trim())"


def main():
    signal.alarm(6 * PATIENCE_S)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.open(sys.argv[1])
            for step in filter(None, map(str.strip, sys.stdin)):
                print(step, flush=True)
                verb, _, arguments = step.partition(" ")
                getattr(browser, verb)(*filter(None, arguments.split(" | ")))
            browser.evaluate("new Promise(done => requestAnimationFrame(() => done()))")
        finally:
            browser.close()
    sys.exit("\n".join(browser.faults) or None)


if __name__ == "__main__":
    main()
