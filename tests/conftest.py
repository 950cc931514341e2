import gc


def pytest_collection_finish():
    # Builds make millions of small objects. Without this, the collector keeps searching the large
    # libraries that the tests have imported, which slows the whole run.
    gc.freeze()
    gc.set_threshold(50_000)
