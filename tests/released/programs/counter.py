try:
    runs = int(open("runs").read()) + 1
except OSError:
    runs = 1
with open("runs", "w") as file:
    file.write(str(runs))
print("runs", runs)
