from machine import disable_irq, enable_irq, time_pulse_us
from microbit import pin8, sleep
from report import check

pin8.read_digital()
check("no pulse", lambda: time_pulse_us(pin8, 1, 5000))
check("no end to it", lambda: time_pulse_us(pin8, 0, 5000))
print("> wait 50, set pin8 1, wait 100, set pin8 0")
sleep(20)
print("a pulse:", time_pulse_us(pin8, 1) // 1000, "ms")
check("interrupts off and on", lambda: enable_irq(disable_irq()))
