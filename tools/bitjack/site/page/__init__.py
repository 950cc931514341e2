"""The Python that runs in the page, under Pyodide. The page enters it through calls.py."""
