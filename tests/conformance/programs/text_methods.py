from report import check

for form in ("{0.args}", "{0[0]}", "{{a.b}} {:.1f}"):
    check("format " + form, lambda form=form: form.format(2))
check("a keyword for split", lambda: str(101).split("0", maxsplit=1))
check("the same without it", lambda: str(101).split("0", 1))
