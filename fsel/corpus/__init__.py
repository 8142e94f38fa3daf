"""From a file or a catalogue name to a `Corpus`."""
