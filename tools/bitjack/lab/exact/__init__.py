"""Works out chances exactly, from a freshly shuffled shoe."""
