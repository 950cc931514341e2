import music

for name in sorted(name for name in dir(music) if name.isupper()):
    ticks, total = 4, 0
    for note in getattr(music, name):
        ticks = int(note.split(":")[1]) if ":" in note else ticks
        total += ticks
    print(name + ":", total, "ticks")
