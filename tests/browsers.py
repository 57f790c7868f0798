"""Stock Chromium and Firefox, headless and offline, driven through the W3C's WebDriver BiDi.

Firefox speaks that protocol itself, and Chromium through chromedriver.
"""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-back-forward-cache",
    "--disable-site-isolation-trials",
    "--disable-smooth-scrolling",
    "--disable-features=RenderDocument,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "general.smoothScroll": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "browser.sessionhistory.max_total_viewers": 0,
    "fission.autostart": False,
}
KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue007",
    "Shift": "\ue008",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "Left": "\ue012",
    "Up": "\ue013",
    "Right": "\ue014",
    "Down": "\ue015",
}
PATIENCE = 120  # Seconds.


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")


@contextmanager
def started(browser, folder):
    """A `Tab` of "chromium" or "firefox", which keeps its files in the folder."""
    client = pytest.importorskip("websockets.sync.client", reason="needs the websockets package")
    if browser == "firefox":
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_SETTINGS.items())
        (folder / "user.js").write_text("".join(lines))
        command = [program("firefox-esr", "firefox"), "--headless", "--remote-debugging-port=0", "--profile", folder]
        wanted = {}
    else:
        command = [program("chromedriver"), "--port=0"]
        wanted = {"goog:chromeOptions": {"binary": program("chromium", "google-chrome"), "args": CHROMIUM_FLAGS}}
    log = folder / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (port := re.search(r"(?:listening on ws://\S+:|successfully on port )(\d+)\D", log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            with client.connect(f"ws://127.0.0.1:{port[1]}/session", proxy=None, max_size=None) as socket:
                tab = Tab(socket, wanted)
                try:
                    yield tab
                finally:
                    tab.send("session.end")
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket, capabilities):
        self.socket, self.sent, self.logged = socket, 0, []
        self.send("session.new", capabilities={"alwaysMatch": capabilities})
        self.send("session.subscribe", events=["log.entryAdded"])
        # In Firefox's first tab, the address bar would keep the focus.
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE))).get("id") != self.sent:
            if reply.get("method") == "log.entryAdded":
                self.logged.append(reply["params"]["text"])
        assert "result" in reply, reply
        return reply["result"]

    def open(self, address, size):
        self.resize(size)
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def resize(self, size):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": size[0], "height": size[1]})

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def run(self, expression):
        """The value of some JavaScript, which may `await`."""
        wrapped = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        reply = self.send("script.evaluate", expression=wrapped, target={"context": self.context}, awaitPromise=True)
        assert "result" in reply, reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def each(self, selector, expression):
        """The expression's value for each element that matches, which it knows as `one`."""
        return self.run(f"Promise.all([...document.querySelectorAll({json.dumps(selector)})].map(one => {expression}))")

    def texts(self, selector):
        return self.each(selector, "one.textContent.trim()")

    def boxes(self, selector):
        return self.each(selector, "one.getBoundingClientRect()")

    def shares_in_view(self, selector):
        """How much of each element no edge of the window or of a scrolling part cuts off."""
        observer = "new IntersectionObserver(([seen], self) => (self.disconnect(), done(seen.intersectionRatio)))"
        return self.each(selector, f"new Promise(done => {observer}.observe(one))")

    def in_view(self, selector):
        return min(self.shares_in_view(selector), default=0) > 0.97

    def settle(self):
        """Waits for the events that come with the next frame."""
        self.run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def press(self, *chords):
        """Each is a key, or several such as "Shift+Left"."""
        actions = []
        for chord in chords:
            keys = [KEYS.get(name, name) for name in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._perform("key", actions)

    def click(self, selector):
        """With the mouse, on the first match."""
        self.run(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})")
        self.settle()
        box = self.boxes(selector)[0]
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        buttons = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *buttons])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
