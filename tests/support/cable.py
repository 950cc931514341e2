"""A stand-in for the Foundation's USB library, with an emulated board behind it."""

from host_sim.emulator import EmulatedBoard

STAND_IN = """
export function createUSBConnection() {
  let hear, version, polling;
  const poll = async () => {
    const data = await cable("poll");
    if (data) hear({ data });
    setTimeout(poll, 10);
  };
  return {
    async initialize() {},
    async clearDevice() {},
    addEventListener(type, listener) { if (type == "serialdata") hear = listener; },
    async connect() { version = await cable("version"); polling ??= poll(); },
    getBoardVersion: () => version,
    getDeviceId: () => 1234,
    serialWrite: (text) => cable("write", text),
    async flash(source, { progress }) {
      progress("FullFlashing", 0.5);
      const code = await cable("flash", await source(version));
      if (code) throw Object.assign(new Error(code), { code });
    },
  };
}
"""


class Cable:
    """With no `board`, what is plugged in stays silent, as one without MicroPython does."""

    def __init__(self, tab, model, board=None):
        self.model, self.board = model, board
        self.flashes = 0
        self.comes_loose = False
        tab.page.expose_function("cable", lambda name, *given: getattr(self, name)(*given))
        tab.page.route(
            "**/connection-*.js",
            lambda route: route.fulfill(body=STAND_IN, content_type="text/javascript"),
        )

    def version(self):
        return self.model.upper()

    def poll(self):
        if not self.board:
            return ""
        self.board.run(20)
        return self.board.hardware.serial.take().decode(errors="replace")

    def write(self, text):
        if self.board:
            self.board.hardware.serial.send(text.encode())

    def flash(self, hex_text):
        self.flashes += 1
        self.board = None if self.comes_loose else EmulatedBoard(hex_text, self.model)
        return "device-disconnected" if self.comes_loose else ""
