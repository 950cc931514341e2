// The Foundation's library, in a file of its own that is fetched when it is needed.
export { createUSBConnection } from "@microbit/microbit-connection/usb";
