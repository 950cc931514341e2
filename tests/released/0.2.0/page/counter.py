# Zoë's counter: it remembers how often it has run.
import os

runs = 0
if "runs" in os.listdir():
    with open("runs", "rb") as file:
        runs = file.read()[0] - 200
runs += 1
with open("runs", "wb") as file:
    file.write(bytes([200 + runs]))
print("run number", runs)
