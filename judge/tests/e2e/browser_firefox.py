"""Drives Firefox for browser.py, by its Marionette protocol on a loopback port of its choosing."""

import json
import os
import pathlib
import signal
import socket
import subprocess
import sys
import time

SETTINGS = {"marionette.port": 0, "network.dns.disabled": True, "fission.autostart": False,
            "dom.ipc.processPrelaunch.enabled": False, "remote.prefs.recommended": True}
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Control": "\ue009",
        "Escape": "\ue00c", "ArrowUp": "\ue013", "ArrowDown": "\ue015"}
WATCH_FOR_ERRORS = """for (const type of ["error", "unhandledrejection"]) addEventListener(type,
    event => document.documentElement.dataset.fault = event.message ?? event.reason);"""


class Firefox:
    def __init__(self, profile):
        self.profile = pathlib.Path(profile)
        (self.profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in SETTINGS.items()))
        self.process = subprocess.Popen(
            ["firefox", "--headless", "--marionette", "--no-remote", "--profile", profile,
             "--width", "1280", "--height", "900"],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={**os.environ, "HOME": profile}, start_new_session=True)
        self.connection = self.replies = None
        self.tabs = []
        self.faults = []

    def start(self):
        port = self.profile / "MarionetteActivePort"
        while not port.exists() or not port.read_text():
            if self.process.poll() is not None:
                sys.exit("Firefox has ended")
            time.sleep(0.05)
        self.connection = socket.create_connection(("127.0.0.1", int(port.read_text())))
        self.replies = self.connection.makefile("rb")
        self.receive()
        self.call("NewSession")
        self.tabs.append(self.call("GetWindowHandle")["value"])

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)

    def receive(self):
        length = b""
        while not length.endswith(b":"):
            length += self.replies.read(1) or sys.exit("Firefox has ended")
        return json.loads(self.replies.read(int(length[:-1])))

    def call(self, command, **parameters):
        text = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.connection.sendall(b"%d:%s" % (len(text), text))
        _, _, error, result = self.receive()
        if error and "Document was unloaded" in error["message"]:
            return {"value": None}
        return sys.exit(f"{command}: {error['message']}") if error else result

    def tab(self, number):
        if int(number) > len(self.tabs):
            self.tabs.append(self.call("NewWindow", type="tab")["handle"])
        self.call("SwitchToWindow", handle=self.tabs[int(number) - 1])

    def evaluate(self, expression):
        """A page that is being replaced has no answer."""
        answer = self.call("ExecuteScript", args=[], script=f"""
            return Promise.resolve().then(() => {expression}).catch(() => null)
                .then(value => [value, document.documentElement.dataset.fault]);""")["value"]
        value, fault = answer or (None, None)
        self.faults += [fault] * bool(fault)
        return value

    def navigate(self, address):
        self.call("Navigate", url=address)
        self.call("ExecuteScript", args=[], script=WATCH_FOR_ERRORS)

    def click_at(self, x, y):
        actions = [{"type": "pointerMove", "x": int(x), "y": int(y)},
                   {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.call("PerformActions", actions=[{"type": "pointer", "id": "a", "actions": actions}])

    def send_keys(self, strokes):
        actions = [{"type": kind, "value": KEYS.get(key, key)} for kind, key in strokes]
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def press_key(self, key, with_control):
        keys = ["Control"] * with_control + [key]
        self.send_keys([("keyDown", one) for one in keys] + [("keyUp", one) for one in keys[::-1]])

    def type(self, text):
        self.send_keys([(kind, letter) for letter in text for kind in ("keyDown", "keyUp")])
