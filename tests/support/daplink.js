// Replaces navigator.usb with one micro:bit's DAPLink, for the Foundation's real library to drive.
// What reaches the board itself goes to daplink.py, through `microbit(method, ...arguments)`.
// A test sets `daplink.fault`: "none chosen", "click expired", "denied", "in use", "unplug" or
// "write error". The last two strike part of the way through a flash.
(() => {
  const PACKET = 64;
  const FAULTY_WRITE = 500;
  const DHCSR = 0xe000edf0; // halts the core, and says whether it is halted
  const AIRCR = 0xe000ed0c; // resets it
  const FICR = { 0x10000010: 4096, 0x10000014: 128, 0x10000064: 1234 }; // page size, pages, id
  const FLASH_ERROR = 17;

  const daplink = (window.daplink = { fault: "", opened: false });
  const unplugListeners = [];
  const replies = [];
  let [address, halted, unplugged, serial, hex] = [0, false, false, [], []];

  const fail = (name, words) => Promise.reject(new DOMException(words, name));
  const gone = () => fail("NotFoundError", "The device was disconnected.");
  const word = (value) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 255);
  const counted = (bytes) => [bytes.length, ...bytes];
  const payload = (packet) => [...packet.slice(2, 2 + packet[1])];

  /** Any other register reads as 1, which says that a UART has finished. */
  const readMemory = () => (address === DHCSR ? (1 << 16) | (halted << 17) : (FICR[address] ?? 1));

  async function transfer(packet) {
    const reply = [packet[2], 1];
    for (let at = 3; at < 3 + 5 * packet[2]; at += 5) {
      const [isMemory, isRead, register] = [1, 2, 12].map((mask) => packet[at] & mask);
      const value = new DataView(packet.buffer).getUint32(at + 1, true);
      if (isRead) reply.push(...word(isMemory ? readMemory() : 0xf0000000)); // else: powered up
      else if (isMemory && register === 4) address = value;
      else if (isMemory && register === 12 && address === DHCSR) halted = !!(value & 2);
      else if (isMemory && register === 12 && address === AIRCR) await microbit("reset");
    }
    return reply;
  }

  async function writeFlash(packet) {
    hex.push(String.fromCharCode(...payload(packet)));
    if (hex.length < FAULTY_WRITE) return [0];
    if (daplink.fault !== "unplug") return [daplink.fault ? FLASH_ERROR : 0];
    [unplugged, daplink.opened] = [true, false];
    for (const listener of unplugListeners) listener({ device });
    return gone();
  }

  const COMMANDS = {
    0x02: () => [1], // connect
    0x05: transfer,
    0x06: (packet) => [packet[2], packet[3], 1], // write a block
    // With no wait, so that a reconnection always overtakes the library's timers.
    0x80: () => counted(new TextEncoder().encode(window.uniqueId)),
    0x81: () => word(115200),
    async 0x83() {
      if (!serial.length) serial = await microbit("read");
      return counted(serial.splice(0, PACKET - 2));
    },
    0x84: (packet) => microbit("write", payload(packet)).then(() => [1]),
    async 0x8a() {
      [hex, serial] = [[], []];
      await microbit("erase");
    },
    0x8c: writeFlash,
    async 0x8b() {
      halted = false;
      if (!daplink.fault) await microbit("flash", hex.join(""));
    },
  };

  const endpoints = ["in", "out"].map((direction) => ({ direction, endpointNumber: 5 }));
  const device = {
    configuration: {
      interfaces: [{ interfaceNumber: 5, alternates: [{ interfaceClass: 255, endpoints }] }],
    },
    get opened() {
      return daplink.opened;
    },
    async open() {
      if (daplink.fault === "denied") return fail("SecurityError", "Access denied.");
      daplink.opened = true;
    },
    close: async () => (daplink.opened = false),
    selectConfiguration: async () => {},
    async claimInterface() {
      if (daplink.fault === "in use") return fail("NetworkError", "Unable to claim interface.");
    },
    async transferOut(_, packet) {
      if (unplugged) return gone();
      const reply = new Uint8Array(PACKET);
      reply.set([packet[0], ...((await COMMANDS[packet[0]]?.(packet)) ?? [])]);
      replies.push(reply);
      return { status: "ok" };
    },
    transferIn: async () =>
      unplugged ? gone() : { status: "ok", data: new DataView(replies.shift().buffer) },
  };

  if (!navigator.usb) return;
  navigator.usb.addEventListener = (_, listener) => unplugListeners.push(listener);
  navigator.usb.requestDevice = async () => {
    if (daplink.fault === "none chosen") return fail("NotFoundError", "No device selected.");
    if (daplink.fault === "click expired") {
      return fail("SecurityError", "Must be handling a user gesture to show a permission request.");
    }
    unplugged = false;
    return device;
  };
})();
