"""Models of the parts around the processor. The shim and the emulator drive the same ones."""

from host_sim.devices.buttons import Buttons
from host_sim.devices.controls import CONTROLS, Control
from host_sim.devices.data_log import DataLog
from host_sim.devices.i2c import I2CBus, I2CDevice
from host_sim.devices.inputs import Inputs
from host_sim.devices.leds import Leds
from host_sim.devices.neopixels import NeoPixels
from host_sim.devices.oled import PANELS, Sh1106, Ssd1306
from host_sim.devices.radio import Air, Antenna, Packet
from host_sim.devices.serial import SerialLink
from host_sim.devices.speaker import Speaker

__all__ = [
    "CONTROLS",
    "PANELS",
    "Air",
    "Antenna",
    "Buttons",
    "Control",
    "DataLog",
    "I2CBus",
    "I2CDevice",
    "Inputs",
    "Leds",
    "NeoPixels",
    "Packet",
    "SerialLink",
    "Sh1106",
    "Speaker",
    "Ssd1306",
]
