import kit
import settings

print("kit", *settings.RULES)
print("kit", settings.RULES_TEXT)
kit.ask("end")
