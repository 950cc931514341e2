from microbit import SoundEvent, microphone, pin0, sleep
from report import check, refusal

microphone.sound_level()
sleep(300)
microphone.get_events()
for level in (0, 30, 60, 130, 150, 255, 130, 105, 30):
    print("> set sound", level)
    sleep(100)
    check("near", lambda: abs(microphone.sound_level() - level) <= 2)  # noqa: B023
    check(str(level), lambda: (microphone.current_event(), microphone.get_events()))
check("latched", lambda: [microphone.was_event(SoundEvent.LOUD) for _ in range(2)])
print("> set clap 1")
sleep(400)
check("a clap", microphone.get_events)
print("> set sound 210")
print("> set analog0 300")
pin0.read_analog()
sleep(100)
check("beside a pin", lambda: (pin0.read_analog(), abs(microphone.sound_level() - 210) <= 2))
refusal("no such event", lambda: microphone.was_event("loud"))
