"""Drives Chromium for browser.py. DevTools are reached over a pipe, so no port is opened."""

import base64
import fcntl
import json
import os
import pathlib
import re
import subprocess
import sys

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowUp": 38, "ArrowDown": 40, "Backspace": 8,
             "/": 191}
PAGE_IS_GONE = re.compile("target navigated|context was destroyed|Cannot find (default )?context")
FLAGS = [
    "--headless", "--remote-debugging-pipe", "--window-size=1280,900", "--disable-gpu",
    "--disable-dev-shm-usage", "--no-first-run", "--disable-quic", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Chromium:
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
        self.tabs = []
        self.places = {"data:"}
        self.faults = []

    def start(self):
        self.tab("1")

    def close(self):
        os.close(self.commands)  # on which it ends

    def tab(self, number):
        if int(number) > len(self.tabs):
            self.session = None
            target = self.call("Target.createTarget", url="about:blank")
            self.session = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
            self.tabs.append(self.session)
            for domain in ("Page", "Runtime", "Log", "Network"):
                self.call(f"{domain}.enable")
        self.session = self.tabs[int(number) - 1]
        self.call("Page.bringToFront")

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
            if not address.startswith(tuple(self.places)):
                self.faults.append(f"the page loaded {address}")
        elif method in ("Runtime.exceptionThrown", "Log.entryAdded"):
            # A server that refuses an edit, or has stopped, is for the page to deal with.
            entry = details.get("entry", {})
            if entry.get("source") != "network" or not entry.get("url", "").endswith("/sync"):
                self.faults.append(json.dumps(details))
        return message

    def ask(self, method, **parameters):
        request = {"id": 1, "method": method, "params": parameters}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        return reply

    def call(self, method, **parameters):
        reply = self.ask(method, **parameters)
        return reply["result"] if "result" in reply else sys.exit(f"{method}: {reply}")

    def evaluate(self, expression):
        """A page that is being replaced has no answer."""
        reply = self.ask("Runtime.evaluate", expression=expression, returnByValue=True,
                         awaitPromise=True)
        if "result" in reply:
            return reply["result"]["result"].get("value")
        return None if PAGE_IS_GONE.search(reply["error"]["message"]) else sys.exit(str(reply))

    def navigate(self, address):
        self.places.add(address.partition("#")[0])
        self.call("Page.navigate", url=address)

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, x=x, y=y)

    def press_key(self, key, with_control):
        text = "" if with_control else {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      modifiers=2 * with_control,
                      windowsVirtualKeyCode=KEY_CODES.get(key) or ord(key.upper()))

    def type(self, text):
        self.call("Input.insertText", text=text)

    def width(self, pixels):
        self.call("Emulation.setDeviceMetricsOverride", width=int(pixels), height=900,
                  deviceScaleFactor=1, mobile=False)

    def screenshot(self, path):
        picture = self.call("Page.captureScreenshot")["data"]
        pathlib.Path(path).write_bytes(base64.b64decode(picture))

    def paper(self, path):
        pathlib.Path(path).write_bytes(base64.b64decode(self.call("Page.printToPDF")["data"]))
